"""Cuts a passage into the windows that the tagger reads, each on its own."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from anthe.engines.protocol import Passage, Task
from anthe.engines.tokens import question
from anthe.gaps import Gap, find_gaps
from anthe.sentences import sentence_spans

# Sizes count gaps, which an edit of an article does not change: the other windows stay as they are.
WINDOW_GAPS = 90
_CUT_MARGIN = 15  # words read on both sides of a cut through a sentence
_CONTEXT_CHARACTERS = {Task.CORRECT: 0, Task.RESTORE: 400}


class Window(NamedTuple):
    """All that the network's answer depends on, and so the key of the caches."""

    text: str
    task: Task
    word_starts: tuple[int, ...]  # of the words whose gaps are asked about
    questions: tuple[int, ...]
    sentences: tuple[int, ...]  # the index of each sentence's first gap


class _Run(NamedTuple):
    """A sentence, or a piece of a very long one: its gaps, and the text to read for them."""

    first: int
    stop: int
    start: int
    end: int


def _runs(text: str, gaps: list[Gap]) -> Iterator[_Run]:
    word_starts = [gap.word_start for gap in gaps]
    for start, end in sentence_spans(text):
        first, stop = bisect_left(word_starts, start), bisect_left(word_starts, end)
        pieces = -(-(stop - first) // WINDOW_GAPS)
        cuts = [first + (stop - first) * piece // pieces for piece in range(pieces)]
        for low, high in pairwise([*cuts, stop]):
            before, after = low - _CUT_MARGIN, high + _CUT_MARGIN
            yield _Run(
                low,
                high,
                gaps[before].start if before > first else min(start, gaps[first].start),
                gaps[after].start if after < stop else end,
            )


def _grouped(runs: Iterator[_Run]) -> Iterator[list[_Run]]:
    group: list[_Run] = []
    for run in runs:
        if group and run.stop - group[0].first > WINDOW_GAPS:
            yield group
            group = []
        group.append(run)
    if group:
        yield group


def _context(passage: Passage, start: int, task: Task) -> str:
    """The whole words that precede `start`, as many as the task reads."""
    size = _CONTEXT_CHARACTERS[task]
    preceding = f"{passage.context} {passage.text[max(start - size, 0) : start]}"
    words = preceding[max(len(preceding) - size, 0) :].split()
    return "".join(f"{word} " for word in words[len(preceding) > size :])


def windows_of(passage: Passage, task: Task) -> Iterator[Window]:
    """Runs of whole sentences. Together they ask about each gap once, in order."""
    gaps = find_gaps(passage.text)
    for group in _grouped(_runs(passage.text, gaps)):
        first, start = group[0].first, group[0].start
        asked = gaps[first : group[-1].stop]
        context = _context(passage, start, task)
        text = context + passage.text[start : group[-1].end].rstrip()
        shift = len(context) - start - (len(text) - len(text.lstrip()))
        yield Window(
            text.lstrip(),
            task,
            tuple(gap.word_start + shift for gap in asked),
            tuple(question(gap.written, task) for gap in asked),
            tuple(run.first - first for run in group),
        )
