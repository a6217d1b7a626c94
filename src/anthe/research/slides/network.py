"""The slides' network: an LSTM whose states are pooled by their mean or by attention."""

from enum import StrEnum
from typing import NamedTuple

import torch
from torch import Tensor, nn

from anthe.gaps import Article

_TAG_WIDTH = 14


class Pooling(StrEnum):
    MEAN = "mean"
    ATTENTION = "attention"


class Batch(NamedTuple):
    """Samples padded on the right. Each field is (samples, tokens)."""

    words: Tensor
    tags: Tensor
    capital: Tensor
    local: Tensor  # without this mark the LSTM must count to 50 to find its phrase
    present: Tensor


class PoolingLstm(nn.Module):
    def __init__(self, embeddings: Tensor, tags: int, hidden: int, pooling: Pooling) -> None:
        super().__init__()
        self.words = nn.Embedding(len(embeddings), embeddings.shape[1], _weight=embeddings)
        self.tags = nn.Embedding(tags, _TAG_WIDTH)
        self.lstm = nn.LSTM(embeddings.shape[1] + _TAG_WIDTH + 2, hidden, batch_first=True)
        self.attention = nn.Linear(hidden, 1) if pooling is Pooling.ATTENTION else None
        # Once trained, the two layers are one linear map. The first only speeds learning up.
        self.output = nn.Sequential(nn.BatchNorm1d(hidden), nn.Linear(hidden, len(Article)))
        self._start_with_local_context(hidden)

    def forward(self, batch: Batch) -> Tensor:
        """The logits, (samples, 3), from the pooled state: the sum of a_i h_i."""
        states = self.states(batch)
        pooled = torch.bmm(self.weights(states, batch.present).unsqueeze(1), states).squeeze(1)
        logits: Tensor = self.output(pooled)
        return logits

    def states(self, batch: Batch) -> Tensor:
        """h_i, (samples, tokens, hidden)."""
        marks = torch.stack([batch.capital, batch.local], dim=-1).float()
        inputs = torch.cat([self.words(batch.words), self.tags(batch.tags), marks], dim=-1)
        states: Tensor = self.lstm(inputs)[0]
        return states

    def weights(self, states: Tensor, present: Tensor) -> Tensor:
        """a_i, (samples, tokens): the softmax of c_i = tanh(W h_i + b), or 1/n for the mean."""
        if self.attention is None:
            return present / present.sum(dim=1, keepdim=True)
        scores = torch.tanh(self.attention(states)).squeeze(-1)
        return scores.masked_fill(~present, -torch.inf).softmax(dim=1)

    @torch.no_grad()
    def _start_with_local_context(self, hidden: int) -> None:
        """Open the output gates on local tokens only, or 45 other states drown them at first."""
        gates = slice(3 * hidden, None)
        self.lstm.get_parameter("bias_ih_l0")[gates] = -4
        self.lstm.get_parameter("weight_ih_l0")[gates, -1] = 5
