"""What a check reports."""

from dataclasses import dataclass
from enum import StrEnum

from anthe.errors import AntheError


class Level(StrEnum):
    """How sure a finding is."""

    CERTAIN = "certain"
    LIKELY = "likely"
    POSSIBLE = "possible"

    @classmethod
    def named(cls, name: object) -> "Level":
        if name not in list(cls):
            raise AntheError(f"unknown level {name!r}; choose certain, likely or possible")
        return cls(str(name))

    def includes(self, other: "Level") -> bool:
        """Whether a run at this level reports findings of the level `other`."""
        order = list(Level)
        return order.index(other) <= order.index(self)


@dataclass(frozen=True, slots=True)
class Span:
    """Code points `start` to `end` of a source. `line` and `column` count from 1."""

    start: int
    end: int
    line: int
    column: int


@dataclass(frozen=True, slots=True)
class Finding:
    """An article error. Putting a replacement in place of `source[start:end]` mends it.

    The span is never empty: it takes in the next word where an article is added or removed.
    """

    start: int
    end: int
    line: int
    column: int
    code: str
    level: Level
    confidence: float
    original: str
    replacements: tuple[str, ...]
    message: str
    related: tuple[Span, ...] = ()
    fixable: bool = True  # False where `fix` must ask first, as in someone else's words
    phrase: str = ""  # the words at fault as they read, without markup: "a error", "in hurry"
    part: str | None = None  # Word only: the file inside the package
    paragraph: int | None = None  # Word only: the paragraph of that part, from 1
