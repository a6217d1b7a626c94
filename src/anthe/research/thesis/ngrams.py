"""A 5-gram language model with interpolated, modified Kneser-Ney smoothing (thesis §3.2.5).

The stages are those of KenLM's estimator, which the thesis used. The equations are Chen and
Goodman's: the thesis's (3.11) and (3.12) recurse on the wrong word and count the wrong history.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anthe.errors import AntheError
from anthe.research.tokens import SENTENCE_END, TokenCorpus, read_words, write_words

ORDER = 5
END, START, UNKNOWN = range(3)
BREAK = -1
"""In a sequence of word numbers: no word, and no history reaches across it."""

_SPECIAL_WORDS = [SENTENCE_END, "<s>", "<unk>"]
_FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)  # for a corpus too small to estimate them

Ids = NDArray[np.int64]


class Level(NamedTuple):
    """The n-grams of one length. An n-gram's number is its place among the sorted keys."""

    keys: Ids  # the number of its history, times the size of the vocabulary, plus its last word
    log_probability: NDArray[np.float32]  # base 10, as in ARPA files
    log_backoff: NDArray[np.float32]


class LanguageModel:
    def __init__(self, words: Sequence[str], levels: Sequence[Level]) -> None:
        self.words, self.levels = words, levels
        self._numbers = {word: number for number, word in enumerate(words)}

    def encode(self, tokens: Iterable[str]) -> list[int]:
        return [self._numbers.get(token, UNKNOWN) for token in tokens]

    def log_probabilities(self, ids: Ids) -> NDArray[np.float64]:
        """log10 P(word | the words before it) for each word; 0 for `BREAK` and `START`."""
        scores = np.where(ids > BREAK, self.levels[0].log_probability[ids], 0).astype(np.float64)
        ends = np.flatnonzero(ids > BREAK)  # where a known n-gram ends, and its number
        numbers = ids[ends]
        followed = np.append(ids[1:], BREAK)
        for shorter, level in pairwise(self.levels):
            continues = (followed[ends] > BREAK) & (followed[ends] != START)
            ends, histories = ends[continues] + 1, numbers[continues]
            keys = histories * len(self.words) + ids[ends]
            numbers, found = _look_up(level.keys, keys)
            scores[ends[~found]] += shorter.log_backoff[histories[~found]]
            ends, numbers = ends[found], numbers[found]
            scores[ends] = level.log_probability[numbers]
        return scores

    def perplexity(self, sentences: Iterable[Sequence[str]]) -> float:
        """Equation 3.13. Sentence ends count as words, and so do unknown words."""
        ids = np.array([n for tokens in sentences for n in (START, *self.encode(tokens), END)])
        return float(10 ** -self.log_probabilities(ids)[ids != START].mean())

    def save(self, folder: Path) -> None:
        write_words(folder / "words.txt", self.words)
        for order, level in enumerate(self.levels, 1):
            for part, values in level._asdict().items():
                np.save(folder / f"{order}-{part}.npy", values)

    @classmethod
    def load(cls, folder: Path) -> "LanguageModel":
        """The arrays are mapped, not read: a look-up touches few of their pages."""

        def level(order: int) -> Level:
            paths = (folder / f"{order}-{part}.npy" for part in Level._fields)
            return Level._make(np.asarray(np.load(path, mmap_mode="r")) for path in paths)

        return cls(read_words(folder / "words.txt"), [level(n) for n in range(1, ORDER + 1)])


def _look_up(table: Ids, keys: Ids) -> tuple[Ids, NDArray[np.bool_]]:
    order = np.argsort(keys)  # searching in order keeps the table in the processor's cache
    places = np.empty_like(keys)
    places[order] = np.minimum(np.searchsorted(table, keys[order]), len(table) - 1)
    return places, table[places] == keys


class _Counted(NamedTuple):
    keys: Ids
    counts: NDArray[np.int32]
    suffixes: NDArray[np.int32]  # the number of the n-gram without its first word


def estimate(corpus: TokenCorpus) -> LanguageModel:
    words, ids = _close_vocabulary(corpus)
    counted = list(_count(ids, len(words)))
    if not len(counted[-1].keys):
        raise AntheError("the corpus is too small for a language model")
    _adjust_counts(counted)
    return LanguageModel(words, list(_interpolate(counted, len(words))))


def _close_vocabulary(corpus: TokenCorpus) -> tuple[list[str], NDArray[np.int32]]:
    """Words seen once become the unknown word, and every sentence gets its start."""
    kept = np.flatnonzero(np.bincount(corpus.ids, minlength=1)[1:] > 1) + 1
    numbers = np.full(len(corpus.words), UNKNOWN, dtype=np.int32)
    numbers[0] = END
    numbers[kept] = np.arange(len(kept)) + len(_SPECIAL_WORDS)
    starts = np.append(0, np.flatnonzero(corpus.ids == 0) + 1)[:-1]
    words = _SPECIAL_WORDS + [corpus.words[number] for number in kept.tolist()]
    return words, np.insert(numbers[corpus.ids], starts, START)


def _count(ids: NDArray[np.int32], vocabulary: int) -> Iterator[_Counted]:
    """Stage 1: the n-grams of each length, none across a sentence's start."""
    singles = np.bincount(ids, minlength=vocabulary).astype(np.int32)
    yield _Counted(np.arange(vocabulary), singles, np.zeros(vocabulary, dtype=np.int32))
    ending_here = ids
    for _ in range(1, ORDER):
        ends = np.flatnonzero((ending_here[:-1] > BREAK) & (ids[1:] != START)) + 1
        keys, numbers, counts = np.unique(
            ending_here[ends - 1].astype(np.int64) * vocabulary + ids[ends],
            return_inverse=True,
            return_counts=True,
        )
        suffixes = np.empty(len(keys), dtype=np.int32)
        suffixes[numbers] = ending_here[ends]
        yield _Counted(keys, counts.astype(np.int32), suffixes)
        ending_here = np.full(len(ids), BREAK, dtype=np.int32)
        ending_here[ends] = numbers


def _adjust_counts(counted: Sequence[_Counted]) -> None:
    """Stage 2 (equation 3.10): below the top, count the distinct words that precede an n-gram.

    One that opens a sentence has none, and keeps its plain count.
    """
    for shorter, longer in pairwise(counted):
        preceding = np.bincount(longer.suffixes, minlength=len(shorter.keys))
        np.copyto(shorter.counts, preceding, where=preceding > 0)
    counted[0].counts[START] = 0  # it is never predicted


def _discounts(counts: NDArray[np.int32]) -> NDArray[np.float64]:
    """Stage 3: D(k) = k - (k + 1) Y n(k+1) / n(k) for counts of 1, 2, and 3 or more."""
    n = np.bincount(np.minimum(counts, 5), minlength=6)
    if n[1:5].all():
        y = n[1] / (n[1] + 2 * n[2])
        discounts = [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
        if min(discounts) > 0:
            return np.array([0, *discounts])
    return np.array([0, *_FALLBACK_DISCOUNTS])


def _interpolate(counted: Sequence[_Counted], vocabulary: int) -> Iterator[Level]:
    """Stage 4: P(w|h) = (c(hw) - D) / c(h) + backoff(h) P(w|h less its first word).

    backoff(h) is the share of c(h) that the discounts took, so each distribution sums to one.
    """
    lower = np.array([1 / (vocabulary - 1)])  # uniform over all words but the start
    for order, (keys, counts, suffixes) in enumerate(counted):
        histories = keys // vocabulary
        discount = _discounts(counts)[np.minimum(counts, 3)]
        totals = np.bincount(histories, counts, minlength=len(lower))
        taken = np.bincount(histories, discount, minlength=len(lower))
        backoff = np.divide(taken, totals, out=np.ones(len(lower)), where=totals > 0)
        if order:
            yield Level(counted[order - 1].keys, _log10(lower), _log10(backoff))
        lower = (counts - discount) / totals[histories] + backoff[histories] * lower[suffixes]
        if not order:
            lower[START] = 1
    yield Level(counted[-1].keys, _log10(lower), np.empty(0, dtype=np.float32))


def _log10(values: NDArray[np.float64]) -> NDArray[np.float32]:
    return np.log10(values).astype(np.float32)
