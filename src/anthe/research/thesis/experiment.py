"""One run of the thesis's experiments: each system's predictions on each set, cached."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from anthe.gaps import Article
from anthe.research.corpus import Text
from anthe.research.datasets import Datasets, texts_of
from anthe.research.records import Document, Labels, first_phrases, labels_of
from anthe.research.scores import Estimate, accuracy
from anthe.research.thesis.encoding import Table
from anthe.research.thesis.generation import gap_slots, generate
from anthe.research.thesis.restoring import Errors, articles_at_gaps, count_errors, stripped
from anthe.research.thesis.systems import ALL, BASELINE, LANGUAGE_MODEL, SYSTEMS, System
from anthe.research.thesis.workshop import Workshop
from anthe.training.corpus import read_paragraphs

CLASSIFIERS = {name: s for name, s in SYSTEMS.items() if s.learner != LANGUAGE_MODEL}

_PASSAGE = "cases/human-test-passage.txt"


class Experiment:
    """A set is `train`, `held-out`, `test`, `passage` or one of the data's `test_sets`."""

    def __init__(self, data: Datasets, workshop: Workshop | None = None) -> None:
        self.data = data
        self.workshop = workshop or Workshop(
            data, "main", lambda: data.train, lambda: data.held_out
        )
        self.table, self.labels = cache(self._table), cache(self._labels)

    @cached_property
    def passage(self) -> Text:
        return Text("passage", tuple(read_paragraphs(self.data.data / _PASSAGE)))

    @cached_property
    def best(self) -> str:
        """The classifier with the best held-out accuracy."""
        return max(CLASSIFIERS, key=lambda name: self.accuracy(SYSTEMS[name], "held-out").value)

    def predicted(self, system: System, name: str) -> Labels:
        def predict() -> dict[str, Labels]:
            table = self._table_for(system, name)
            return {"labels": self.workshop.classifier(system).probabilities(table).argmax(axis=1)}

        if system.learner == BASELINE:
            return np.full_like(self.labels(name), Article.NONE)
        if name == "test":
            return np.concatenate([self.predicted(system, part) for part in self.data.gold_sets])
        stage = f"{self.workshop.prefix}/predictions/{system.key}/{name}"
        return self.data.stages.arrays(stage, predict)["labels"]

    def accuracy(self, system: System, name: str) -> Estimate:
        labels = self._table_for(system, name).labels if name == "train" else self.labels(name)
        return accuracy(self.predicted(system, name), labels)

    def errors(self, system: System, name: str) -> Errors:
        """The errors in restoring the raw text of `test` or of `passage`."""

        def count() -> Errors:
            texts = self._texts(name)
            return count_errors(texts, self._restore(system, name, stripped(texts)))

        stage = f"{self.workshop.prefix}/errors/{system.key}/{name}"
        return Errors(*self.data.stages.json(stage, count))

    def on_parses(self, *, with_articles: bool) -> "Experiment":
        """The same experiment, trained on some of the training text, parsed in one way."""
        data = self.data

        def training() -> Sequence[Document]:
            parsed = data.parse("train", data.texts["train"] or texts_of(data.train))
            documents = first_phrases(parsed, self.workshop.effort.trial_phrases)
            if with_articles:
                return list(data.parse("with-articles", texts_of(documents), with_articles=True))
            return documents

        name = "parsed-with-articles" if with_articles else "parsed-without-articles"
        other = Experiment(data, Workshop(data, name, training, lambda: data.held_out, sets=ALL))
        other.table = self.table
        return other

    def _texts(self, name: str) -> list[Text]:
        return [self.passage] if name == "passage" else texts_of(self.data.test)

    def _documents(self, name: str) -> Sequence[Document]:
        if name.startswith("raw-"):
            texts = stripped(self._texts(name.removeprefix("raw-")))
            return list(self.data.parse(f"stripped-{name}", texts))
        if name == "passage":
            return list(self.data.parse(name, [self.passage]))
        return self.data.test if name == "test" else self.data.test_sets[name]

    def _table(self, name: str) -> Table:
        if name == "held-out":
            return self.workshop.held_out
        return self.workshop.table(name, lambda: self._documents(name))

    def _table_for(self, system: System, name: str) -> Table:
        if name == "train":
            return self.workshop.training.sample(system.phrases, self.workshop.seed)
        return self.table(name)

    def _labels(self, name: str) -> Labels:
        if name == "train":
            return self.workshop.training.labels
        return labels_of(self.data.held_out if name == "held-out" else self._documents(name))

    def _restore(self, system: System, name: str, texts: Sequence[Text]) -> Sequence[int]:
        """An article for each gap of each paragraph."""
        if system.learner == LANGUAGE_MODEL:
            slots = [s for text in texts for p in text.paragraphs for s in gap_slots(p)]
            model = self.workshop.knowledge.language_model
            return list(generate(model, slots, self.workshop.restraint(system)).articles)
        raw = f"raw-{name}"
        return articles_at_gaps(self._documents(raw), self.predicted(system, raw))
