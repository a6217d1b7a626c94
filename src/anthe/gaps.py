"""The places in a text where an article stands or could stand."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

OPAQUE = "\ufffc"
"""Stands in prose for code, math, a URL or a macro: a word that is never edited."""


class Article(IntEnum):
    """What a gap holds. A covers "an": the sound decides that, outside any model."""

    NONE = 0
    THE = 1
    A = 2


class Gap(NamedTuple):
    """The place before a word. `text[start:word_start]` is the article with its space, or empty."""

    start: int
    word_start: int
    word_end: int
    written: Article


OPENERS = "\"'“‘«(["
_LETTER = rf"[\w\u0300-\u036f\u00ad{OPAQUE}]"
# An opening quote or bracket is a word too, for an article may stand on either side of it.
_WORD = re.compile(
    rf"(?<![^\s{re.escape(OPENERS)}—–])"
    rf"(?:[{re.escape(OPENERS)}](?=\S)|[$£€¥#@~.<>±+-]?{_LETTER}+(?:[-‐‑'’./&]{_LETTER}+)*)"
    rf"|(?<=--){_LETTER}+"
)
ARTICLES = {"the": Article.THE, "a": Article.A, "an": Article.A}
_NEVER_AFTER_AN_ARTICLE = frozenset(
    {"and", "or", "is", "are", "was", "were", "has", "of", "with", "than"}
)
_SENTENCE_OPENING = re.compile(r"(?:^|[.!?:;…][\"'”’)\]]*\s|[\"'“‘«(\[•*—–]|\s-)\s*$")


def opens_sentence(text: str, offset: int) -> bool:
    """Whether a capital at `offset` may be owed to its place rather than to a name."""
    return _SENTENCE_OPENING.search(text, max(offset - 12, 0), offset) is not None


def _article(text: str, word: re.Match[str], following: re.Match[str] | None) -> Article:
    article = ARTICLES.get(word[0].lower(), Article.NONE)
    if not article or not following or not text[word.end() : following.start()].isspace():
        return Article.NONE
    if following[0] in _NEVER_AFTER_AN_ARTICLE:
        return Article.NONE
    if word[0][0].isupper() and not opens_sentence(text, word.start()):
        return Article.NONE  # "The Hague", "vitamin A"
    return article


def iter_gaps(text: str) -> Iterator[Gap]:
    """Yield the gap before each word. Of two articles in a row, the second counts as a word."""
    words = _WORD.finditer(text)
    word = next(words, None)
    while word:
        following = next(words, None)
        written = _article(text, word, following)
        if written and following:
            yield Gap(word.start(), following.start(), following.end(), written)
            word = next(words, None)
        else:
            yield Gap(word.start(), word.start(), word.end(), Article.NONE)
            word = following


def find_gaps(text: str) -> list[Gap]:
    return list(iter_gaps(text))
