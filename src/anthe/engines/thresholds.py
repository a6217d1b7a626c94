"""From an engine's probabilities to the gaps it doubts, each with a confidence and a level."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from itertools import permutations
from typing import TYPE_CHECKING, Any, NamedTuple

from anthe.finding import Level
from anthe.gaps import Article, Gap

if TYPE_CHECKING:
    from anthe.engines.protocol import Probabilities

_SMALLEST_PROBABILITY = 1e-7
_NEARBY_GAPS = 150  # on each side, within the passage
_USUAL_ERROR_RATE = 0.02  # of a gap, midway between a learner's essay and an edited page
_USUAL_GAPS = 60  # added to those nearby, so that a short passage counts as a usual one

Backs = Callable[[Gap, Article], bool]  # whether a rule of grammar asks for that article there


class EditKind(StrEnum):
    MISSING = "missing"
    UNNECESSARY = "unnecessary"
    REPLACED = "replaced"

    @classmethod
    def of(cls, written: Article, wanted: Article) -> EditKind:
        if written is Article.NONE:
            return cls.MISSING
        return cls.UNNECESSARY if wanted is Article.NONE else cls.REPLACED


def change_name(written: Article, wanted: Article) -> str:
    return f"{written.name} to {wanted.name}".lower()


CHANGES = tuple(change_name(*pair) for pair in permutations(Article, 2))


class Curve(NamedTuple):
    """Platt scaling: the confidence is the sigmoid of a sum of these terms."""

    slope: float = 1.0  # times the log-odds
    intercept: float = -2.0
    weight: float = 0.0  # times the sloppiness
    backing: float = 0.0  # where a rule of grammar asks for the same article

    def confidence(self, log_odds: float, sloppiness: float, backed: bool = False) -> float:
        score = self.slope * log_odds + self.intercept + self.weight * sloppiness
        return 1 / (1 + math.exp(-score - self.backing * backed))


class Doubt(NamedTuple):
    """A gap where the engine prefers another article to the writer's."""

    gap: Gap
    choices: tuple[Article, ...]  # best first; a second one where both fit
    log_odds: float  # of the best choice over the writer's
    sloppiness: float
    backed: bool
    confidence: float
    level: Level

    @property
    def kind(self) -> EditKind:
        return EditKind.of(self.gap.written, self.choices[0])


def _sloppiness(errors: Probabilities, index: int) -> float:
    """The log of how many times more errors than usual the engine expects near a gap.

    The same doubt is far more often right among a learner's other errors than in clean prose.
    """
    nearby = errors[max(index - _NEARBY_GAPS, 0) : index + _NEARBY_GAPS + 1]
    judged = nearby[nearby <= 1]
    expected = float(judged.sum() - errors[index]) / _USUAL_ERROR_RATE
    return math.log((expected + _USUAL_GAPS) / (len(judged) - 1 + _USUAL_GAPS))


@dataclass(frozen=True)
class Thresholds:
    """A confidence curve for each of the six changes, and the confidence that each level needs."""

    curves: Mapping[str, Curve] = field(default_factory=lambda: dict.fromkeys(CHANGES, Curve()))
    certain: float = 0.9
    likely: float = 0.5
    possible: float = 0.25

    def level(self, confidence: float) -> Level | None:
        return next((level for level in Level if confidence >= getattr(self, level)), None)

    def doubts(
        self, gaps: Sequence[Gap], probabilities: Probabilities, backs: Backs | None = None
    ) -> Iterator[Doubt]:
        """The gaps that reach at least the level `possible`, in order."""
        written = probabilities[range(len(gaps)), [int(gap.written) for gap in gaps]]
        errors = 1 - written  # NaN, where the engine abstains, passes no comparison
        for index in (errors > 0.5).nonzero()[0].tolist():
            gap, row = gaps[index], probabilities[index].tolist()
            best, second = sorted(
                (article for article in Article if article is not gap.written),
                key=lambda article: -row[article],
            )
            log_odds = math.log(row[best] / max(row[gap.written], _SMALLEST_PROBABILITY))
            sloppiness = _sloppiness(errors, index)
            curve = self.curves[change_name(gap.written, best)]
            backed = backs is not None and backs(gap, best)
            confidence = curve.confidence(log_odds, sloppiness, backed)
            if log_odds > 0 and (level := self.level(confidence)):
                both_fit = row[second] > max(row[best] / 5, row[gap.written])
                choices = (best, second) if both_fit else (best,)
                yield Doubt(gap, choices, log_odds, sloppiness, backed, confidence, level)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"curves": {k: c._asdict() for k, c in self.curves.items()}}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Thresholds:
        curves = {change: Curve(**stored["curves"][change]) for change in CHANGES}
        return cls(curves, stored["certain"], stored["likely"], stored["possible"])
