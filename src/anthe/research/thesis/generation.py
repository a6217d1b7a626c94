"""Articles from the language model: left to right, each choice kept for the next (§3.2.5, §4.3)."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anthe.engines.protocol import Passage, Task
from anthe.engines.thresholds import Thresholds
from anthe.gaps import find_gaps
from anthe.research.records import Labels
from anthe.research.thesis.ngrams import BREAK, END, ORDER, START, Ids, LanguageModel
from anthe.research.tokens import INDEFINITE, tokenize
from anthe.sentences import sentence_spans

REACH = ORDER - 1
"""The words on each side whose probability an article can change, or that can change its own."""

_NO_ARTICLE = -2
_WINDOWS_A_CALL = 50_000


class Slots(NamedTuple):
    """A sentence without articles, and the tokens before which one may go."""

    tokens: Sequence[str]
    places: Sequence[int]


class Restraint(NamedTuple):
    """§4.3: what an article needs to be inserted. By default, only the lowest perplexity."""

    threshold: float = math.inf  # the highest perplexity
    margin: float = 0.0  # the least relative lead over the second candidate


class Generated(NamedTuple):
    articles: Labels  # for each place, in order
    gains: NDArray[np.float64]  # (places, 3): log10 P(sentence with this) - log10 P(without)


def article_gains(model: LanguageModel, left: Ids, right: Ids) -> NDArray[np.float64]:
    """The gain of no article, "the" and "a" between rows of words that `BREAK` pads."""
    gains = np.zeros((len(left), 3))
    for start in range(0, len(left), _WINDOWS_A_CALL):
        rows = slice(start, start + _WINDOWS_A_CALL)
        edge = np.full((len(left[rows]), 1), BREAK)
        windows = [np.hstack([edge, edge, left[rows], right[rows]])] + [
            np.hstack([edge, left[rows], np.full_like(edge, article), right[rows]])
            for article in model.encode(["the", INDEFINITE])
        ]
        scores = model.log_probabilities(np.ravel(windows)).reshape(3, len(edge), -1).sum(axis=2)
        gains[rows] = (scores - scores[0]).T
    return gains


def _choose(perplexities: NDArray[np.float64], restraint: Restraint) -> Labels:
    best, second = np.sort(perplexities, axis=1)[:, :2].T
    sure = (best <= restraint.threshold) & ((second - best) / second >= restraint.margin)
    return np.where(sure, perplexities.argmin(axis=1), 0)


def _history(ids: Ids, inserted: Ids, places: Ids) -> Ids:
    """The last words before each place, with the articles chosen so far among them."""
    before = places[:, None] + np.arange(-REACH, 0)
    mixed = np.stack([ids[before], inserted[before + 1]], axis=2).reshape(len(places), -1)
    present_last = np.argsort(mixed != _NO_ARTICLE, axis=1, kind="stable")
    return np.take_along_axis(mixed, present_last[:, -REACH:], axis=1)


def generate(model: LanguageModel, sentences: Sequence[Slots], restraint: Restraint) -> Generated:
    """Fill each place with the candidate that gives its sentence the lowest perplexity.

    All sentences advance together, a place a step.
    """
    padding = [BREAK] * REACH
    padded = [[*padding, START, *model.encode(s.tokens), END, *padding] for s in sentences]
    starts = np.array([0, *accumulate(map(len, padded))])[:-1]
    ids = np.array([number for sentence in padded for number in sentence], dtype=np.int64)
    totals = np.add.reduceat(model.log_probabilities(ids), starts) if padded else np.zeros(0)
    lengths = np.array([len(sentence.tokens) + 1 for sentence in sentences])
    inserted = np.full(len(ids), _NO_ARTICLE)
    forms = np.array([_NO_ARTICLE, *model.encode(["the", INDEFINITE])])
    count = sum(len(sentence.places) for sentence in sentences)
    result = Generated(np.zeros(count, dtype=np.int64), np.zeros((count, 3)))
    for rows, owners, offsets in _steps(sentences):
        places = starts[owners] + REACH + 1 + offsets
        following = ids[places[:, None] + np.arange(REACH)]
        gains = article_gains(model, _history(ids, inserted, places), following)
        costs = -(totals[owners, None] + gains) / (lengths[owners, None] + np.array([0, 1, 1]))
        chosen = _choose(10**costs, restraint)
        inserted[places[chosen > 0]] = forms[chosen[chosen > 0]]
        totals[owners] += gains[np.arange(len(chosen)), chosen]
        lengths[owners] += chosen > 0
        result.articles[rows], result.gains[rows] = chosen, gains
    return result


def _steps(sentences: Sequence[Slots]) -> Iterator[Ids]:
    """For the first place of every sentence, then the second: its row, sentence and token."""
    steps: list[list[tuple[int, int, int]]] = []
    row = 0
    for owner, sentence in enumerate(sentences):
        steps += [[] for _ in range(len(sentence.places) - len(steps))]
        for step, place in enumerate(sentence.places):
            steps[step].append((row + step, owner, place))
        row += len(sentence.places)
    return (np.array(step).T for step in steps)


def gap_slots(text: str) -> Iterator[Slots]:
    """The sentences of a text without their articles, with a place for each of its gaps."""
    gaps = find_gaps(text)[::-1]
    for position, end in sentence_spans(text):
        tokens: list[str] = []
        places = []
        while gaps and gaps[-1].start < end:
            gap = gaps.pop()
            tokens += tokenize(text[position : gap.start])
            places.append(len(tokens))
            position = gap.word_start
        yield Slots(tokens + tokenize(text[position:end]), places)


class LanguageModelPredictor:
    """The language model as an engine.

    The thesis's rule gives a choice and no probabilities. So each row is the model's own
    distribution over the candidates, with the others held just below the rule's choice.
    """

    def __init__(self, model: LanguageModel, restraint: Restraint, thresholds: Thresholds) -> None:
        self.model, self.restraint, self.thresholds = model, restraint, thresholds

    def predict(self, passages: Sequence[Passage], task: Task) -> list[NDArray[np.float32]]:
        sentences = [list(gap_slots(passage.text)) for passage in passages]
        chosen, gains = generate(self.model, [s for own in sentences for s in own], self.restraint)
        is_chosen = np.eye(3, dtype=bool)[chosen]
        odds = np.where(is_chosen, 1, np.minimum(10 ** (gains - gains[is_chosen][:, None]), 0.99))
        rows = (odds / odds.sum(axis=1, keepdims=True)).astype(np.float32)
        sizes = [sum(len(sentence.places) for sentence in own) for own in sentences]
        return np.split(rows, list(accumulate(sizes)))[:-1]
