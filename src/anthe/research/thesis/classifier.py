"""A fitted model with the features that it reads."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from anthe.research.records import Document
from anthe.research.thesis.encoding import Design, Matrix, Table
from anthe.research.thesis.knowledge import Knowledge
from anthe.research.thesis.logistic import Regression, Scheme
from anthe.research.thesis.systems import BOOSTING, System

_FEATURES = "features.json"


class Model(Protocol):
    def probabilities(self, design: Design) -> Matrix: ...

    def save(self, folder: Path) -> None: ...


class Encoder:
    """Turns tables into the matrices of one model."""

    def __init__(self, features: Sequence[str], sets: Sequence[str], knowledge: Knowledge) -> None:
        self.features, self.sets, self.knowledge = features, sets, knowledge
        self._columns = {feature: column for column, feature in enumerate(features)}

    def design(self, table: Table) -> Design:
        vectors = self.knowledge.embeddings.matrix if "Emb" in self.sets else None
        return table.design(self._columns, vectors)

    def table(self, documents: Sequence[Document]) -> Table:
        return Table.of(documents, self.knowledge, self.sets)


class Classifier:
    def __init__(self, encoder: Encoder, model: Model) -> None:
        self.encoder, self.model = encoder, model

    def probabilities(self, table: Table) -> Matrix:
        return self.model.probabilities(self.encoder.design(table))

    def __call__(self, documents: Sequence[Document]) -> Matrix:
        return self.probabilities(self.encoder.table(documents))

    def save(self, folder: Path) -> None:
        (folder / _FEATURES).write_text(json.dumps(self.encoder.features))
        self.model.save(folder)

    @classmethod
    def load(cls, folder: Path, system: System, knowledge: Knowledge) -> "Classifier":
        encoder = Encoder(json.loads((folder / _FEATURES).read_bytes()), system.sets, knowledge)
        if system.learner == BOOSTING:
            from anthe.research.thesis.boosting import Trees

            return cls(encoder, Trees.load(folder))
        return cls(encoder, Regression.load(folder, Scheme(system.learner)))


class Average:
    """The mean of several classifiers that read the same feature sets."""

    def __init__(self, members: Sequence[Classifier]) -> None:
        self.members = members

    def probabilities(self, table: Table) -> Matrix:
        mean: Matrix = np.mean([member.probabilities(table) for member in self.members], axis=0)
        return mean

    def __call__(self, documents: Sequence[Document]) -> Matrix:
        return self.probabilities(self.members[0].encoder.table(documents))


def load_classifier(
    system: System, locate: Callable[[System], Path], knowledge: Knowledge
) -> Classifier | Average:
    """`locate` gives the folder of each of the system's members."""
    members = [Classifier.load(locate(member), member, knowledge) for member in system.members]
    return Average(members) if len(members) > 1 else members[0]
