"""The words at fault as a reader sees them, by which a project can ignore a finding for good."""

import re
from collections.abc import Collection
from itertools import islice, takewhile

from anthe.checks.noun_phrases import may_continue_phrase, noun_phrase
from anthe.checks.suggestion import Change
from anthe.checks.words import past_openers, tokens_after, word_before
from anthe.gaps import OPAQUE
from anthe.prose import Prose

_REACH = 200  # characters
_LONGEST_GUESS = 4  # words


def as_read(prose: Prose, start: int, end: int) -> str:
    """`text[start:end]` with opaque tokens in their spoken form and single spaces."""
    letters = enumerate(prose.text[start:end], start)
    read = "".join(prose.spoken.get(i, "…") if c == OPAQUE else c for i, c in letters)
    return re.sub(r"\s+", " ", read)


def phrase_at(prose: Prose, change: Change, *, with_noun: bool) -> str:
    """The article and its word; for an empty gap the words around it, or else the two after it.

    The choice of an article hangs on the noun, so `with_noun` goes on to that.
    """
    text, start, count = prose.text, change.start, 1
    if change.start == change.word_start:
        before = word_before(text, start)
        if before[-1:].isalnum():
            start = text.rindex(before, 0, start)
        else:
            count = 2
    word_start = past_openers(text, change.word_start)
    tokens = islice(tokens_after(text, word_start), count)
    end = max((token.end() for token in tokens), default=len(text))
    return as_read(prose, start, max(end, _noun_end(text, word_start)) if with_noun else end)


def _noun_end(text: str, offset: int) -> int:
    """Where the noun phrase at `offset` ends; if that is not plain, where it may."""
    if phrase := noun_phrase(text, offset):
        return phrase.end
    following = islice(tokens_after(text, offset), 1, _LONGEST_GUESS)
    tokens = takewhile(lambda token: may_continue_phrase(token[0]), following)
    return max((token.end() for token in tokens), default=offset)


def is_ignored(prose: Prose, change: Change, phrases: Collection[str]) -> bool:
    """Whether the gap lies within one of `phrases`, whatever its case."""
    if not phrases:
        return False
    before = as_read(prose, max(change.start - _REACH, 0), change.start).lower()
    around = before + as_read(prose, change.start, change.start + _REACH).lower()
    return any(_covers(" ".join(phrase.lower().split()), around, len(before)) for phrase in phrases)


def _covers(phrase: str, text: str, offset: int) -> bool:
    start = text.find(phrase, max(offset - len(phrase) + 1, 0))
    end = start + len(phrase)
    whole_words = not text[start - 1 : start].isalnum() and not text[end : end + 1].isalnum()
    return 0 <= start <= offset and whole_words
