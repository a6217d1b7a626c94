"""Words and tags as numbers, and the embeddings that a network starts from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch

from anthe.research.records import Document
from anthe.research.slides.samples import ARTICLE_TAG
from anthe.research.tokens import INDEFINITE, SENTENCE_END, tokenize
from anthe.research.vectors import Vectors

PADDING, UNKNOWN = 0, 1
_RESERVED_WORDS = ("", "<unknown>", SENTENCE_END, "the", INDEFINITE)  # "" is also an empty slot
_RESERVED_TAGS = ("", "<unknown>", ARTICLE_TAG)
_PRETRAINED_WORDS = 20_000
_SPREAD = 0.4  # the standard deviation of a new embedding


def _forms(word: str) -> list[str]:
    """The word in lower case, then its last part as the word vectors spell it."""
    return [word.lower(), *tokenize(word)[-1:]]


@dataclass(frozen=True)
class Vocabulary:
    words: Sequence[str]
    tags: Sequence[str]

    @classmethod
    def of(cls, documents: Iterable[Document], vectors: Vectors | None) -> "Vocabulary":
        """The words that occur twice, so that the rest train `UNKNOWN`, and the vectors' own."""
        sentences = [sentence for document in documents for sentence in document.sentences]
        counts: Counter[str] = Counter()
        for word, count in Counter(word for s in sentences for word in s.words).items():
            counts[_forms(word)[-1]] += count
        repeated = (word for word, count in counts.items() if count > 1)
        pretrained = map(str.lower, vectors.words[:_PRETRAINED_WORDS] if vectors else ())
        tags = sorted({tag for sentence in sentences for tag in sentence.tags})
        return cls(
            list(dict.fromkeys([*_RESERVED_WORDS, *pretrained, *repeated])),
            list(dict.fromkeys([*_RESERVED_TAGS, *tags])),
        )

    def word_id(self, word: str) -> int:
        if (known := self._word_ids.get(word)) is not None:
            return known
        return next((self._word_ids[f] for f in _forms(word) if f in self._word_ids), UNKNOWN)

    def tag_id(self, tag: str) -> int:
        return self._tag_ids.get(tag, UNKNOWN)

    def embeddings(self, vectors: Vectors | None, width: int) -> torch.Tensor:
        """(words, width): the vectors' leading principal components; random where there is none."""
        table = torch.randn(len(self.words), width) * _SPREAD
        if vectors:
            rows = {n: row for n, w in enumerate(self.words) if (row := vectors.row(w)) is not None}
            known = torch.nn.functional.normalize(
                torch.from_numpy(vectors.matrix[np.fromiter(rows.values(), np.int64)])
            )
            known -= known.mean(dim=0)
            components = known @ torch.linalg.eigh(known.T @ known).eigenvectors[:, -width:]
            table[list(rows), : components.shape[1]] = components * _SPREAD / components.std()
        return table

    @cached_property
    def _word_ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def _tag_ids(self) -> dict[str, int]:
        return {tag: number for number, tag in enumerate(self.tags)}
