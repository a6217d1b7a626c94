"""Looking a little way to either side of an offset. No look costs more in a longer text."""

import re
from collections.abc import Iterator
from itertools import islice

from anthe.checks.lexicon import ARTICLES
from anthe.gaps import OPAQUE, OPENERS

ALONE = rf"(?<![^\s{re.escape(OPENERS)}—–])(?<!\w['‘(\[])"
"""A pattern for the start of a word that is no part of a formula, a path or a compound."""

_REACH = 200  # characters
_TOKEN = re.compile(rf"[\w{OPAQUE}]+(?:[-‐‑'’][\w{OPAQUE}]+)*|\S")


def tokens_after(text: str, offset: int) -> Iterator[re.Match[str]]:
    """The next words and punctuation marks."""
    return _TOKEN.finditer(text, offset, offset + _REACH)


def words_after(text: str, offset: int, count: int) -> list[str]:
    """The next `count` words or marks. Past the end of the text they are empty."""
    found = [token[0] for token in islice(tokens_after(text, offset), count)]
    return found + [""] * (count - len(found))


def words_before(text: str, offset: int, count: int) -> list[str]:
    """The last `count` words or marks, in reading order. Before the text's start they are empty."""
    found = _TOKEN.findall(text, max(offset - 30 * count, 0), offset)
    return ([""] * count + found)[-count:]


def word_before(text: str, offset: int) -> str:
    return words_before(text, offset, 1)[0]


def past_openers(text: str, offset: int) -> int:
    """The offset of the word itself, behind any opening quotes and brackets."""
    limit = min(offset + 3, len(text) - 1)
    while offset < limit and text[offset] in OPENERS:
        offset += 1
    return offset


def touches_article(text: str, offset: int) -> bool:
    """Whether an article put at `offset` would stand beside another."""
    while offset and text[offset - 1] in OPENERS:
        offset -= 1
    before = word_before(text, offset)
    (after,) = words_after(text, past_openers(text, offset), 1)
    return before.lower() in ARTICLES or after.lower() in ARTICLES
