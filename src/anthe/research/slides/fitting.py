"""Gradient descent with early stopping, and weights as plain arrays."""

import copy
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn


def fit(
    network: nn.Module,
    losses: Callable[[], Iterable[Tensor]],
    score: Callable[[], float],
    *,
    epochs: int,
    steps: int,
    learning_rate: float,
) -> list[float]:
    """Train until an epoch fails to raise the development `score`, and keep the best weights.

    `losses` gives an epoch of `steps` batches. The result is the score after each epoch.
    """
    optimizer = torch.optim.Adam(network.parameters(), learning_rate, fused=True)
    decay = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, epochs * steps)
    scores: list[float] = []
    for _ in range(epochs):
        network.train()
        for loss in losses():
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
            decay.step()
        network.eval()
        scores.append(score())
        if len(scores) > 1 and scores[-1] <= scores[-2]:
            break
        best = copy.deepcopy(network.state_dict())
    network.load_state_dict(best)
    return scores


def save_weights(network: nn.Module, folder: Path) -> None:
    arrays = {name: tensor.numpy() for name, tensor in network.state_dict().items()}
    np.savez(folder / "weights.npz", allow_pickle=False, **arrays)


def load_weights(folder: Path) -> dict[str, Tensor]:
    with np.load(folder / "weights.npz") as stored:
        return {name: torch.from_numpy(array) for name, array in stored.items()}
