"""Logistic regression, and three ways to make it choose among three articles (§2.1, §4.1)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, softmax

from anthe.gaps import Article
from anthe.research.records import Labels
from anthe.research.thesis.encoding import Design, Matrix

C_VALUES = (0.025, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6)
FOLDS = 5
PAIRS = ((Article.THE, Article.NONE), (Article.A, Article.NONE), (Article.A, Article.THE))

_MOST_ITERATIONS = 200  # only a fit without regularisation runs into this
_COUPLING_ROUNDS = 200


class Problem(NamedTuple):
    """One regression: all three articles at once, one against the rest, or one against another."""

    article: Article | None = None
    against: Article | None = None

    @property
    def name(self) -> str:
        if self.article is None:
            return "all"
        against = "rest" if self.against is None else self.against.name
        return f"{self.article.name}-vs-{against}".lower()

    def pose(self, design: Design, labels: Labels) -> tuple[Design, Matrix]:
        """The phrases that it learns from, and their targets: (phrases, 3) or (phrases, 1)."""
        if self.against is not None:
            rows = (labels == self.article) | (labels == self.against)
            design, labels = design.take(rows), labels[rows]
        wanted = list(Article) if self.article is None else [self.article]
        return design, (labels[:, None] == np.array(wanted)).astype(np.float32)


class Scheme(StrEnum):
    MULTINOMIAL = "multinomial"
    ONE_VS_REST = "one-vs-rest"
    ONE_VS_ONE = "one-vs-one"

    @property
    def problems(self) -> list[Problem]:
        if self is Scheme.MULTINOMIAL:
            return [Problem()]
        if self is Scheme.ONE_VS_REST:
            return [Problem(article) for article in Article]
        return [Problem(*pair) for pair in PAIRS]


def _scores(design: Design, weights: Matrix) -> Matrix:
    """The last row of `weights` is the intercept."""
    scores: Matrix = design.times(weights[:-1]) + weights[-1]
    return scores


def _log_loss(scores: Matrix, targets: Matrix) -> tuple[float, Matrix]:
    """The summed loss, and its slope in each score."""
    if scores.shape[1] == 1:
        loss = np.maximum(scores, 0) + np.log1p(np.exp(-np.abs(scores))) - targets * scores
        return float(loss.sum(dtype=np.float64)), expit(scores) - targets
    logs = log_softmax(np.asfortranarray(scores), axis=1)
    return -float((logs * targets).sum(dtype=np.float64)), np.exp(logs) - targets


def fit(design: Design, targets: Matrix, c: float, start: Matrix | None = None) -> Matrix:
    """Minimise the log loss plus |weights|² / 2c by L-BFGS, as scikit-learn does.

    The search runs on weights scaled by their curvature, which takes far fewer steps when some
    features are ten thousand times as frequent as others.
    """
    spread = design.squared().transposed_times(np.ones((len(targets), 1), dtype=np.float32))
    penalty = np.append(np.full(design.width, 1 / c), 0)[:, None]
    scale = (0.05 * np.vstack([spread, [[len(targets)]]]) + penalty + 1e-3) ** -0.5
    shape = (design.width + 1, targets.shape[1])

    def objective(scaled: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = scaled.reshape(shape) * scale
        loss, slopes = _log_loss(_scores(design, weights.astype(np.float32)), targets)
        gradient = np.vstack([design.transposed_times(slopes), slopes.sum(axis=0)])
        cost = loss + float((penalty * weights**2).sum()) / 2
        return cost, ((gradient + penalty * weights) * scale).ravel()

    first = np.zeros(shape) if start is None else start / scale
    options = {"maxiter": _MOST_ITERATIONS, "ftol": 2e-5, "maxcor": 8}
    best = minimize(objective, first.ravel(), jac=True, method="L-BFGS-B", options=options).x
    weights: Matrix = (best.reshape(shape) * scale).astype(np.float32)
    return weights


def cross_validate(
    problem: Problem, design: Design, labels: Labels, folds: NDArray[np.int64]
) -> list[float]:
    """The held-out log loss at each of `C_VALUES`. Each fit starts from the one before."""
    losses = [0.0] * len(C_VALUES)
    for fold in np.unique(folds):
        held = folds == fold
        training = problem.pose(design.take(~held), labels[~held])
        held_design, held_targets = problem.pose(design.take(held), labels[held])
        weights = None
        for index, c in enumerate(C_VALUES):
            weights = fit(*training, c, weights)
            losses[index] += _log_loss(_scores(held_design, weights), held_targets)[0]
    return losses


def couple(wins: Matrix, pair_counts: Sequence[int]) -> Matrix:
    """Hastie and Tibshirani's pairwise coupling (§2.1.3).

    `wins` has P(first | first or second) for each of `PAIRS`, which `pair_counts` phrases taught.
    """
    counts, ratios = np.zeros((3, 3, 1)), np.zeros((3, 3, len(wins)))
    for (i, j), ratio, count in zip(PAIRS, wins.T.clip(1e-6, 1 - 1e-6), pair_counts, strict=True):
        counts[i, j] = counts[j, i] = max(count, 1)
        ratios[i, j], ratios[j, i] = ratio, 1 - ratio
    observed = (counts * ratios).sum(axis=1)
    p = np.full((3, len(wins)), 1 / 3)
    for _ in range(_COUPLING_ROUNDS):
        for i in Article:
            p[i] *= observed[i] / (counts[i] * p[i] / (p[i] + p)).sum(axis=0)
            p /= p.sum(axis=0)
    return p.T.astype(np.float32)


@dataclass(frozen=True)
class Regression:
    scheme: Scheme
    weights: Matrix  # (width + 1, 3): a column for each article, or for each of `PAIRS`
    class_counts: Sequence[int]

    def probabilities(self, design: Design) -> Matrix:
        scores = _scores(design, self.weights)
        if self.scheme is Scheme.ONE_VS_ONE:
            return couple(
                expit(scores), [self.class_counts[i] + self.class_counts[j] for i, j in PAIRS]
            )
        logs = scores if self.scheme is Scheme.MULTINOMIAL else -np.logaddexp(0, -scores)
        probabilities: Matrix = softmax(logs, axis=1)
        return probabilities

    def contrast(self, first: Article, second: Article) -> Matrix:
        """The weights, intercept last, whose sum over a phrase favours `first` over `second`."""
        if self.scheme is not Scheme.ONE_VS_ONE:
            return self.weights[:, first] - self.weights[:, second]
        if (first, second) in PAIRS:
            return self.weights[:, PAIRS.index((first, second))]
        return -self.contrast(second, first)

    def save(self, folder: Path) -> None:
        np.savez(folder / "regression.npz", weights=self.weights, counts=self.class_counts)

    @classmethod
    def load(cls, folder: Path, scheme: Scheme) -> "Regression":
        with np.load(folder / "regression.npz") as stored:
            return cls(scheme, stored["weights"], stored["counts"].tolist())


def fit_regression(
    scheme: Scheme, design: Design, labels: Labels, c_values: Mapping[str, float]
) -> Regression:
    """`c_values` has the C of each of the scheme's problems, by name."""
    weights = [fit(*p.pose(design, labels), c_values[p.name]) for p in scheme.problems]
    return Regression(scheme, np.hstack(weights), np.bincount(labels, minlength=3).tolist())
