"""Our own LSTM, which is not in the slides: it reads both ways, and so past the head noun.

It sees no article at all. It first learns the article before each word of plain text, which needs
no parser, and then the phrases, now with their tags, capitals and edges.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from anthe.gaps import Article
from anthe.research.records import Document, labels_of
from anthe.research.scores import accuracy
from anthe.research.slides.fitting import fit, load_weights, save_weights
from anthe.research.slides.vocabulary import UNKNOWN, Vocabulary
from anthe.research.tokens import INDEFINITE, SENTENCE_END, TokenCorpus
from anthe.research.vectors import Vectors

_STRIDE = 40  # the words that a window answers for
_MARGIN = 10  # words of context on each side of them
_BATCH = 32
_RECENT = 200  # a word counts as mentioned for this many more
_NO_LABEL = -100
_WORD, _TAG, _MARKS = range(3)  # the columns of a text
_MENTIONED, _CAPITAL, _SLOT, _HEAD = 1, 2, 4, 8  # the bits of its marks

Ids = NDArray[np.int64]


class TwoWaySize(NamedTuple):
    plain_words: int
    width: int
    epochs: int  # on the phrases, at most


class TwoWayLstm(nn.Module):
    def __init__(self, embeddings: Tensor, tags: int) -> None:
        super().__init__()
        words, width = embeddings.shape
        self.words = nn.Embedding(words, width, _weight=embeddings)
        # These start at zero, so that tags and marks do not upset what plain text has taught.
        self.tags = nn.Embedding(tags, width, _weight=torch.zeros(tags, width))
        self.marks = nn.Linear(4, width, bias=False)
        nn.init.zeros_(self.marks.weight)
        self.lstm = nn.LSTM(width, width, batch_first=True, bidirectional=True)
        self.output = nn.Sequential(
            nn.Linear(2 * width, width), nn.ReLU(), nn.Linear(width, len(Article))
        )

    def forward(self, windows: Tensor) -> Tensor:
        """From (windows, words, 3 columns) to the logits before each word, (windows, words, 3)."""
        bits = windows[..., _MARKS, None] & torch.tensor([_MENTIONED, _CAPITAL, _SLOT, _HEAD])
        inputs = self.words(windows[..., _WORD]) + self.tags(windows[..., _TAG])
        logits: Tensor = self.output(self.lstm(inputs + self.marks((bits > 0).float()))[0])
        return logits


def _mentioned(words: Ids) -> Ids:
    order = np.argsort(words, kind="stable")
    again = (np.diff(words[order]) == 0) & (np.diff(order) <= _RECENT)
    marks = np.zeros_like(words)
    marks[order[1:][again]] = _MENTIONED
    return np.where(words == UNKNOWN, 0, marks)


def _plain_windows(corpus: TokenCorpus, vocabulary: Vocabulary, words: int) -> tuple[Ids, Ids]:
    """The corpus's opening without its articles, and the article that stood before each word."""
    kinds = {"the": Article.THE, INDEFINITE: Article.A}
    ids = corpus.ids[:words]
    articles = np.array([kinds.get(word, Article.NONE) for word in corpus.words])[ids]
    kept = np.flatnonzero(articles == Article.NONE)[1:]
    kept = kept[: len(kept) - len(kept) % _STRIDE]
    text = np.zeros((len(kept), 3), np.int64)
    text[:, _WORD] = np.array([vocabulary.word_id(word) for word in corpus.words])[ids[kept]]
    text[:, _MARKS] = _mentioned(text[:, _WORD])
    return text.reshape(-1, _STRIDE, 3), articles[kept - 1].reshape(-1, _STRIDE)


class Windows(NamedTuple):
    inputs: Ids  # (windows, words, 3 columns)
    places: Ids  # of each phrase's slot, counted through all windows; -1 if another has the slot


def phrase_windows(documents: Sequence[Document], vocabulary: Vocabulary) -> Windows:
    """Of two phrases that start together, the inner takes the article."""
    length, word_id = _STRIDE + 2 * _MARGIN, cache(vocabulary.word_id)
    windows: list[Ids] = []
    places = []
    for document in documents:
        rows: list[list[int]] = []
        for sentence in document.sentences:
            first = len(rows)
            for word, tag in [*zip(sentence.words, sentence.tags, strict=True), (SENTENCE_END, "")]:
                rows.append([word_id(word), vocabulary.tag_id(tag), _CAPITAL * word[0].isupper()])
            for phrase in sentence.phrases:
                window, offset = divmod(first + phrase.slot, _STRIDE)
                place = (len(windows) + window) * length + _MARGIN + offset
                places.append(-1 if rows[first + phrase.slot][_MARKS] & _SLOT else place)
                rows[first + phrase.slot][_MARKS] |= _SLOT
                rows[first + sentence.noun(phrase)][_MARKS] |= _HEAD
        text = np.array(rows, np.int64).reshape(-1, 3)
        text[:, _MARKS] |= _mentioned(text[:, _WORD])
        padded = np.pad(text, ((_MARGIN, length), (0, 0)))
        windows += (padded[start : start + length] for start in range(0, len(text), _STRIDE))
    return Windows(np.array(windows, np.int64).reshape(-1, length, 3), np.array(places, np.int64))


@dataclass
class TwoWayClassifier:
    vocabulary: Vocabulary
    network: TwoWayLstm

    @classmethod
    def train(
        cls,
        size: TwoWaySize,
        *,
        plain: TokenCorpus,
        training: Sequence[Document],
        development: Sequence[Document],
        vectors: Vectors,
        seed: int,
    ) -> "TwoWayClassifier":
        torch.manual_seed(seed)
        vocabulary = Vocabulary.of(training, vectors)
        network = TwoWayLstm(vocabulary.embeddings(vectors, size.width), len(vocabulary.tags))
        model = cls(vocabulary, network)
        inputs, labels = _plain_windows(plain, vocabulary, size.plain_words)
        model._fit(inputs, labels, development, epochs=1, learning_rate=4e-3)
        inputs, places = phrase_windows(training, vocabulary)
        labels = np.full(inputs.shape[:2], _NO_LABEL)
        labels.flat[places[places >= 0]] = labels_of(training)[places >= 0]
        model._fit(inputs, labels, development, epochs=size.epochs, learning_rate=1.5e-3)
        return model

    @torch.inference_mode()
    def __call__(self, documents: Sequence[Document]) -> NDArray[np.float32]:
        inputs, places = phrase_windows(documents, self.vocabulary)
        batches = torch.split(torch.from_numpy(inputs), _BATCH)
        logits = torch.cat([self.network(batch) for batch in batches])
        probabilities = logits.flatten(end_dim=1)[places].softmax(dim=1).numpy()
        probabilities[places < 0] = np.eye(len(Article))[Article.NONE]
        return probabilities

    def save(self, folder: Path) -> None:
        (folder / "model.json").write_text(json.dumps(asdict(self.vocabulary)))
        save_weights(self.network, folder)

    @classmethod
    def load(cls, folder: Path) -> "TwoWayClassifier":
        vocabulary = Vocabulary(**json.loads((folder / "model.json").read_bytes()))
        weights = load_weights(folder)
        network = TwoWayLstm(weights["words.weight"], len(vocabulary.tags))
        network.load_state_dict(weights)
        return cls(vocabulary, network.eval())

    def _fit(
        self,
        inputs: Ids,
        labels: Ids,
        development: Sequence[Document],
        *,
        epochs: int,
        learning_rate: float,
    ) -> None:
        def losses() -> Iterator[Tensor]:
            for rows in torch.split(torch.randperm(len(inputs)), _BATCH):
                logits = self.network(torch.from_numpy(inputs)[rows]).flatten(end_dim=1)
                wanted = torch.from_numpy(labels)[rows].flatten()
                yield nn.functional.cross_entropy(logits, wanted, ignore_index=_NO_LABEL)

        def score() -> float:
            return accuracy(self(development).argmax(axis=1), labels_of(development)).value

        steps = len(inputs) // _BATCH + 1
        fit(self.network, losses, score, epochs=epochs, steps=steps, learning_rate=learning_rate)
