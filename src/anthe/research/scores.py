"""Accuracy, with the uncertainty that a finite test set leaves."""

import math
from typing import NamedTuple

import numpy as np

from anthe.research.records import Labels

_Z = 1.96  # 95% of a normal distribution


class Estimate(NamedTuple):
    """A percentage and its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.2f} ({self.low:.2f} to {self.high:.2f})"


def proportion(hits: int, total: int) -> Estimate:
    """Wilson's interval, which takes the trials as independent."""
    if not total:
        return Estimate(math.nan, math.nan, math.nan)
    share, spread = hits / total, _Z**2 / total
    centre = (share + spread / 2) / (1 + spread)
    reach = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return Estimate(100 * share, 100 * (centre - reach), 100 * (centre + reach))


def accuracy(predicted: Labels, labels: Labels) -> Estimate:
    return proportion(int((predicted == labels).sum()), len(labels))


def difference(first: Labels, second: Labels, labels: Labels) -> Estimate:
    """By how many points the first system beats the second on the same phrases."""
    gains = 100 * ((first == labels).astype(float) - (second == labels))
    mean, reach = float(gains.mean()), _Z * float(gains.std()) / math.sqrt(len(labels))
    return Estimate(mean, mean - reach, mean + reach)


def errors_removed(predicted: Labels, labels: Labels) -> float:
    """The percentage of the always-zero baseline's errors that a system removes."""
    return 100 * (1 - int((predicted != labels).sum()) / max(int(np.count_nonzero(labels)), 1))
