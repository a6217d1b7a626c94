"""GloVe word vectors (Pennington, Socher and Manning 2014)."""

import warnings

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse

from anthe.research.tokens import TokenCorpus
from anthe.research.vectors import Vectors

_WINDOW = 10
_MOST_WORDS = 20_000
_FULL_WEIGHT_COUNT = 100.0  # x_max in equation 9
_WEIGHT_POWER = 0.75  # alpha in equation 9
_CELLS_A_STEP = 200_000
_LEARNING_RATE = 0.1


def train_glove(
    corpus: TokenCorpus, *, dimensions: int = 100, epochs: int = 15, seed: int = 0
) -> Vectors:
    """Vectors for the commonest words, those first."""
    frequencies = np.bincount(corpus.ids)
    common = 1 + np.argsort(-frequencies[1:], kind="stable")[:_MOST_WORDS]
    rows = np.full(len(frequencies), -1, np.int32)
    rows[common] = np.arange(len(common))
    counts = count_cooccurrences(rows[corpus.ids], np.cumsum(corpus.ids == 0), len(common))
    matrix = _factorize(counts, dimensions, epochs, np.random.default_rng(seed))
    return Vectors([corpus.words[word] for word in common], matrix)


def count_cooccurrences(
    ids: NDArray[np.int32], sentences: NDArray[np.int64], words: int
) -> sparse.csr_array:
    """The symmetric matrix X: two words d apart in a sentence add 1/d. An id of -1 adds nothing."""
    counts = sparse.csr_array((words, words), dtype=np.float32)
    for distance in range(1, _WINDOW + 1):
        left, right = ids[:-distance], ids[distance:]
        paired = (left >= 0) & (right >= 0) & (sentences[:-distance] == sentences[distance:])
        cells, times = np.unique(left[paired] * words + right[paired], return_counts=True)
        weights = (times / distance).astype(np.float32)
        counts += sparse.csr_array((weights, np.divmod(cells, words)), shape=counts.shape)
    return counts + counts.T


def _factorize(
    counts: sparse.csr_array, dimensions: int, epochs: int, random: np.random.Generator
) -> NDArray[np.float32]:
    """Minimise equation 8 with AdaGrad, and return the sum of the word and context vectors.

    Cells under 1 are left out: they are most of the matrix, and each weighs 3% of a full cell.
    """
    cells = counts.tocoo()
    kept = random.permutation(np.flatnonzero(cells.data >= 1))
    batches = [
        sparse.csr_array((cells.data[part], (cells.row[part], cells.col[part])), counts.shape)
        for part in np.array_split(kept, len(kept) // _CELLS_A_STEP + 1)
    ]
    # Two more columns hold the biases: (w, b, 1) . (c, 1, b') = w . c + b + b'.
    shape = (2, counts.shape[0], dimensions + 2)
    table = (random.random(shape, np.float32) - 0.5) / dimensions**0.5
    table[0, :, -1] = table[1, :, -2] = 1
    squares = np.full_like(table, 0.01)
    for _ in range(epochs):
        for batch in batches:
            gradient = _gradient(batch, *table)
            squares += gradient**2
            table -= _LEARNING_RATE * gradient / np.sqrt(squares)
    vectors: NDArray[np.float32] = table[:, :, :-2].sum(axis=0)
    return vectors


def _gradient(
    batch: sparse.csr_array, word: NDArray[np.float32], context: NDArray[np.float32]
) -> NDArray[np.float32]:
    rows, columns, logs = map(torch.from_numpy, (batch.indptr, batch.indices, np.log(batch.data)))
    with warnings.catch_warnings(action="ignore"):  # that sparse tensors are in beta
        log_counts = torch.sparse_csr_tensor(rows, columns, logs, batch.shape)
    misfit = torch.sparse.sampled_addmm(
        log_counts, torch.from_numpy(word), torch.from_numpy(context).T, beta=-1
    )
    weight = np.minimum(batch.data / _FULL_WEIGHT_COUNT, 1) ** _WEIGHT_POWER
    errors = sparse.csr_array(
        (weight * misfit.values().numpy(), batch.indices, batch.indptr), batch.shape
    )
    gradient = np.stack([errors @ context, errors.T @ word])
    gradient[0, :, -1] = gradient[1, :, -2] = 0  # the columns of ones stay
    return gradient
