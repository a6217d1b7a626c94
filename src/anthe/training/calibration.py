"""Fits confidence curves and levels to real errors."""

from collections.abc import Mapping, Sequence

import numpy as np

from anthe.engines.thresholds import CHANGES, Curve, Thresholds
from anthe.errors import AntheError
from anthe.evaluation.candidates import Candidate, Trial

FOLDS = 5
_FEWEST_CANDIDATES = 30
# By the references. They overlook errors, so more than nine in ten of such findings are right.
_CERTAIN_PRECISION = 0.85
_POSSIBLE = 0.2
# Some changes have few examples, so each curve is drawn toward the one that all share.
_PULL = Curve(slope=300.0, intercept=6.0, weight=3.0, backing=10.0)
_LEVELS_TRIED = [percent / 100 for percent in range(25, 99)]
_NEIGHBOURHOOD = 15
_AS_GOOD = 0.99

Curves = Mapping[str, Curve]


def fit_curves(candidates: Sequence[Candidate]) -> Curves:
    """Logistic regression of being right on the terms of `Curve`, by Newton's method."""
    changes = np.array([[one.change == change for change in CHANGES] for one in candidates])
    groups = np.column_stack([np.ones(len(candidates)), changes])  # shared, then each change's own
    terms = np.array([(one.log_odds, 1, one.sloppiness, one.backed) for one in candidates])
    inputs = np.hstack([groups * term[:, None] for term in terms.T])
    right = np.array([one.right for one in candidates])
    pull = np.array([[0.1, *[own] * len(CHANGES)] for own in _PULL]).flatten()
    weights = np.zeros(len(pull))
    for _ in range(25):
        expected = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T * expected * (1 - expected) @ inputs + np.diag(pull)
        weights -= np.linalg.solve(curvature, inputs.T @ (expected - right) + pull * weights)
    shared, *own = weights.reshape(len(_PULL), -1).T
    return {
        change: Curve(*(shared + difference).round(3).tolist())
        for change, difference in zip(CHANGES, own, strict=True)
    }


def confidence(candidate: Candidate, curves: Curves) -> float:
    curve = curves[candidate.change]
    return curve.confidence(candidate.log_odds, candidate.sloppiness, candidate.backed)


def calibrate(trials: Sequence[Trial]) -> Thresholds:
    """`likely` has the best F0.5 over the sets, each weighted by its sentences with errors."""
    candidates = [candidate for trial in trials for candidate in trial.candidates]
    if len(candidates) < _FEWEST_CANDIDATES:
        raise AntheError(
            f"the engine doubts only {len(candidates)} articles in these files; "
            f"calibration needs {_FEWEST_CANDIDATES}"
        )
    curves = fit_curves(candidates)
    confidences = np.array([confidence(candidate, curves) for candidate in candidates])
    likely = _best_level(trials, curves)
    sure_enough = (
        level
        for level in _LEVELS_TRIED
        if likely <= level <= confidences.max()
        and confidences[confidences >= level].mean() >= _CERTAIN_PRECISION
    )
    return Thresholds(curves, next(sure_enough, max(_CERTAIN_PRECISION, likely)), likely, _POSSIBLE)


def _best_level(trials: Sequence[Trial], curves: Curves) -> float:
    """Each level is judged with its neighbours, since one's score hangs on a handful of edits."""
    scores = np.zeros(len(_LEVELS_TRIED))
    for trial in trials:
        rated = [(one, confidence(one, curves)) for one in trial.candidates]
        for index, level in enumerate(_LEVELS_TRIED):
            counts = trial.counts(one for one, rating in rated if rating >= level)
            scores[index] += len(trial.wanted) * counts.f05
    smoothed = np.convolve(scores, np.hanning(_NEIGHBOURHOOD), "same")
    # Of levels that are as good, the lowest: the references overlook errors.
    return _LEVELS_TRIED[int((smoothed >= _AS_GOOD * smoothed.max()).argmax())]


def cross_validated(trials: Sequence[Trial]) -> list[list[tuple[Candidate, Thresholds]]]:
    """For each trial, each candidate with thresholds that were fitted without its sentence."""
    fitted = [calibrate([_without(fold, trial) for trial in trials]) for fold in range(FOLDS)]
    return [[(one, fitted[_fold(one.line)]) for one in trial.candidates] for trial in trials]


def _fold(line: int) -> int:
    return line // 25 % FOLDS  # runs of lines, for an essay repeats its errors


def _without(fold: int, trial: Trial) -> Trial:
    return trial._replace(
        candidates=[one for one in trial.candidates if _fold(one.line) != fold],
        wanted={line: edits for line, edits in trial.wanted.items() if _fold(line) != fold},
    )
