"""What a check makes of a block. Its offsets count in the block's text, not in the source."""

from typing import NamedTuple

from anthe.finding import Level


class Change(NamedTuple):
    """Put `article`, in lower case or empty, in place of `text[start:word_start]`."""

    start: int
    word_start: int
    article: str


class Casing(NamedTuple):
    """How a change is written."""

    article: str
    initial: tuple[int, str] | None  # the offset of the word's first letter, and its new form
    word_end: int


class Mention(NamedTuple):
    """Words in the block of that number."""

    block: int
    start: int
    end: int


class Reason(NamedTuple):
    code: str
    message: str
    mention: Mention | None = None


class Suggestion(NamedTuple):
    changes: tuple[Change, ...]  # alternatives, best first
    reason: Reason
    level: Level
    confidence: float
    kind: str | None = None  # missing, unnecessary or replaced, where the choice is at fault

    @classmethod
    def by_rule(
        cls, *changes: Change, reason: Reason, sure: bool = True, kind: str | None = None
    ) -> "Suggestion":
        """Rules have no probabilities, so their confidence is nominal."""
        level, confidence = (Level.CERTAIN, 0.99) if sure else (Level.LIKELY, 0.75)
        return cls(changes, reason, level, confidence, kind)

    @property
    def start(self) -> int:
        return self.changes[0].start

    @property
    def codes(self) -> frozenset[str]:
        """The codes that switch it on or off."""
        return frozenset({self.reason.code, self.kind or self.reason.code})
