"""The tagger in PyTorch: a frozen RoBERTa encoder with low-rank adapters, and its heads.

A batch is one row of tokens, passage after passage, so that no work is spent on padding.
"""

import json
from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from anthe.engines.tokens import QUESTIONS
from anthe.gaps import Article
from anthe.training.examples import Example
from anthe.training.frozen_product import FrozenProduct

_ADAPTER_SCALE = 2.0
_HEAD_WIDTH = 128
_FIRST_POSITION = 2  # RoBERTa counts positions from after its padding token
NORM_EPSILON = 1e-5


class Batch(NamedTuple):
    ids: Tensor  # (tokens,)
    lengths: list[int]  # of each passage
    words: Tensor  # (gaps,) indices into `ids`
    questions: Tensor  # (gaps,)
    answers: Tensor  # (gaps,)

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Batch":
        lengths = [len(example.ids) for example in examples]
        starts = accumulate(lengths, initial=0)
        return cls(
            torch.tensor([token for example in examples for token in example.ids]),
            lengths,
            torch.tensor(
                [at + w for e, at in zip(examples, starts, strict=False) for w in e.words]
            ),
            torch.tensor([asked for example in examples for asked in example.questions]),
            torch.tensor([int(answer) for example in examples for answer in example.answers]),
        )


class AdaptedLinear(nn.Module):
    """A frozen linear map plus a trained one of low rank (LoRA; Hu et al. 2021).

    In training mode the frozen part is computed in eight bits.
    """

    def __init__(self, weights: Mapping[str, Tensor], names: Sequence[str], rank: int) -> None:
        super().__init__()
        weight = torch.cat([weights[f"{name}.weight"] for name in names])
        self.weight = nn.Parameter(weight, requires_grad=False)
        self._frozen = FrozenProduct(self.weight)
        self.bias = nn.Parameter(torch.cat([weights[f"{name}.bias"] for name in names]))
        self.down = nn.Linear(weight.shape[1], rank * len(names), bias=False)
        self.up = nn.Parameter(torch.zeros(weight.shape[0], rank * len(names)))

    def forward(self, x: Tensor) -> Tensor:
        frozen = self._frozen(x) if self.training else functional.linear(x, self.weight)
        return frozen.add_(self.bias).addmm_(self.down(x), self.up.T, alpha=_ADAPTER_SCALE)

    def merged(self) -> Tensor:
        """(outputs, inputs)"""
        return self.weight + _ADAPTER_SCALE * self.up @ self.down.weight


def _norm(weights: Mapping[str, Tensor], name: str) -> nn.LayerNorm:
    state = {part: weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias")}
    norm = nn.LayerNorm(len(state["bias"]), eps=NORM_EPSILON)
    norm.load_state_dict(state)
    return norm


class Layer(nn.Module):
    def __init__(self, weights: Mapping[str, Tensor], name: str, heads: int, rank: int) -> None:
        super().__init__()
        self.heads = heads
        projections = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        self.project = AdaptedLinear(weights, projections, rank)
        self.mix = AdaptedLinear(weights, [f"{name}.attention.output.dense"], rank)
        self.attention_norm = _norm(weights, f"{name}.attention.output")
        self.expand = AdaptedLinear(weights, [f"{name}.intermediate.dense"], rank)
        self.contract = AdaptedLinear(weights, [f"{name}.output.dense"], rank)
        self.output_norm = _norm(weights, f"{name}.output")

    def forward(self, x: Tensor, lengths: list[int]) -> Tensor:
        """(tokens, width) -> (tokens, width)"""
        attended = torch.cat([self._attend(part) for part in self.project(x).split(lengths)])
        x = self.attention_norm(x + self.mix(attended))
        output: Tensor = self.output_norm(x + self.contract(functional.gelu(self.expand(x))))
        return output

    def _attend(self, projected: Tensor) -> Tensor:
        """(tokens, 3 * width) of one passage -> (tokens, width)"""
        query, key, value = projected.view(1, len(projected), 3, self.heads, -1).permute(
            2, 0, 3, 1, 4
        )
        attended = functional.scaled_dot_product_attention(query, key, value)
        return attended[0].transpose(0, 1).flatten(1)


class Head(nn.Module):
    """Reads a word's first token and the token before it, which is the article if there is one."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(2 * width, _HEAD_WIDTH)
        self.output = nn.Linear(_HEAD_WIDTH, QUESTIONS * len(Article))
        # Start by trusting the writer, and by leaving most gaps empty.
        prior = torch.tensor([[3.5, 0, -1], [0, 1.5, -1.5], [0, 0, 1.5], [2.5, 0, -1]])
        self.output.bias = nn.Parameter(prior.flatten())

    def forward(self, x: Tensor, batch: Batch) -> Tensor:
        """(tokens, width) -> logits (gaps, 3)"""
        pairs = torch.cat([x[batch.words], x[batch.words - 1]], dim=1)
        logits: Tensor = self.output(functional.gelu(self.hidden(pairs)))
        by_question = logits.view(len(pairs), QUESTIONS, len(Article))
        return by_question[torch.arange(len(pairs)), batch.questions]


class Network(nn.Module):
    """The layers run in stages. A head after each lets a plain sentence leave early."""

    def __init__(self, encoder: Path, rank: int) -> None:
        super().__init__()
        config = json.loads((encoder / "config.json").read_bytes())
        weights = {
            name.removeprefix("roberta."): tensor.float()
            for name, tensor in load_file(encoder / "model.safetensors").items()
        }
        depth = config["num_hidden_layers"]
        self.token_vectors = weights["embeddings.word_embeddings.weight"]
        self.position_vectors = (
            weights["embeddings.position_embeddings.weight"][_FIRST_POSITION:]
            + weights["embeddings.token_type_embeddings.weight"][0]
        )
        self.embedding_norm = _norm(weights, "embeddings").requires_grad_(False)
        self.layers = [
            Layer(weights, f"encoder.layer.{index}", config["num_attention_heads"], rank)
            for index in range(depth)
        ]
        for layer in self.layers[: depth // 6]:  # they learn little, and cost a backward pass
            layer.requires_grad_(False)
        self.exits = sorted({depth // 3, depth // 2, 2 * depth // 3, depth} - {0})
        self.heads = [Head(config["hidden_size"]) for _ in self.exits]
        self.parts = nn.ModuleList([*self.layers, *self.heads])

    def forward(self, batch: Batch) -> list[Tensor]:
        """The logits (gaps, 3) of each head, the deepest last."""
        positions = torch.cat([torch.arange(length) for length in batch.lengths])
        x = self.embedding_norm(self.token_vectors[batch.ids] + self.position_vectors[positions])
        logits = []
        for layers, head in self.stages():
            for layer in layers:
                x = layer(x, batch.lengths)
            logits.append(head(x, batch))
        return logits

    def stages(self) -> list[tuple[list[Layer], Head]]:
        bounds = zip([0, *self.exits], self.exits, self.heads, strict=False)
        return [(self.layers[start:end], head) for start, end, head in bounds]

    def trained(self) -> dict[str, nn.Parameter]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}
