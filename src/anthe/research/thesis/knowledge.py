"""What the features Cnt, Emb and LM learn from text other than the training phrases."""

import json
from collections.abc import Callable, Collection
from functools import cached_property
from pathlib import Path

import numpy as np

from anthe.research.datasets import CorpusData
from anthe.research.thesis.countability import DecisionList, learn_decision_lists
from anthe.research.thesis.ngrams import LanguageModel, estimate
from anthe.research.vectors import Vectors

PARTS = {"Cnt": "countability", "Emb": "embeddings", "LM": "language-model"}
"""The folder that each of these feature sets needs, in the cache and in an engine."""

_LISTS = "lists.json"
_COMMON_WORDS = 20_000


class Knowledge:
    """Each part is read when it is first needed. `locate` gives the folder of one of `PARTS`."""

    def __init__(self, locate: Callable[[str], Path]) -> None:
        self.locate = locate

    @cached_property
    def decision_lists(self) -> dict[str, DecisionList]:
        lists: dict[str, DecisionList] = json.loads(
            (self.locate(PARTS["Cnt"]) / _LISTS).read_bytes()
        )
        return lists

    @cached_property
    def embeddings(self) -> Vectors:
        return Vectors.load(self.locate(PARTS["Emb"]))

    @cached_property
    def language_model(self) -> LanguageModel:
        return LanguageModel.load(self.locate(PARTS["LM"]))

    def read(self, sets: Collection[str]) -> None:
        """Read now what these feature sets need, so that a damaged file shows at once."""
        for name, part in zip(
            PARTS, ("decision_lists", "embeddings", "language_model"), strict=True
        ):
            if name in sets:
                getattr(self, part)


def learnt_from(data: CorpusData) -> Knowledge:
    """Knowledge whose parts are learnt on demand, as cached stages."""

    def learn_countability(folder: Path) -> None:
        parsed = data.parse("countability", data.texts["countability"], with_articles=True)
        (folder / _LISTS).write_text(json.dumps(learn_decision_lists(parsed)))

    builders: dict[str, Callable[[Path], None]] = {
        PARTS["Cnt"]: learn_countability,
        PARTS["Emb"]: lambda folder: principal_axes(data.word2vec).save(folder),
        PARTS["LM"]: lambda folder: estimate(data.background).save(folder),
    }
    return Knowledge(lambda part: data.stages.folder(f"thesis/{part}", builders[part]))


def principal_axes(vectors: Vectors) -> Vectors:
    """The vectors centred, and turned so that their dimensions vary less and less.

    A regression with an L2 penalty is indifferent to the turn, but converges sooner. Trees can
    then take the leading dimensions alone.
    """
    common = vectors.matrix[:_COMMON_WORDS]
    centre = common.mean(axis=0)
    _, axes = np.linalg.eigh((common - centre).T @ (common - centre))
    return Vectors(vectors.words, (vectors.matrix - centre) @ axes[:, ::-1])
