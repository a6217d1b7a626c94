"""Tries each edit that the tagger wants, and asks whether it likes the sentence then.

A good edit leaves nothing to doubt. One that the tagger would change again is often beside the
real fault, or puts one acceptable article for another.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from anthe.engines.protocol import Task
from anthe.engines.windows import Window
from anthe.gaps import Article

if TYPE_CHECKING:
    from anthe.engines.protocol import Probabilities

_WEIGHT = 0.65  # of the second answer's log-odds, beside 1 for the first's
_USUAL_LOG_ODDS = 3.0  # for the new article; a second answer like that changes nothing
_LAST_ARTICLE = re.compile(r"(?:the|an?)\s+$", re.IGNORECASE)


class Attempt(NamedTuple):
    gap: int
    written: Article
    wanted: Article
    sentence: Window  # with the edit made; it asks about that gap alone


def attempts(window: Window, rows: Probabilities) -> Iterator[Attempt]:
    if window.task is Task.CORRECT:
        best = rows.argmax(axis=1)
        for gap in np.flatnonzero((best != window.questions) & ~np.isnan(rows[:, 0])).tolist():
            written, wanted = Article(window.questions[gap]), Article(best[gap])
            yield Attempt(gap, written, wanted, _edited_sentence(window, gap, wanted))


def revise(rows: Probabilities, attempt: Attempt, answer: Probabilities) -> None:
    """Make the writer's article less likely if the edit is liked, and likelier if it is not."""
    liked = float(answer[0, attempt.wanted].clip(1e-5, 1 - 1e-5))
    if not np.isnan(liked):
        row = rows[attempt.gap]
        row[attempt.written] *= np.exp(_WEIGHT * (_USUAL_LOG_ODDS - np.log(liked / (1 - liked))))
        row /= row.sum()


def _gap_start(window: Window, gap: int) -> int:
    word_start = window.word_starts[gap]
    article = window.questions[gap] and _LAST_ARTICLE.search(window.text, 0, word_start)
    return article.start() if article else word_start


def _edited_sentence(window: Window, gap: int, article: Article) -> Window:
    following = bisect_right(window.sentences, gap)
    start = _gap_start(window, window.sentences[following - 1]) if following > 1 else 0
    is_last = following == len(window.sentences)
    end = None if is_last else _gap_start(window, window.sentences[following])
    before = window.text[start : _gap_start(window, gap)]
    after = window.text[window.word_starts[gap] : end].rstrip()
    lead = ("", "the ", "an " if after[0] in "aeioAEIO" else "a ")[article]
    if not before and not lead:
        after = after[0].upper() + after[1:]
    elif not before:
        lead = lead.capitalize()
        if not window.questions[gap] and after[1:2].islower():
            after = after[0].lower() + after[1:]
    return Window(before + lead + after, window.task, (len(before + lead),), (int(article),), (0,))
