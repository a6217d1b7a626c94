"""Fits confidence curves and levels to real errors."""

from collections.abc import Mapping, Sequence

import numpy as np

from anthe.engines.thresholds import CHANGES, Curve, Thresholds
from anthe.errors import AntheError
from anthe.evaluation.candidates import Candidate, Trial

FOLDS = 5
_FEWEST_CANDIDATES = 30
_CERTAIN_PRECISION = 0.9
_POSSIBLE = 0.2
# Some changes have few examples, so each curve is drawn toward the one that all share.
_PULL_ON_INTERCEPT = 2.0
_PULL_ON_SLOPE = 60.0
_LEVELS_TRIED = [percent / 100 for percent in range(25, 99)]

Curves = Mapping[str, Curve]


def fit_curves(candidates: Sequence[Candidate]) -> Curves:
    """Logistic regression of being right on the log-odds, by Newton's method."""
    changes = np.array([[one.change == change for change in CHANGES] for one in candidates])
    groups = np.column_stack([np.ones(len(candidates)), changes])  # shared, then each change's own
    inputs = np.hstack([groups, groups * np.array([[one.log_odds] for one in candidates])])
    right = np.array([one.right for one in candidates])
    own = len(CHANGES)
    pull = np.array([0.1, *[_PULL_ON_INTERCEPT] * own, 0.1, *[_PULL_ON_SLOPE] * own])
    weights = np.zeros(len(pull))
    for _ in range(25):
        expected = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T * expected * (1 - expected) @ inputs + np.diag(pull)
        weights -= np.linalg.solve(curvature, inputs.T @ (expected - right) + pull * weights)
    intercepts, slopes = (part[0] + part[1:] for part in np.split(weights, 2))
    return {
        change: Curve(round(float(slope), 3), round(float(intercept), 3))
        for change, slope, intercept in zip(CHANGES, slopes, intercepts, strict=True)
    }


def confidence(candidate: Candidate, curves: Curves) -> float:
    return curves[candidate.change].confidence(candidate.log_odds)


def calibrate(trials: Sequence[Trial]) -> Thresholds:
    """`likely` has the best mean F0.5 of the sets; `certain` is right nine times in ten."""
    candidates = [candidate for trial in trials for candidate in trial.candidates]
    if len(candidates) < _FEWEST_CANDIDATES:
        raise AntheError(
            f"the engine doubts only {len(candidates)} articles in these files; "
            f"calibration needs {_FEWEST_CANDIDATES}"
        )
    curves = fit_curves(candidates)
    confidences = np.array([confidence(candidate, curves) for candidate in candidates])
    likely = max(_LEVELS_TRIED, key=lambda level: _mean_f05(trials, curves, level))
    sure_enough = (
        level
        for level in _LEVELS_TRIED
        if likely <= level <= confidences.max()
        and confidences[confidences >= level].mean() >= _CERTAIN_PRECISION
    )
    return Thresholds(curves, next(sure_enough, max(_CERTAIN_PRECISION, likely)), likely, _POSSIBLE)


def _mean_f05(trials: Sequence[Trial], curves: Curves, level: float) -> float:
    """Over the nearby levels too, since a single one's score hangs on a handful of edits."""
    scores = [
        trial.counts(one for one in trial.candidates if confidence(one, curves) >= level + step).f05
        for trial in trials
        for step in (-0.06, -0.03, 0, 0.03, 0.06)
    ]
    return sum(scores) / len(scores)


def cross_validated(trials: Sequence[Trial]) -> list[list[tuple[Candidate, Thresholds]]]:
    """For each trial, each candidate with thresholds that were fitted without its sentence."""

    def fold(candidate: Candidate) -> int:
        return candidate.line // 25 % FOLDS  # runs of lines, for an essay repeats its errors

    fitted = [
        calibrate(
            [
                Trial(
                    [one for one in trial.candidates if fold(one) != held_out],
                    trial.errors * (FOLDS - 1) // FOLDS,
                    trial.words,
                )
                for trial in trials
            ]
        )
        for held_out in range(FOLDS)
    ]
    return [[(one, fitted[fold(one)]) for one in trial.candidates] for trial in trials]
