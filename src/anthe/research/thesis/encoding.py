"""Features as matrices (§3.3): a column for each value, and one for each embedding dimension."""

import json
from array import array
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from anthe.research.records import Document, Labels, iter_phrases, labels_of
from anthe.research.thesis.features import extract, feature_names, name_of
from anthe.research.thesis.knowledge import Knowledge

Matrix = NDArray[np.float32]
Rows = NDArray[np.int64] | NDArray[np.bool_]


@dataclass(frozen=True)
class Design:
    """A row for each phrase: its features, then the embedding of its head.

    Phrases share heads, so the embeddings are kept once each. That makes a product with this
    matrix about ten times cheaper than with the one that it stands for.
    """

    features: sparse.csr_array
    heads: NDArray[np.int64]  # each phrase's row of `vectors`
    vectors: Matrix

    @property
    def width(self) -> int:
        return int(self.features.shape[1] + self.vectors.shape[1])

    def take(self, rows: Rows) -> "Design":
        used, heads = np.unique(self.heads[rows], return_inverse=True)
        return Design(self.features[rows], heads, self.vectors[used])

    def times(self, weights: Matrix) -> Matrix:
        """(phrases, width) @ (width, k)"""
        named, embedded = np.split(weights, [self.features.shape[1]])
        product: Matrix = self.features @ named + (self.vectors @ embedded).take(self.heads, axis=0)
        return product

    def transposed_times(self, values: Matrix) -> Matrix:
        """(width, phrases) @ (phrases, k)"""
        by_head = [np.bincount(self.heads, column, len(self.vectors)) for column in values.T]
        embedded = self.vectors.T @ np.array(by_head, dtype=np.float32).T
        return np.vstack([self.features.T @ values, embedded])

    def squared(self) -> "Design":
        return Design(self.features.power(2), self.heads, self.vectors**2)

    def spelt_out(self, dimensions: int) -> sparse.csr_array:
        """The plain matrix, with the embeddings' leading dimensions."""
        embedded = sparse.csr_array(self.vectors[:, :dimensions])[self.heads]
        return sparse.hstack([self.features, embedded], format="csr")


@dataclass(frozen=True)
class Table:
    """Every feature of some phrases. A model selects its columns by name."""

    names: Sequence[str]
    matrix: sparse.csr_array
    heads: NDArray[np.int64]  # rows of the embeddings, or -1
    labels: Labels

    @classmethod
    def of(
        cls, documents: Sequence[Document], knowledge: Knowledge, sets: Collection[str]
    ) -> "Table":
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        columns, values, ends = array("i"), array("f"), array("i", [0])
        for features in extract(documents, knowledge, sets):
            columns.extend(map(numbers.__getitem__, features))
            values.extend(features.values())
            ends.append(len(columns))
        matrix = sparse.csr_array((values, columns, ends), shape=(len(ends) - 1, len(numbers)))
        heads = [
            knowledge.embeddings.row(sentence.words[phrase.head]) if "Emb" in sets else None
            for sentence, phrase in iter_phrases(documents)
        ]
        rows = np.array([-1 if row is None else row for row in heads], dtype=np.int64)
        return cls(list(numbers), matrix, rows, labels_of(documents))

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, rows: Rows) -> "Table":
        return Table(self.names, self.matrix[rows], self.heads[rows], self.labels[rows])

    def sample(self, size: int | None, seed: int) -> "Table":
        """Random phrases. With one seed, a smaller sample is part of a larger."""
        if size is None or size >= len(self):
            return self
        return self.take(np.sort(np.random.default_rng(seed).permutation(len(self))[:size]))

    def frequent(self, sets: Collection[str], cutoff: int) -> list[int]:
        """The columns of these feature sets that occur more often than `cutoff`."""
        counts = np.bincount(self.matrix.indices, minlength=len(self.names))
        wanted = feature_names(sets)
        common = np.flatnonzero(counts > cutoff).tolist()
        return [column for column in common if name_of(self.names[column]) in wanted]

    def design(self, columns: Mapping[str, int], vectors: Matrix | None) -> Design:
        """The matrix with a model's `columns`. A head without a vector gets zeros."""
        targets = np.array([columns.get(name, -1) for name in self.names], dtype=np.int32)
        sources = np.flatnonzero(targets >= 0).astype(np.int32)
        ones = np.ones(len(sources), dtype=np.float32)
        selection = sparse.csr_array(
            (ones, (sources, targets[sources])), shape=(len(self.names), len(columns))
        )
        used, heads = np.unique(self.heads, return_inverse=True)
        if vectors is None:
            return Design(self.matrix @ selection, heads, np.zeros((len(used), 0), np.float32))
        return Design(self.matrix @ selection, heads, vectors[used] * (used >= 0)[:, None])

    def save(self, folder: Path) -> None:
        (folder / "names.json").write_text(json.dumps(self.names))
        sparse.save_npz(folder / "matrix.npz", self.matrix, compressed=False)
        np.savez(folder / "arrays.npz", heads=self.heads, labels=self.labels)

    @classmethod
    def load(cls, folder: Path) -> "Table":
        names = json.loads((folder / "names.json").read_bytes())
        with np.load(folder / "arrays.npz") as arrays:
            return cls(names, sparse.load_npz(folder / "matrix.npz"), **arrays)
