"""The least edits that turn a text into its fixed version."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from anthe.edits import Edit

# A fix keeps every token but the articles, so two lines match token by token, in linear time.
_STEP = re.compile(r"((?:[\s~]|(?:the|an?)(?![^\W_]))*+)([^\W_]+|.|\Z)", re.IGNORECASE)
_SPACE_OR_ARTICLE = re.compile(r"\W|\w+")


def least_edits(before: str, after: str) -> Iterator[Edit]:
    """In order. An article changes as a whole, and a capital as one letter."""
    offset = 0
    lines = zip_longest(before.splitlines(True), after.splitlines(True), fillvalue="")
    for old, new in lines:
        if old != new:
            yield from _line_edits(offset, old, new)
        offset += len(old)


def _line_edits(offset: int, before: str, after: str) -> Iterator[Edit]:
    steps = zip_longest(_STEP.findall(before), _STEP.findall(after), fillvalue=("", ""))
    for (old_gap, old_token), (new_gap, new_token) in steps:
        if old_gap != new_gap:
            yield _trimmed(offset, *map(_SPACE_OR_ARTICLE.findall, (old_gap, new_gap)))
        offset += len(old_gap)
        if old_token != new_token:
            yield _trimmed(offset, list(old_token), list(new_token))
        offset += len(old_token)


def _trimmed(offset: int, old: list[str], new: list[str]) -> Edit:
    head = _common_length(old, new)
    offset += len("".join(old[:head]))
    old, new = old[head:], new[head:]
    tail = _common_length(old[::-1], new[::-1])
    removed, added = ("".join(units[: len(units) - tail]) for units in (old, new))
    return Edit(offset, offset + len(removed), added)


def _common_length(old: list[str], new: list[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(old), len(new)))
