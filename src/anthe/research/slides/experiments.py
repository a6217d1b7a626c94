"""What each model answers on the test trees. Every set of answers is a cached stage."""

from functools import cached_property
from pathlib import Path

import numpy as np

from anthe.research.datasets import Datasets
from anthe.research.records import Document, Labels, first_phrases, labels_of
from anthe.research.scores import Estimate, accuracy
from anthe.research.slides.lstm import BEST, BEST_LOCAL, CONFIGURATIONS
from anthe.research.slides.samples import CLEAN, STRIPPED, View
from anthe.research.slides.two_way import TwoWayClassifier
from anthe.research.slides.workshop import DE_FELICE, TWO_WAY, Run, Workshop

WSJ = "WSJ"  # the slides' newspaper; the grid is tested on its opening alone
GOLD = "gold trees"  # the thesis's test set
DEVELOPMENT = "development"
_GRID_TEST_PHRASES = 6_000

AS_PRINTED = "as printed"
CONDITIONS = (AS_PRINTED, "clean", "no articles")
AT_SCALE = (DE_FELICE, BEST_LOCAL.name, BEST.name)
OURS = Run(TWO_WAY, STRIPPED)
ENGINES = (*(Run(system, CLEAN) for system in AT_SCALE), OURS)


def run_of(system: str, condition: str, *, in_grid: bool = False) -> Run:
    """De Felice's printed example shows the article's tag; the LSTMs' traces are inferred."""
    printed = View(tag=True) if system == DE_FELICE else CONFIGURATIONS[system].printed_view
    views = dict(zip(CONDITIONS, (printed, CLEAN, STRIPPED), strict=True))
    return Run(system, views[condition], in_grid)


class Experiments:
    """Published vectors in DATA/vectors, named word2vec* and glove*, replace trained ones."""

    def __init__(self, data: Path, out: Path, *, quick: bool = False) -> None:
        word2vec, glove = (
            min((data / "vectors").glob(f"{name}*"), default=None) for name in ("word2vec", "glove")
        )
        self.data = Datasets(data, out, quick=quick, word2vec=word2vec)
        self.workshop = Workshop(self.data, lambda: self.data.held_out, glove=glove)

    @cached_property
    def sets(self) -> dict[str, list[Document]]:
        trees = {name: self.data.test_sets[name] for name in (WSJ, "GUM")}
        return {DEVELOPMENT: self.workshop.development, GOLD: self.data.test, **trees}

    @cached_property
    def labels(self) -> dict[str, Labels]:
        return {name: labels_of(documents) for name, documents in self.sets.items()}

    @cached_property
    def grid_test(self) -> list[Document]:
        return first_phrases(self.sets[WSJ], _GRID_TEST_PHRASES)

    def answers(self, run: Run, part: str = WSJ) -> Labels:
        def predict() -> dict[str, Labels]:
            classify = self.workshop.classifier(run)
            sets = {WSJ: self.grid_test} if run.in_grid else self.sets
            return {name: classify(documents).argmax(axis=1) for name, documents in sets.items()}

        return self.data.stages.arrays(f"{self.workshop.stage(run)}-answers", predict)[part]

    def accuracy(self, run: Run, part: str = WSJ) -> Estimate:
        answers = self.answers(run, part)
        return accuracy(answers, self.labels[part][: len(answers)])

    def baseline(self, part: str = WSJ) -> Estimate:
        return accuracy(np.zeros_like(self.labels[part]), self.labels[part])

    def without_traces(self, run: Run) -> Estimate:
        """The accuracy of a model that was trained with traces, on samples that have none."""

        def predict() -> dict[str, Labels]:
            classify = self.workshop.classifier(run)
            if not isinstance(classify, TwoWayClassifier):
                classify.view = CLEAN
            return {WSJ: classify(self.sets[WSJ]).argmax(axis=1)}

        answers = self.data.stages.arrays(f"{self.workshop.stage(run)}-untraced", predict)
        return accuracy(answers[WSJ], self.labels[WSJ])
