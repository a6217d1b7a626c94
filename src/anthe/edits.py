"""From a change of article in prose to the least edit of the source that makes it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from anthe.checks.suggestion import Casing, Change
from anthe.errors import AntheError
from anthe.finding import Finding
from anthe.layout import place_for_article
from anthe.prose import Prose

# Source that is a space and no more. A line break also reads as one, but has to stay.
_PLAIN_SPACE = re.compile(r"[ \t\u00a0\u2000-\u200a\u202f~]|&#?\w+;|\\[ ,]| +")


class Edit(NamedTuple):
    """Put `text` in place of `source[start:end]`."""

    start: int
    end: int
    text: str


class Rewrite(NamedTuple):
    """The edits for one change, in order, and the source span that a finding shows for it."""

    start: int
    end: int
    edits: tuple[Edit, ...]
    keeps_lines: bool = True


def splice(source: str, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> str:
    """`source[start:end]` with the edits, which must be in order, made."""
    pieces: list[str] = []
    for edit in edits:
        if edit.start < start:
            raise AntheError("two of the chosen edits overlap; make one and check again")
        pieces += source[start : edit.start], edit.text
        start = edit.end
    return "".join([*pieces, source[start:end]])


def apply_edits(source: str, chosen: Iterable[tuple[Finding, str]]) -> str:
    """`source` with each finding's span replaced by the text chosen for it."""
    edits = []
    for finding, replacement in chosen:
        if source[finding.start : finding.end] != finding.original:
            raise AntheError(f"line {finding.line} has changed since it was checked; check again")
        edits.append(Edit(finding.start, finding.end, replacement))
    return splice(source, sorted(edits))


def rewrite(source: str, prose: Prose, change: Change, casing: Casing) -> Rewrite | None:
    """How to make `change` in the source, or None where markup leaves no clean way."""
    word_end = prose.source_span(change.word_start, casing.word_end)[1]
    capital = _capital_edits(source, prose, casing)
    written = prose.text[change.start : change.word_start].rstrip()
    if not written:
        start = place_for_article(source, prose, change.start)
        return Rewrite(start, word_end, (Edit(start, start, f"{casing.article} "), *capital))

    article_end = change.start + len(written)
    start, end = prose.source_span(change.start, article_end)
    if source[start:end] != written:
        return None
    if change.article:
        return Rewrite(start, end, (Edit(start, end, casing.article),))

    if (after := _space_after(source, prose, article_end, end)) > end:
        return Rewrite(start, word_end, (Edit(start, after, ""), *capital))
    if (before := _space_before(source, prose, change.start, start)) < start:
        return Rewrite(before, word_end, (Edit(before, end, ""), *capital))
    # Alone on its line, the article cannot go without the line.
    after = prose.source_span(article_end, change.word_start)[1]
    if source[end:after].isspace():
        return Rewrite(start, word_end, (Edit(start, after, ""), *capital), keeps_lines=False)
    return None


def _capital_edits(source: str, prose: Prose, casing: Casing) -> tuple[Edit, ...]:
    if casing.initial is None:
        return ()
    offset, letter = casing.initial
    start, end = prose.source_span(offset, offset + 1)
    return (Edit(start, end, letter),) if source[start:end] == prose.text[offset] else ()


def _space_after(source: str, prose: Prose, offset: int, position: int) -> int:
    """The end in the source of the spaces at `offset`, unless a line break comes with them."""
    reached = position
    while prose.text[offset].isspace():
        start, end = prose.source_span(offset, offset + 1)
        if start != reached:
            break
        if not _PLAIN_SPACE.fullmatch(source, start, end):
            return position
        offset, reached = offset + 1, end
    return reached


def _space_before(source: str, prose: Prose, offset: int, position: int) -> int:
    """The start in the source of the spaces that end at `offset`, if a word precedes them."""
    reached = position
    while offset and prose.text[offset - 1].isspace():
        start, end = prose.source_span(offset - 1, offset)
        if end != reached or not _PLAIN_SPACE.fullmatch(source, start, end):
            return position
        offset, reached = offset - 1, start
    return reached if offset else position
