"""Gradient boosted trees, and the staged search for their parameters (§2.2, §4.2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import xgboost
from numpy.typing import NDArray

from anthe.research.records import Labels
from anthe.research.thesis.encoding import Design, Matrix, Table

# A tree's cost grows with every column, so the trees see less than the regressions do.
MOST_COLUMNS = 3_000
EMBEDDING_DIMENSIONS = 24

_SHRINKAGE = 0.1
_PATIENCE = 20  # rounds without a gain
_GRID_HASTE = 3  # the grids are searched with this many times the shrinkage, and fewer trees
_SHARES = (0.7, 0.8, 0.9, 1.0)
_GRIDS: tuple[dict[str, Sequence[float]], ...] = (
    {"max_depth": (5, 7, 9, 11, 13), "min_child_weight": (1, 3, 5)},
    {"gamma": (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)},
    {"colsample_bytree": _SHARES, "subsample": _SHARES},
)
_FILE = "trees.ubj"

Parameters = dict[str, float]
STARTING_PARAMETERS: Parameters = {
    "max_depth": 5,
    "min_child_weight": 1,
    "gamma": 0,
    "colsample_bytree": 0.8,
    "subsample": 0.8,
}


class Examples(NamedTuple):
    design: Design
    labels: Labels


def strongest_columns(table: Table, columns: Sequence[int]) -> list[int]:
    """Those whose presence says most about the article (χ²), and those that hold a score."""
    from sklearn.feature_selection import chi2

    values = table.matrix[:, columns]
    strength = np.nan_to_num(chi2((values != 0).astype(np.float32), table.labels)[0])
    strength[values.indices[values.data != 1]] = np.inf
    return [columns[index] for index in np.sort(np.argsort(-strength)[:MOST_COLUMNS])]


def _matrix(design: Design, labels: Labels | None = None) -> xgboost.DMatrix:
    return xgboost.DMatrix(design.spelt_out(EMBEDDING_DIMENSIONS), labels)


def _settings(parameters: Parameters, seed: int, shrinkage: float = _SHRINKAGE) -> dict[str, Any]:
    fixed = {"objective": "multi:softprob", "num_class": 3, "tree_method": "hist", "max_bin": 32}
    return fixed | {"eta": shrinkage, "seed": seed, **parameters}


def _cross_validate(
    folds: Sequence[tuple[xgboost.DMatrix, xgboost.DMatrix]],
    settings: dict[str, Any],
    most_rounds: int,
) -> tuple[float, int]:
    """The best mean log loss over the folds, and the number of rounds that reaches it."""
    boosters = [xgboost.Booster(settings, list(fold)) for fold in folds]
    best = (np.inf, 0)
    for number in range(most_rounds):
        losses = []
        for booster, (training, held) in zip(boosters, folds, strict=True):
            booster.update(training, number)
            losses.append(float(booster.eval(held).rpartition(":")[2]))
        best = min(best, (float(np.mean(losses)), number + 1))
        if number + 1 - best[1] >= _PATIENCE:
            break
    return best


def tune(examples: Examples, folds: NDArray[np.int64], most_rounds: int, seed: int) -> Parameters:
    """§4.2.1: the number of trees; then depth and child weight; gamma; the two subsamples."""
    design, labels = examples
    matrices = [
        (_matrix(design.take(~held), labels[~held]), _matrix(design.take(held), labels[held]))
        for held in (folds == fold for fold in np.unique(folds))
    ]
    best = STARTING_PARAMETERS
    _, rounds = _cross_validate(matrices, _settings(best, seed), most_rounds)

    def loss(candidate: Parameters) -> float:
        settings = _settings(candidate, seed, _SHRINKAGE * _GRID_HASTE)
        return _cross_validate(matrices, settings, max(rounds // _GRID_HASTE, 1))[0]

    for grid in _GRIDS:
        points = (dict(zip(grid, values, strict=True)) for values in product(*grid.values()))
        best = min((best | point for point in points), key=loss)
    return best


@dataclass(frozen=True)
class Trees:
    booster: xgboost.Booster

    @property
    def rounds(self) -> int:
        """Each round adds a tree for each article."""
        return self.booster.num_boosted_rounds()

    def probabilities(self, design: Design) -> Matrix:
        return self.booster.predict(_matrix(design))

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_bytes(self.booster.save_raw("ubj"))

    @classmethod
    def load(cls, folder: Path) -> "Trees":
        return cls(xgboost.Booster(model_file=bytearray((folder / _FILE).read_bytes())))


def fit_trees(
    training: Examples, held_out: Examples, parameters: Parameters, most_rounds: int, seed: int
) -> Trees:
    """Add trees until the held-out loss stops falling, or up to `most_rounds`."""
    booster = xgboost.train(
        _settings(parameters, seed),
        _matrix(*training),
        most_rounds,
        evals=[(_matrix(*held_out), "held_out")],
        callbacks=[xgboost.callback.EarlyStopping(rounds=_PATIENCE, save_best=True)],
        verbose_eval=False,
    )
    return Trees(booster)
