"""A classifier of noun phrases as a `Predictor` for raw text."""

import threading
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from anthe.engines.protocol import Passage, Task
from anthe.engines.thresholds import Thresholds
from anthe.gaps import Article, iter_gaps
from anthe.research.corpus import Text
from anthe.research.parsing import parse
from anthe.research.records import Document, iter_phrases

Classify = Callable[[Sequence[Document]], NDArray[np.float32]]
"""Gives P(none), P(the) and P(a) for each phrase, in the order of `iter_phrases`."""

_BATCH = 50_000  # characters
_PARSER_LOCK = threading.Lock()  # all engines share one parser and one WordNet


def _batches(passages: Sequence[Passage]) -> Iterator[Sequence[Passage]]:
    start = size = 0
    for end, passage in enumerate(passages, 1):
        size += len(passage.context) + len(passage.text)
        if size >= _BATCH or end == len(passages):
            yield passages[start:end]
            start, size = end, 0


def abstentions(text: str) -> NDArray[np.float32]:
    """A row of NaN for each gap."""
    return np.full((sum(1 for _ in iter_gaps(text)), len(Article)), np.nan, dtype=np.float32)


class PhrasePredictor:
    """Parses each passage after its context, and abstains where no noun phrase starts.

    The classifier never sees the article in question, so both tasks are the same to it.
    """

    def __init__(self, classify: Classify, thresholds: Thresholds) -> None:
        self.classify = classify
        self.thresholds = thresholds

    def predict(self, passages: Sequence[Passage], task: Task) -> list[NDArray[np.float32]]:
        with _PARSER_LOCK:
            return [rows for batch in _batches(passages) for rows in self._predict(batch)]

    def _predict(self, passages: Sequence[Passage]) -> Iterator[NDArray[np.float32]]:
        documents = parse([Text("", (passage.context, passage.text)) for passage in passages])
        answers = iter(self.classify(documents).tolist() if any(iter_phrases(documents)) else [])
        for passage, document in zip(passages, documents, strict=True):
            rows = abstentions(passage.text)
            for sentence, phrase in iter_phrases([document]):
                answer = next(answers)
                if sentence.paragraph == 1 and phrase.gap is not None:
                    rows[phrase.gap] = answer
            yield rows
