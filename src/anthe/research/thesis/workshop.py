"""Tunes and fits the systems on one set of training phrases. Every step is a cached stage."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anthe.research.datasets import CorpusData
from anthe.research.records import Document
from anthe.research.thesis import boosting
from anthe.research.thesis.boosting import Examples, Parameters
from anthe.research.thesis.classifier import Average, Classifier, Encoder, Model, load_classifier
from anthe.research.thesis.encoding import Table
from anthe.research.thesis.generation import Restraint
from anthe.research.thesis.knowledge import learnt_from
from anthe.research.thesis.logistic import (
    C_VALUES,
    FOLDS,
    Problem,
    Scheme,
    cross_validate,
    fit_regression,
)
from anthe.research.thesis.printed import BOOSTING_PARAMETERS
from anthe.research.thesis.restraint import tune_restraint
from anthe.research.thesis.systems import BOOSTING, SYSTEMS, WITH_EXTRA, System

Documents = Callable[[], Sequence[Document]]


class Effort(NamedTuple):
    regression_sample: int  # phrases on which C is cross-validated
    boosting_sample: int  # phrases on which the grids are searched
    tuning_rounds: int
    trial_phrases: int  # on which the tuned parameters meet the thesis's
    most_rounds: int
    curve_sizes: tuple[int, ...]
    restraint_words: int  # held-out words on which the language model is tuned


FULL = Effort(20_000, 4_000, 150, 50_000, 400, (20_000, 50_000, 100_000, 200_000), 15_000)
QUICK = Effort(500, 200, 3, 1_000, 25, (1_000, 3_000), 500)


class Workshop:
    """`name` keeps its stages apart from those of other training data, or of another seed."""

    def __init__(
        self,
        data: CorpusData,
        name: str,
        training: Documents,
        held_out: Documents,
        *,
        sets: Sequence[str] = WITH_EXTRA,
        seed: int = 0,
    ) -> None:
        self.stages, self.effort = data.stages, QUICK if data.quick else FULL
        self.knowledge = learnt_from(data)
        self.prefix, self.sets, self.seed = f"thesis/{name}", sets, seed
        self._training, self._held_out = training, held_out

    @cached_property
    def training(self) -> Table:
        return self.table("train", self._training)

    @cached_property
    def held_out(self) -> Table:
        return self.table("held-out", self._held_out)

    def table(self, name: str, documents: Documents) -> Table:
        def build(folder: Path) -> None:
            Table.of(documents(), self.knowledge, self.sets).save(folder)

        return Table.load(self.stages.folder(f"{self.prefix}/features/{name}", build))

    def model_folder(self, system: System) -> Path:
        def build(folder: Path) -> None:
            parameters = self.boosting_parameters if system.learner == BOOSTING else None
            self._fit(system, parameters).save(folder)

        return self.stages.folder(f"{self.prefix}/models/{system.key}", build)

    def classifier(self, system: System) -> Classifier | Average:
        return load_classifier(system, self.model_folder, self.knowledge)

    def c_values(self, system: System) -> dict[str, float]:
        """The best C for each of a regression's problems; unless it is tuned, one for all."""
        problems = Scheme(system.learner).problems
        if system.variant == "unregularised":
            return {problem.name: math.inf for problem in problems}
        losses = np.array([self._losses(system, problem) for problem in problems])
        if system.variant != "tuned":
            losses[:] = losses.sum(axis=0)
        return {p.name: C_VALUES[best] for p, best in zip(problems, losses.argmin(1), strict=True)}

    @cached_property
    def tuned_parameters(self) -> Parameters:
        """What the staged search finds on its sample."""

        def search() -> Parameters:
            sample = self.training.sample(self.effort.boosting_sample, self.seed)
            design = self._encoder(SYSTEMS["boosting"], sample).design(sample)
            examples = Examples(design, sample.labels)
            return boosting.tune(examples, _folds(sample), self.effort.tuning_rounds, self.seed)

        parameters: Parameters = self.stages.json(f"{self.prefix}/tuning/boosting", search)
        return parameters

    @cached_property
    def boosting_parameters(self) -> Parameters:
        """A small sample favours small trees, so its choice must beat the thesis's on a larger."""

        def held_out_loss(parameters: Parameters) -> float:
            trial = SYSTEMS["boosting"]._replace(phrases=self.effort.trial_phrases)
            probabilities = self._fit(trial, parameters).probabilities(self.held_out)
            right = np.take_along_axis(probabilities, self.held_out.labels[:, None], axis=1)
            return -float(np.log(right).mean())

        candidates = [self.tuned_parameters, BOOSTING_PARAMETERS]
        stage = f"{self.prefix}/tuning/boosting-trial"
        losses = self.stages.json(stage, lambda: [held_out_loss(c) for c in candidates])
        return candidates[int(np.argmin(losses))]

    def restraint(self, system: System) -> Restraint:
        def search() -> Restraint:
            model = self.knowledge.language_model
            return tune_restraint(model, self._held_out(), self.effort.restraint_words)

        if system.variant != "tuned":
            return Restraint()
        return Restraint(*self.stages.json(f"{self.prefix}/tuning/language-model", search))

    def _encoder(self, system: System, table: Table) -> Encoder:
        columns = table.frequent(system.sets, system.cutoff)
        if system.learner == BOOSTING:
            columns = boosting.strongest_columns(table, columns)
        return Encoder([table.names[column] for column in columns], system.sets, self.knowledge)

    def _losses(self, system: System, problem: Problem) -> list[float]:
        def search() -> list[float]:
            sample = self.training.sample(self.effort.regression_sample, self.seed)
            design = self._encoder(system, sample).design(sample)
            return cross_validate(problem, design, sample.labels, _folds(sample))

        name = f"{problem.name}_{'-'.join(system.sets)}_{system.cutoff}"
        losses: list[float] = self.stages.json(f"{self.prefix}/tuning/{name}", search)
        return losses

    def _fit(self, system: System, parameters: Parameters | None) -> Classifier:
        table = self.training.sample(system.phrases, self.seed)
        encoder = self._encoder(system, table)
        training = Examples(encoder.design(table), table.labels)
        model: Model
        if parameters:
            held_out = Examples(encoder.design(self.held_out), self.held_out.labels)
            rounds = self.effort.most_rounds
            model = boosting.fit_trees(training, held_out, parameters, rounds, self.seed)
        else:
            model = fit_regression(Scheme(system.learner), *training, self.c_values(system))
        return Classifier(encoder, model)


def _folds(table: Table) -> NDArray[np.int64]:
    """Five runs of neighbouring phrases, so that a document's phrases stay together."""
    return np.arange(len(table)) * FOLDS // len(table)
