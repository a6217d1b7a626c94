"""Reading a text that its client has divided into prose and markup."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from anthe import formats
from anthe.gaps import OPAQUE
from anthe.prose import Document, Prose, Segment

# What LTeX writes in place of math, commands and citations.
_DUMMY = re.compile(r"\b(?:Dummy\d+|Ina\d+|Dummies)\b")


class Piece(NamedTuple):
    source: str
    reads_as: str


def text_pieces(text: str) -> Iterator[Piece]:
    offset = 0
    for dummy in _DUMMY.finditer(text):
        yield Piece(text[offset : dummy.start()], text[offset : dummy.start()])
        yield Piece(dummy[0], OPAQUE)
        offset = dummy.end()
    yield Piece(text[offset:], text[offset:])


def markup_piece(markup: str, interpret_as: str) -> Piece:
    return Piece(markup, _DUMMY.sub(OPAQUE, interpret_as))


class AnnotatedText:
    """The pieces read as plain text, with a map back to the source that holds the markup too."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self._pieces = list(pieces)
        self._starts = [0, *accumulate(len(piece.reads_as) for piece in self._pieces)]
        self._source_starts = [0, *accumulate(len(piece.source) for piece in self._pieces)]
        self.source = "".join(piece.source for piece in self._pieces)

    def read(self) -> Document:
        plain = formats.read("".join(piece.reads_as for piece in self._pieces), "txt")
        ignores = tuple(
            ignore._replace(start=self._to_source(ignore.start), end=self._to_source(ignore.end))
            for ignore in plain.ignores
        )
        return Document(self.source, tuple(map(self._mapped, plain.blocks)), ignores)

    def _mapped(self, block: Prose) -> Prose:
        segments = (part for segment in block.segments for part in self._split(segment))
        return replace(block, segments=tuple(segments))

    def _split(self, segment: Segment) -> Iterator[Segment]:
        """A segment of the plain text, as segments of the source: one for each piece in it."""
        if not segment.verbatim:
            span = self._source_span(segment.source_start, segment.source_end)
            yield Segment(segment.start, segment.end, *span, verbatim=False)
            return
        start, shift = segment.source_start, segment.start - segment.source_start
        while start < segment.source_end:
            index = self._index_at(start)
            end = min(self._starts[index + 1], segment.source_end)
            span = self._source_span(start, end)
            yield Segment(start + shift, end + shift, *span, verbatim=self._is_text(index))
            start = end

    def _source_span(self, start: int, end: int) -> tuple[int, int]:
        last = self._index_at(end - 1)
        if self._is_text(last):
            return self._to_source(start), self._to_source(end - 1) + 1
        return self._to_source(start), self._source_starts[last + 1]

    def _to_source(self, offset: int) -> int:
        index = self._index_at(offset)
        within = offset - self._starts[index] if self._is_text(index) else 0
        return self._source_starts[index] + within

    def _index_at(self, offset: int) -> int:
        return min(bisect_right(self._starts, offset), len(self._pieces)) - 1

    def _is_text(self, index: int) -> bool:
        return self._pieces[index].source == self._pieces[index].reads_as
