"""Readable text with an exact map back to the source it was read from."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from anthe.gaps import OPAQUE


class Role(StrEnum):
    BODY = "body"
    HEADING = "heading"
    CAPTION = "caption"  # also alt text, buttons and labels
    LIST_ITEM = "list item"
    TABLE_CELL = "table cell"


class Segment(NamedTuple):
    """`text[start:end]` of a block stands for `source[source_start:source_end]`."""

    start: int
    end: int
    source_start: int
    source_end: int
    verbatim: bool  # the two are equal, character for character


@dataclass(frozen=True, slots=True)
class Prose:
    """One block of text, without markup or line breaks."""

    text: str
    role: Role
    segments: tuple[Segment, ...]
    spoken: Mapping[int, str] = field(default_factory=dict)  # opaque token's offset -> how it reads
    anchors: Mapping[int, int] = field(default_factory=dict)  # offset -> its opening markup
    quoted: bool = False  # someone else's words as a whole: a block quote

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]`, which must not be empty, stands in the source."""
        return self._source_of(start)[0], self._source_of(end - 1)[1]

    def _source_of(self, offset: int) -> tuple[int, int]:
        segment = self.segments[bisect_right(self.segments, offset, key=lambda s: s.start) - 1]
        if not segment.verbatim:
            return segment.source_start, segment.source_end
        start = segment.source_start + offset - segment.start
        return start, start + 1


class Ignore(NamedTuple):
    """A source span where an ignore comment silences `codes`, or every code if that is empty."""

    start: int
    end: int
    codes: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Document:
    """What a reader makes of a source."""

    source: str
    blocks: tuple[Prose, ...]
    ignores: tuple[Ignore, ...] = ()
    underlines_bind: bool = False  # a title must not be longer than its underline


class ProseBuilder:
    """Collects one block, piece by piece, in source order. Markup is simply left out."""

    def __init__(self, source: str, role: Role = Role.BODY, *, quoted: bool = False) -> None:
        self.source = source
        self.role = role
        self.quoted = quoted
        self._pieces: list[str] = []
        self._segments: list[Segment] = []
        self._spoken: dict[int, str] = {}
        self._anchors: dict[int, int] = {}
        self._length = 0

    def text(self, start: int, end: int) -> None:
        """Add `source[start:end]` as it stands. It must hold no line break."""
        self._add(self.source[start:end], start, end, verbatim=True)

    def stand_in(self, start: int, end: int, reads_as: str) -> None:
        """Add a span that reads as something else: an entity, an escape, a line break as " "."""
        self._add(reads_as, start, end, verbatim=False)

    def opaque(self, start: int, end: int, spoken: str | None = None) -> None:
        """Add code, math, a URL or a macro, with its spoken form where that is known."""
        if spoken:
            self._spoken[self._length] = spoken
        self._add(OPAQUE, start, end, verbatim=False)

    def open_markup(self, start: int) -> None:
        """Note that an emphasis or a link opens at `start`: a new article goes in front of it."""
        self._anchors.setdefault(self._length, start)

    def build(self) -> Prose | None:
        """The block, or None if it holds only white space."""
        text = "".join(self._pieces)
        if not text.strip():
            return None
        segments = tuple(self._segments)
        return Prose(text, self.role, segments, self._spoken, self._anchors, self.quoted)

    def _add(self, piece: str, start: int, end: int, *, verbatim: bool) -> None:
        if piece:
            offset, self._length = self._length, self._length + len(piece)
            self._pieces.append(piece)
            self._segments.append(Segment(offset, self._length, start, end, verbatim))
