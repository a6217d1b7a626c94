"""Word vectors: trained by word2vec, or read from a word2vec or GloVe file."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from anthe.errors import AntheError
from anthe.research.tokens import TokenCorpus, read_words, tokenize, write_words

DIMENSIONS = 300
_MOST_WORDS = 500_000  # published files list the frequent words first


class Vectors:
    def __init__(self, words: Sequence[str], matrix: NDArray[np.float32]) -> None:
        self.words = words
        self.matrix = matrix
        self._rows = {word: row for row, word in enumerate(words)}

    def row(self, word: str) -> int | None:
        """The row of a word in lower case, else as written, else of its last part."""
        forms = (word.lower(), word, *tokenize(word)[-1:])
        return next((self._rows[form] for form in forms if form in self._rows), None)

    def save(self, folder: Path) -> None:
        write_words(folder / "words.txt", self.words)
        np.save(folder / "matrix.npy", self.matrix.astype(np.float16))

    @classmethod
    def load(cls, folder: Path) -> "Vectors":
        matrix = np.load(folder / "matrix.npy").astype(np.float32)
        return cls(read_words(folder / "words.txt"), matrix)


def train_word2vec(corpus: TokenCorpus, *, seed: int = 0) -> Vectors:
    """Skip-gram with negative sampling. One thread, so that a seed gives one result."""
    from gensim.models import Word2Vec

    model = Word2Vec(
        vector_size=DIMENSIONS, sg=1, window=3, sample=1e-4, alpha=0.05, seed=seed, workers=1
    )
    counts = np.bincount(corpus.ids).tolist()
    model.build_vocab_from_freq(dict(zip(corpus.words[1:], counts[1:], strict=True)))
    if not len(model.wv):
        raise AntheError("the corpus is too small to learn word vectors from")
    model.train(corpus, total_words=sum(counts[1:]), epochs=2)
    return Vectors(model.wv.index_to_key, model.wv.vectors)


def read_vectors(path: Path) -> Vectors:
    """Read word2vec's binary (.bin) or text format, or GloVe's text. Each may be gzipped."""
    from gensim.models import KeyedVectors
    from gensim.utils import open as open_compressed

    try:
        with open_compressed(str(path), "rb") as file:
            has_header = len(file.readline().split()) == 2
        vectors = KeyedVectors.load_word2vec_format(
            str(path), binary=".bin" in path.suffixes, no_header=not has_header, limit=_MOST_WORDS
        )
    except (ValueError, EOFError, IndexError, TypeError) as error:
        raise AntheError(f"{path}: not a word2vec or GloVe file ({error})") from error
    return Vectors([word for word in vectors.index_to_key if word], vectors.vectors)
