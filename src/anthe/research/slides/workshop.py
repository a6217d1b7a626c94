"""Trains the systems on one corpus. Every model is a cached stage."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import torch

from anthe.research.corpus import bucket
from anthe.research.datasets import CorpusData
from anthe.research.records import Document, first_phrases
from anthe.research.slides.de_felice import DeFeliceClassifier
from anthe.research.slides.glove import train_glove
from anthe.research.slides.lstm import CONFIGURATIONS, Initialization, LstmClassifier, Size
from anthe.research.slides.samples import View
from anthe.research.slides.two_way import TwoWayClassifier, TwoWaySize
from anthe.research.thesis.countability import decide
from anthe.research.thesis.knowledge import learnt_from
from anthe.research.vectors import Vectors, read_vectors

DE_FELICE = "de-felice"
TWO_WAY = "lstm-two-way"
SYSTEMS = (DE_FELICE, TWO_WAY, *CONFIGURATIONS)

Classifier = DeFeliceClassifier | LstmClassifier | TwoWayClassifier


class Effort(NamedTuple):
    grid: Size
    full: Size
    two_way: TwoWaySize
    development_phrases: int
    glove_epochs: int


FULL = Effort(
    grid=Size(samples=10_000, width=32, hidden=32, epochs=2),
    full=Size(samples=223_000, width=48, hidden=64, epochs=2),
    two_way=TwoWaySize(plain_words=10_000_000, width=96, epochs=2),
    development_phrases=3_000,
    glove_epochs=15,
)
QUICK = Effort(
    grid=Size(samples=1_000, width=8, hidden=8, epochs=1),
    full=Size(samples=4_000, width=16, hidden=16, epochs=2),
    two_way=TwoWaySize(plain_words=100_000, width=32, epochs=2),
    development_phrases=200,
    glove_epochs=3,
)


class Run(NamedTuple):
    system: str
    view: View
    in_grid: bool = False  # small, where the others have the slides' scale


def load_classifier(system: str, folder: Path) -> Classifier:
    if system == DE_FELICE:
        return DeFeliceClassifier.load(folder)
    return TwoWayClassifier.load(folder) if system == TWO_WAY else LstmClassifier.load(folder)


class Workshop:
    """`glove` is a file of published vectors, to use instead of training some."""

    def __init__(
        self,
        data: CorpusData,
        held_out: Callable[[], Sequence[Document]],
        *,
        glove: Path | None = None,
        seed: int = 0,
    ) -> None:
        torch.set_num_threads(1)  # these networks are too small to gain from more
        self.data, self.seed = data, seed
        self.effort = QUICK if data.quick else FULL
        self._held_out, self._glove_file = held_out, glove
        self._glove_stage = f"glove-{glove.name}-{glove.stat().st_size}" if glove else "glove"

    def stage(self, run: Run) -> str:
        """A name that changes with whatever changes the model."""
        size = self.effort.two_way if run.system == TWO_WAY else self.size(run)
        shown = "+".join(field for field, on in run.view._asdict().items() if on) or "no_articles"
        settings = "-".join(map(str, (shown, *size, self.seed)))
        return f"slides/{self._glove_stage}/{run.system}/{settings}"

    def size(self, run: Run) -> Size:
        return self.effort.grid if run.in_grid else self.effort.full

    def training(self, run: Run) -> list[Document]:
        return first_phrases(self.data.train, self.size(run).samples)

    def model_folder(self, run: Run) -> Path:
        return self.data.stages.folder(self.stage(run), lambda f: self._fit(run).save(f))

    def classifier(self, run: Run) -> Classifier:
        """The grid's many models are not kept."""
        if run.in_grid:
            return self._fit(run)
        return load_classifier(run.system, self.model_folder(run))

    @cached_property
    def development(self) -> list[Document]:
        """The held-out phrases that decide when training stops."""
        mixed = sorted(self._held_out(), key=lambda document: bucket(document.name, 999_983))
        return first_phrases(mixed, self.effort.development_phrases)

    @cached_property
    def glove(self) -> Vectors:
        def build(folder: Path) -> None:
            if self._glove_file:
                read_vectors(self._glove_file).save(folder)
            else:
                train_glove(self.data.background, epochs=self.effort.glove_epochs).save(folder)

        return Vectors.load(self.data.stages.folder(self._glove_stage, build))

    @cached_property
    def _noun_types(self) -> dict[str, str]:
        """Count or mass, whatever the context: the default rules of the thesis's decision lists."""
        lists = learnt_from(self.data).decision_lists
        return {noun: decide(rules, ()) for noun, rules in lists.items()}

    def _vectors(self, initialization: Initialization) -> Vectors | None:
        if initialization is Initialization.RANDOM:
            return None
        return self.glove if initialization is Initialization.GLOVE else self.data.word2vec

    def _fit(self, run: Run) -> Classifier:
        training = self.training(run)
        if run.system == DE_FELICE:
            return DeFeliceClassifier.train(run.view, training, self._noun_types)
        if run.system == TWO_WAY:
            return TwoWayClassifier.train(
                self.effort.two_way,
                plain=self.data.background,
                training=training,
                development=self.development,
                vectors=self.data.word2vec,
                seed=self.seed,
            )
        configuration = CONFIGURATIONS[run.system]
        return LstmClassifier.train(
            configuration,
            run.view,
            self.size(run),
            training=training,
            development=self.development,
            vectors=self._vectors(configuration.initialization),
            seed=self.seed,
        )
