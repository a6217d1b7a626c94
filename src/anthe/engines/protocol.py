"""All that the checks know of a model."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from anthe.engines.thresholds import Thresholds

    Probabilities = NDArray[np.float32]


class Task(StrEnum):
    CORRECT = "correct"  # the writer's articles are evidence
    RESTORE = "restore"  # the text has none


class Passage(NamedTuple):
    """A block of prose of any length, and the end of the text that precedes it."""

    text: str
    context: str = ""


class Predictor(Protocol):
    @property
    def thresholds(self) -> Thresholds: ...

    def predict(self, passages: Sequence[Passage], task: Task) -> list[Probabilities]:
        """For each passage, an array (gaps, 3) with a row for each of `find_gaps(text)`.

        The columns are P(none), P(the) and P(a), as in `Article`. A row of NaN abstains.
        """
        ...
