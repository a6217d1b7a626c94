"""Cutting a paragraph's runs at given offsets, so that something can go between them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from copy import deepcopy
from datetime import UTC, datetime
from itertools import accumulate, count

from anthe.formats.word.elements import (
    Element,
    child,
    empty_copy,
    make,
    name,
    parent,
    qualified,
    split_text,
    tags,
)
from anthe.formats.word.paragraphs import Kind, Paragraph, Piece

AUTHOR = "anthe"
_INSERTIONS = ("ins", "moveTo")


class Signer:
    """Gives revisions and comments an author, a date and a number that no other has."""

    def __init__(self, highest_id: int) -> None:
        self._ids = count(highest_id + 1)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def make(self, like: Element, tag: str) -> Element:
        return make(like, tag, id=str(next(self._ids)), author=AUTHOR, date=self._date)

    def renumber(self, element: Element) -> None:
        element.set(qualified(element, "id"), str(next(self._ids)))


class CutParagraph:
    """A paragraph in which a piece begins at each of `offsets`.

    Work on it from its end to its start: then no sibling is moved twice.
    """

    def __init__(self, paragraph: Paragraph, offsets: Iterable[int], signer: Signer) -> None:
        self._signer = signer
        self.pieces = _cut(paragraph.pieces, sorted(set(offsets)))
        self._starts = _starts(self.pieces)

    def between(self, start: int, end: int) -> list[Piece]:
        first, last = bisect_left(self._starts, start), bisect_left(self._starts, end)
        return self.pieces[first:last]

    def beside(self, offset: int) -> list[Piece]:
        """The piece that ends at `offset`, if any, and those that start there."""
        first = max(bisect_left(self._starts, offset) - 1, 0)
        return self.pieces[first : bisect_right(self._starts, offset)]

    def own_run(self, node: Element) -> Element:
        """The run of `node`, made to hold nothing else. Math or a control stands for itself."""
        run = parent(node)
        if name(run) != "r":
            return node
        contents = [content for content in run if name(content) != "rPr"]
        properties = child(run, "rPr")
        for content in reversed(contents[1:]):
            twin = empty_copy(run)
            if properties is not None:
                twin.append(deepcopy(properties))
                for revision in twin.iter(*tags("rPrChange", "ins", "del")):
                    self._signer.renumber(revision)
            run.addnext(twin)
            twin.append(content)
        return parent(node)

    def place_after(self, anchor: Element, element: Element) -> None:
        """Someone else's insertion is split in two: `element` must not stand or fall with it."""
        while name(outer := parent(anchor)) in _INSERTIONS:
            if following := list(anchor.itersiblings()):
                rest = empty_copy(outer)
                self._signer.renumber(rest)
                outer.addnext(rest)
                rest.extend(following)
            anchor = outer
        anchor.addnext(element)

    def place_at(self, offset: int, element: Element) -> None:
        """Right after the text before `offset`, and so in front of a link that opens there."""
        if offset:
            previous = self.pieces[bisect_left(self._starts, offset) - 1]
            self.place_after(self.own_run(previous.last), element)
            return
        anchor = self.own_run(self.pieces[0].first)
        while name(parent(anchor)) != "p":
            anchor = parent(anchor)
        anchor.addprevious(element)


def _starts(pieces: list[Piece]) -> list[int]:
    return [0, *accumulate(len(piece.text) for piece in pieces)]


def _cut(pieces: list[Piece], offsets: list[int]) -> list[Piece]:
    result = []
    for piece, start in zip(pieces, _starts(pieces), strict=False):
        end = start + len(piece.text)
        inside = offsets[bisect_right(offsets, start) : bisect_left(offsets, end)]
        if inside and piece.kind is Kind.TEXT:
            nodes = split_text(piece.first, [offset - start for offset in inside])
            result += [Piece(Kind.TEXT, node.text or "", node, node) for node in nodes]
        else:
            result.append(piece)
    return result
