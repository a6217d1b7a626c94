"""Text as the language model and the word vectors read it."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

NUMBER = "<number>"
INDEFINITE = "a/an"
SENTENCE_END = "</s>"

_NUMBER = r"\d+(?:[.,:/]\d+)*"
_TOKEN = re.compile(rf"{_NUMBER}\b|\w+(?=n't)|n't|\w+|'(?:s|re|ve|ll|d|m)\b|--|\S")
_WHOLE_NUMBER = re.compile(_NUMBER)
_PLAIN_MARKS = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "—": "--", "–": "--"})


def is_number(word: str) -> bool:
    return _WHOLE_NUMBER.fullmatch(word) is not None


def tokenize(text: str) -> list[str]:
    """Lower-case tokens. Hyphens and clitics split. All numbers are one token, as are a and an."""
    plain = text if text.isascii() else text.translate(_PLAIN_MARKS)
    return [
        INDEFINITE
        if token in {"a", "an"}
        else NUMBER
        if token[0].isdigit() and is_number(token)
        else token
        for token in _TOKEN.findall(plain.lower())
    ]


def write_words(path: Path, words: Iterable[str]) -> None:
    path.write_text("\n".join(words), encoding="utf-8", newline="\n")


def read_words(path: Path) -> list[str]:
    return path.read_bytes().decode().split("\n")


@dataclass(frozen=True)
class TokenCorpus:
    """Tokenized sentences as one array. Word 0 is `SENTENCE_END`, which closes each sentence."""

    words: list[str]
    ids: NDArray[np.int32]

    @classmethod
    def of(cls, sentences: Iterable[Sequence[str]]) -> "TokenCorpus":
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        end, ids = numbers[SENTENCE_END], array("i")
        for sentence in sentences:
            ids.extend(map(numbers.__getitem__, sentence))
            ids.append(end)
        return cls(list(numbers), np.array(ids, dtype=np.int32))

    def __iter__(self) -> Iterator[list[str]]:
        words, start = np.array(self.words, dtype=object), 0
        for end in np.flatnonzero(self.ids == 0).tolist():
            yield words[self.ids[start:end]].tolist()
            start = end + 1

    def save(self, folder: Path) -> None:
        write_words(folder / "words.txt", self.words)
        np.save(folder / "ids.npy", self.ids)

    @classmethod
    def load(cls, folder: Path) -> "TokenCorpus":
        return cls(read_words(folder / "words.txt"), np.load(folder / "ids.npy"))
