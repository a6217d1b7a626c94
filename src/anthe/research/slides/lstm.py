"""The slides' 24 LSTMs as classifiers of noun phrases."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from itertools import count, product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from anthe.gaps import Article
from anthe.research.records import Document, labels_of
from anthe.research.scores import accuracy
from anthe.research.slides.fitting import fit, load_weights, save_weights
from anthe.research.slides.network import Batch, Pooling, PoolingLstm
from anthe.research.slides.samples import Context, Sample, Token, View, samples_of
from anthe.research.slides.vocabulary import PADDING, Vocabulary
from anthe.research.vectors import Vectors

_BATCH = 64
_PREDICTION_BATCH = 256
_LEARNING_RATE = 6e-3


class Initialization(StrEnum):
    RANDOM = "random"
    WORD2VEC = "word2vec"
    GLOVE = "glove"


class Configuration(NamedTuple):
    context: Context
    pooling: Pooling
    initialization: Initialization
    tags: bool

    @property
    def name(self) -> str:
        return f"lstm-{self.context}-{self.pooling}-{self.initialization}" + "-tags" * self.tags

    @property
    def printed_view(self) -> View:
        """The traces that would explain the slides' gains from tags and from extended context."""
        return View(tag=self.tags, slot=self.context is Context.EXTENDED, capital=True)


CONFIGURATIONS = {
    configuration.name: configuration
    for configuration in map(
        Configuration._make, product(Context, Pooling, Initialization, (False, True))
    )
}
BEST = Configuration(Context.EXTENDED, Pooling.ATTENTION, Initialization.GLOVE, tags=True)
BEST_LOCAL = BEST._replace(context=Context.LOCAL)


class Size(NamedTuple):
    samples: int
    width: int  # of a word's embedding
    hidden: int
    epochs: int  # at most


class _Encoded:
    """Samples as numbers. Equal tokens share a row of one table, so each is looked up once."""

    def __init__(self, samples: Iterable[Sample], vocabulary: Vocabulary, with_tags: bool) -> None:
        rows: defaultdict[Token, int] = defaultdict(count().__next__)
        codes: list[int] = []
        sizes = []
        for sample in samples:
            codes += map(rows.__getitem__, sample.tokens)
            sizes.append((len(sample.tokens), sample.local))
        table = [
            (vocabulary.word_id(w), vocabulary.tag_id(t) if with_tags else PADDING, w[:1].isupper())
            for w, t in rows
        ]
        self._table, self._codes = np.array(table, np.int64), np.array(codes, np.int32)
        self.lengths, self._local = np.array(sizes, np.int64).reshape(-1, 2).T
        self._starts = np.cumsum(self.lengths) - self.lengths

    def batch(self, rows: NDArray[np.int64]) -> Batch:
        lengths, places = self.lengths[rows, None], np.arange(self.lengths[rows].max())
        codes = self._codes[self._starts[rows, None] + np.minimum(places, lengths - 1)]
        local = places >= lengths - self._local[rows, None]
        fields = (*np.moveaxis(self._table[codes], -1, 0), local, places < lengths)
        return Batch(*map(torch.from_numpy, fields))

    def shuffled(self, random: np.random.Generator) -> list[NDArray[np.int64]]:
        """Batches of like lengths, roughly: length tells of the label, so each needs a mix."""
        order = np.argsort(self.lengths + random.uniform(0, 12, len(self.lengths)))
        batches = np.array_split(order, max(len(order) // _BATCH, 1))
        return [batches[number] for number in random.permutation(len(batches))]


@dataclass
class LstmClassifier:
    configuration: Configuration
    view: View
    vocabulary: Vocabulary
    network: PoolingLstm

    @classmethod
    def train(
        cls,
        configuration: Configuration,
        view: View,
        size: Size,
        *,
        training: Sequence[Document],
        development: Sequence[Document],
        vectors: Vectors | None,
        seed: int,
    ) -> "LstmClassifier":
        torch.manual_seed(seed)
        random, vocabulary = np.random.default_rng(seed), Vocabulary.of(training, vectors)
        embeddings = vocabulary.embeddings(vectors, size.width)
        network = PoolingLstm(embeddings, len(vocabulary.tags), size.hidden, configuration.pooling)
        model = cls(configuration, view, vocabulary, network)
        samples, labels = model._encode(training), torch.from_numpy(labels_of(training))
        held_out, answers = model._encode(development), labels_of(development)

        def losses() -> Iterator[torch.Tensor]:
            for rows in samples.shuffled(random):
                yield torch.nn.functional.cross_entropy(network(samples.batch(rows)), labels[rows])

        def score() -> float:
            return accuracy(model._probabilities(held_out).argmax(axis=1), answers).value

        steps = max(len(labels) // _BATCH, 1)
        fit(network, losses, score, epochs=size.epochs, steps=steps, learning_rate=_LEARNING_RATE)
        return model

    def __call__(self, documents: Sequence[Document]) -> NDArray[np.float32]:
        return self._probabilities(self._encode(documents))

    @torch.inference_mode()
    def attention(self, sample: Sample) -> list[float]:
        """The weight of each token."""
        batch = _Encoded([sample], self.vocabulary, self.configuration.tags).batch(np.arange(1))
        return self.network.weights(self.network.states(batch), batch.present)[0].tolist()

    def save(self, folder: Path) -> None:
        stored = {
            "configuration": self.configuration.name,
            "view": self.view._asdict(),
            "vocabulary": asdict(self.vocabulary),
        }
        (folder / "model.json").write_text(json.dumps(stored))
        save_weights(self.network, folder)

    @classmethod
    def load(cls, folder: Path) -> "LstmClassifier":
        stored, weights = json.loads((folder / "model.json").read_bytes()), load_weights(folder)
        configuration = CONFIGURATIONS[stored["configuration"]]
        vocabulary = Vocabulary(**stored["vocabulary"])
        hidden = weights["lstm.weight_hh_l0"].shape[1]
        network = PoolingLstm(
            weights["words.weight"], len(vocabulary.tags), hidden, configuration.pooling
        )
        network.load_state_dict(weights)
        return cls(configuration, View(**stored["view"]), vocabulary, network.eval())

    def _encode(self, documents: Sequence[Document]) -> _Encoded:
        samples = samples_of(documents, self.configuration.context, self.view)
        return _Encoded(samples, self.vocabulary, self.configuration.tags)

    @torch.inference_mode()
    def _probabilities(self, samples: _Encoded) -> NDArray[np.float32]:
        order = np.argsort(samples.lengths)
        probabilities = np.empty((len(order), len(Article)), np.float32)
        for start in range(0, len(order), _PREDICTION_BATCH):
            rows = order[start : start + _PREDICTION_BATCH]
            probabilities[rows] = self.network(samples.batch(rows)).softmax(dim=1).numpy()
        return probabilities
