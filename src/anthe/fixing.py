"""Mend, check again, and go on until nothing changes."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from anthe.edits import apply_edits
from anthe.finding import Finding

_OTHER_WORD = re.compile(r"(?<![^\W_])(?!(?:an?|the)(?![^\W_]))[^\W_]+", re.IGNORECASE)


class Fixed(NamedTuple):
    text: str
    applied: list[Finding]  # each as its round found it: only the line is sure to hold still
    left: list[Finding]  # in `text`


def settle(source: str, check: Callable[[str], list[Finding]]) -> tuple[str, list[Finding]]:
    """The text in which `check` finds nothing more to fix, and the findings applied on the way.

    A gap where `check` keeps changing its mind stays as the writer had it.
    """
    restless: set[int] = set()
    while True:
        text, applied, cycling = _fix_until_cycle(source, check, restless)
        if not cycling:
            return text, applied
        restless |= cycling


def _fix_until_cycle(
    text: str, check: Callable[[str], list[Finding]], restless: set[int]
) -> tuple[str, list[Finding], set[int]]:
    applied: list[Finding] = []
    made: set[tuple[int, str, str]] = set()
    cycling: set[int] = set()
    while True:
        chosen: list[Finding] = []
        for gap, finding in _numbered(text, check(text)):
            edit = (gap, finding.original, finding.replacements[0])
            if gap in restless or gap in cycling or not finding.fixable:
                continue
            if edit in made and finding.code != "doubled":  # "the the the" takes one edit twice
                cycling.add(gap)
            elif not chosen or chosen[-1].end <= finding.start:
                made.add(edit)
                chosen.append(finding)
        if not chosen:
            return text, applied, cycling
        text = apply_edits(text, [(finding, finding.replacements[0]) for finding in chosen])
        applied += chosen


def _numbered(text: str, findings: list[Finding]) -> Iterator[tuple[int, Finding]]:
    """Number each finding's gap by the other words before it, which no edit changes."""
    count = position = 0
    for finding in findings:
        count += sum(1 for _ in _OTHER_WORD.finditer(text, position, finding.start))
        position = finding.start
        yield count, finding
