"""Raw documents, their fixed split, and the removal of text that occurs on both sides of it."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from anthe.research.tokens import tokenize
from anthe.training.corpus import corpus_files, read_documents, read_paragraphs

_PARAGRAPHS_IN_A_PART = 20  # a plain text file marks no documents, so its parts serve
_LONGEST_EXCERPT = 2_000  # words parsed of any one document, so that no book crowds out the rest
_SHARED_RUN = 12  # tokens that two paragraphs must share to count as the same text


class Text(NamedTuple):
    name: str
    paragraphs: tuple[str, ...]

    @property
    def words(self) -> int:
        return sum(paragraph.count(" ") + 1 for paragraph in self.paragraphs)

    def opening(self, words: int) -> "Text":
        """The leading paragraphs that together reach `words`."""
        kept = []
        for paragraph in self.paragraphs:
            kept.append(paragraph)
            if (words := words - paragraph.count(" ") - 1) <= 0:
                break
        return Text(self.name, tuple(kept))


def bucket(name: str, buckets: int) -> int:
    """A number below `buckets` that a document keeps on every machine and in every run."""
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:6]) % buckets


def _documents(path: Path) -> Iterator[Sequence[str]]:
    if path.suffix == ".txt":
        paragraphs = read_paragraphs(path)
        for start in range(0, len(paragraphs), _PARAGRAPHS_IN_A_PART):
            yield paragraphs[start : start + _PARAGRAPHS_IN_A_PART]
    else:
        yield from read_documents(path)


def read_corpus(folder: Path, documents_a_source: int | None = None) -> list[Text]:
    """The documents, ordered so that any leading part draws equally many words from each file."""
    placed = []
    for source, path in corpus_files(folder).items():
        documents = enumerate(islice(_documents(path), documents_a_source))
        texts = [Text(f"{source}/{number}", tuple(found)) for number, found in documents if found]
        words = 0
        for text in sorted(texts, key=lambda text: bucket(text.name, 1_000_003)):
            placed.append((words, text))
            words += min(text.words, _LONGEST_EXCERPT)
    return [text for _, text in sorted(placed)]


def excerpts(texts: Iterable[Text], words: int) -> list[Text]:
    """The openings of the leading documents, `words` in all."""
    taken = []
    for text in texts:
        if words <= 0:
            break
        taken.append(text.opening(min(_LONGEST_EXCERPT, words)))
        words -= taken[-1].words
    return taken


def _runs(tokens: Sequence[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(tokens[start:] for start in range(_SHARED_RUN)), strict=False)


class Overlap:
    """Tells whether a paragraph repeats a run of tokens from some protected texts."""

    def __init__(self) -> None:
        self._runs: set[tuple[str, ...]] = set()

    def protect(self, texts: Iterable[Text]) -> None:
        for text in texts:
            self._runs.update(_runs(tokenize(" ".join(text.paragraphs))))

    def repeats(self, tokens: Sequence[str]) -> bool:
        return not self._runs.isdisjoint(_runs(tokens))

    def remove_from(self, text: Text) -> Text:
        return Text(text.name, tuple(p for p in text.paragraphs if not self.repeats(tokenize(p))))
