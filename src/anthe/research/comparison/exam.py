"""Gold trees as text without articles, and an engine's answers mapped back onto their phrases."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anthe.engines.protocol import Passage
from anthe.gaps import ARTICLES, Article, iter_gaps
from anthe.research.records import Document, Labels, detokenize, labels_of

_LONGEST_EXCERPT = 300  # words of any one document


def _opening(document: Document) -> Document:
    lengths = np.cumsum([len(paragraph.split()) for paragraph in document.paragraphs])
    kept = int(np.searchsorted(lengths, _LONGEST_EXCERPT)) + 1
    return Document(document.name, document.paragraphs[:kept], document.sentences[:kept])


def _count_words(documents: Sequence[Document]) -> int:
    return sum(len(text.split()) for document in documents for text in document.paragraphs)


def _passage(document: Document) -> tuple[Passage, list[int]]:
    """The text, and the number of the token that follows each of its gaps."""
    text = " ".join(detokenize(sentence.words, sentence.tags) for sentence in document.sentences)
    starts, end = [], 0
    for word in (word for sentence in document.sentences for word in sentence.words):
        starts.append(text.index(word, end))
        end = starts[-1] + len(word)
    return Passage(text), [bisect_right(starts, gap.word_start) - 1 for gap in iter_gaps(text)]


class Exam(NamedTuple):
    """The trees decide what the phrases are, so no engine's own parser has a say in its score."""

    documents: list[Document]

    @classmethod
    def of(cls, documents: Sequence[Document], words: int) -> "Exam":
        """The openings of the leading documents, about `words` in all."""
        taken = []
        for document in documents:
            if words > 0 and document.sentences:
                taken.append(_opening(document))
                words -= _count_words(taken[-1:])
        return cls(taken)

    @property
    def words(self) -> int:
        """With the articles."""
        return _count_words(self.documents)

    @property
    def passages(self) -> list[Passage]:
        return [_passage(document)[0] for document in self.documents]

    @property
    def labels(self) -> Labels:
        return labels_of(self.documents)

    @property
    def written(self) -> Labels:
        """The original's article before each token."""
        articles = [
            ARTICLES.get(sentence.articles.get(index, "").lower(), Article.NONE)
            for document in self.documents
            for sentence in document.sentences
            for index in range(len(sentence.words))
        ]
        return np.array(articles, np.int64)

    def chosen(self, probabilities: Sequence[NDArray[np.float32]]) -> Labels:
        """An engine's article before each token: none where it abstains."""
        parts = []
        for document, rows in zip(self.documents, probabilities, strict=True):
            articles = np.zeros(sum(len(s.words) for s in document.sentences), np.int64)
            np.maximum.at(articles, _passage(document)[1], np.nan_to_num(rows).argmax(axis=1))
            parts.append(articles)
        return np.concatenate(parts)

    def by_phrase(self, chosen: Labels) -> Labels:
        """Of two phrases that start together, the inner takes the article."""
        return np.fromiter(self._by_phrase(chosen.tolist()), np.int64)

    def _by_phrase(self, chosen: list[int]) -> Iterator[int]:
        first = 0
        for sentence in (s for document in self.documents for s in document.sentences):
            for phrase in sentence.phrases:
                places = (first + phrase.slot, first + phrase.start)
                place = next((place for place in places if chosen[place]), places[0])
                yield chosen[place]
                chosen[place] = Article.NONE
            first += len(sentence.words)
