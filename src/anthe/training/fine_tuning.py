"""The training loop, with checkpoints."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from anthe.errors import AntheError
from anthe.training.examples import Examples
from anthe.training.network import Batch, Network
from anthe.training.recipe import Recipe

CHECKPOINT_FILE = "checkpoint.pt"
_CHECKPOINT_EVERY = 25
_WARM_UP_STEPS = 40
_DECAY_SHARE = 0.55  # of the steps; the rate is level before, so a run can be made longer
_EARLY_HEAD_WEIGHT = 0.2
_AVERAGED_STEPS = 150


def loss_of(logits: list[Tensor], answers: Tensor) -> tuple[Tensor, float]:
    """The loss to descend, and the last head's part of it.

    The early heads only have to foresee the last one, so half of their target is its answer.
    """
    *early, last = logits
    final = functional.cross_entropy(last, answers)
    target = (functional.one_hot(answers, last.shape[1]) + last.detach().softmax(1)) / 2
    foreseen = sum(functional.cross_entropy(head, target) for head in early)
    return final + _EARLY_HEAD_WEIGHT * foreseen, final.item()


class FineTuning:
    """A run that continues from the checkpoint in its folder, if there is one."""

    def __init__(self, encoder: Path, recipe: Recipe, examples: Examples, folder: Path) -> None:
        torch.manual_seed(recipe.seed)
        self.step = 0
        self._recipe = recipe
        self._examples = examples
        self._checkpoint = folder / CHECKPOINT_FILE
        self._network = Network(encoder, recipe.adapter_rank)
        self._weights = self._network.trained()
        self._average = {name: weight.detach().clone() for name, weight in self._weights.items()}
        self._optimizer = torch.optim.AdamW(
            self._weights.values(), betas=(0.9, 0.98), weight_decay=0.0, fused=True
        )
        # This sets the eight-bit scales, the same for a resumed run as for a fresh one.
        self._find_gradients(0)
        if self._checkpoint.exists():
            self._resume()

    def run(self) -> Iterator[float]:
        """Take the remaining steps, and yield the loss of each."""
        while self.step < self._recipe.steps:
            loss = self._find_gradients(self.step)
            self._descend()
            self.step += 1
            for name, weight in self._weights.items():
                self._average[name].lerp_(weight.detach(), max(1 / _AVERAGED_STEPS, 1 / self.step))
            if self.step % _CHECKPOINT_EVERY == 0 or self.step == self._recipe.steps:
                self._save()
            yield loss

    def averaged_network(self) -> Network:
        """End the run, and give the network with a moving average of its weights."""
        self._network.load_state_dict(self._average, strict=False)
        return self._network.requires_grad_(False).eval()

    def _find_gradients(self, step: int) -> float:
        batch = Batch.of(self._examples.batch(step))
        loss, final = loss_of(self._network(batch), batch.answers)
        self._optimizer.zero_grad()
        torch.autograd.backward(loss)
        return final

    def _descend(self) -> None:
        steps = self._recipe.steps
        share = min((self.step + 1) / _WARM_UP_STEPS, 1, (steps - self.step) / steps / _DECAY_SHARE)
        self._optimizer.param_groups[0]["lr"] = share * self._recipe.learning_rate
        torch.nn.utils.clip_grad_norm_(self._weights.values(), 1.0)
        self._optimizer.step()

    def _identity(self) -> dict[str, object]:
        return asdict(self._recipe) | {"steps": None}

    def _save(self) -> None:
        state = {
            "recipe": self._identity(),
            "step": self.step,
            "weights": self._weights,
            "average": self._average,
            "optimizer": self._optimizer.state_dict(),
        }
        unfinished = self._checkpoint.with_suffix(".part")
        torch.save(state, unfinished)
        unfinished.replace(self._checkpoint)

    def _resume(self) -> None:
        try:
            state = torch.load(self._checkpoint, weights_only=True)
        except Exception as error:  # torch raises many kinds for a damaged file
            raise AntheError(f"{self._checkpoint}: damaged; delete it to start again") from error
        if state["recipe"] != self._identity():
            raise AntheError(
                f"{self._checkpoint}: belongs to a run with other settings; "
                "delete it, or train into another folder"
            )
        self.step, self._average = state["step"], state["average"]
        self._network.load_state_dict(state["weights"], strict=False)
        self._optimizer.load_state_dict(state["optimizer"])
