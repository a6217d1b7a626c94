"""The comparison with four translators (§4.4): Tables 4.8 to 4.12."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from anthe.research.scores import proportion
from anthe.research.thesis import printed
from anthe.research.thesis.classification import distribution, figure, section
from anthe.research.thesis.experiment import Experiment
from anthe.research.thesis.raw_text import ERROR_COLUMNS, error_rows
from anthe.research.thesis.systems import SYSTEMS

_ARTICLES = ["zero", "the", "a/an"]


def project(recalls: ArrayLike, counts: ArrayLike) -> float:
    """The accuracy of someone who gets each article right so often, on text with these counts."""
    return 100 * float(np.average(np.asarray(recalls), weights=np.asarray(counts)))


def table_4_8(experiment: Experiment) -> str:
    total = printed.PASSAGE_PHRASES
    rows = [
        [name, sum(errors), *errors, proportion(total - sum(errors), total), accuracy]
        for name, (*errors, accuracy) in printed.ANNOTATORS.items()
    ]
    errors = experiment.errors(SYSTEMS[experiment.best], "passage")
    right = proportion(max(total - errors.total, 0), total)
    rows.append([experiment.best, errors.total, *errors[1:4], right, figure(None)])
    note = f"The thesis's counts for its translators, and our best system, on {total} phrases."
    header = ["who", "errors", "swaps", "insertions", "deletions", "accuracy", "printed"]
    return section("Table 4.8: the translators", note, header, rows)


def table_4_9(experiment: Experiment) -> str:
    rows = [distribution(experiment.labels(name), name) for name in ("test", "passage")]
    note = "Percent of phrases [printed]. The passage's phrases are spaCy's."
    return section("Table 4.9: the passage's articles", note, ["set", "phrases", *_ARTICLES], rows)


def table_4_10(experiment: Experiment) -> str:
    humans = [[name, *(f"[{n}]" for n in row)] for name, row in printed.PASSAGE_HUMANS.items()]
    systems = [*printed.PASSAGE_SYSTEMS, "language-model-tuned", experiment.best]
    rows = humans + error_rows(experiment, "passage", systems, printed.PASSAGE_SYSTEMS)
    note = "The passage, stripped of articles and then restored [printed]."
    return section("Table 4.10: people and systems", note, ["who", *ERROR_COLUMNS], rows)


def table_4_11(experiment: Experiment) -> str:
    confusion = np.zeros((3, 3), dtype=int)
    predicted = experiment.predicted(SYSTEMS[experiment.best], "passage")
    np.add.at(confusion, (experiment.labels("passage"), predicted), 1)
    rows = [
        [name, *(f"{a} [{b}]" for a, b in zip(ours, theirs, strict=True))]
        for name, ours, theirs in zip(_ARTICLES, confusion, printed.BEST_CONFUSION, strict=True)
    ]
    note = f"The choices of `{experiment.best}` on the passage [and of the best translator]."
    return section("Table 4.11: confusion", note, ["original", *_ARTICLES], rows)


def _projection(right: Sequence[float], counts: ArrayLike) -> str:
    """With the interval that so few observations of each article leave."""
    seen = np.sum(printed.BEST_CONFUSION, axis=1)
    draws = np.random.default_rng(0).binomial(seen, np.divide(right, seen), (2_000, 3)) / seen
    low, high = np.percentile([project(draw, counts) for draw in draws], [2.5, 97.5])
    return f"{project(np.divide(right, seen), counts):.2f} ({low:.2f} to {high:.2f})"


def table_4_12(experiment: Experiment) -> str:
    counts = np.bincount(experiment.labels("test"), minlength=3)
    rows = [
        [f"{name} (estimated)", _projection(right, counts), figure(printed.PROJECTED[name])]
        for name, right in printed.RIGHT_CHOICES.items()
    ]
    for name in dict.fromkeys([experiment.best, "boosting", "one-vs-rest-tuned"]):
        ours = experiment.accuracy(SYSTEMS[name], "test")
        rows.append([name, str(ours), figure(printed.TEST_ACCURACY.get(name))])
    note = "The translators' rate for each article, projected onto the articles of our test set."
    return section("Table 4.12: projection", note, ["who", "ours", "printed"], rows)
