"""`anthe reproduce thesis`: every engine, table and figure."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from anthe.research.datasets import Datasets
from anthe.research.resources import spacy_pipeline, wordnet
from anthe.research.results import record_results
from anthe.research.stages import progress
from anthe.research.thesis import classification, figures, human, raw_text
from anthe.research.thesis.engine import export
from anthe.research.thesis.experiment import CLASSIFIERS, Experiment
from anthe.research.thesis.systems import SYSTEMS

_OPENING = """# The thesis's results, reproduced

Accuracies are in percent, with 95% intervals in parentheses. The thesis's figures are in square
brackets, or in a column named "printed". It trained and tested on the Wall Street Journal."""
_QUICK = "**This is a quick run on very little data. It shows only that every step works.**"

_TABLES = (
    classification.table_3_1,
    classification.table_4_1,
    classification.table_4_2,
    classification.table_4_3,
    classification.table_4_4,
    classification.boosting_parameters,
    classification.table_4_5,
    classification.test_sets,
    classification.findings,
    raw_text.table_4_6,
    raw_text.table_4_7,
    raw_text.training_parses,
    human.table_4_8,
    human.table_4_9,
    human.table_4_10,
    human.table_4_11,
    human.table_4_12,
)


def reproduce(
    data: Path,
    out: Path,
    *,
    quick: bool = False,
    wsj: Path | None = None,
    word2vec: Path | None = None,
) -> None:
    """The page and results.json grow as the run goes on, so an interrupted run has its part."""
    experiment = Experiment(Datasets(data, out, quick=quick, wsj=wsj, word2vec=word2vec))
    _ = spacy_pipeline(), wordnet(), experiment.passage  # whatever is missing shows before the work
    for name, system in SYSTEMS.items():
        export(name, experiment.workshop, out / "engines" / name)
        if name in CLASSIFIERS:
            record_results(out, {name: experiment.accuracy(system, "test").value})
    page, sections = out / "thesis.md", [_OPENING, _QUICK] if quick else [_OPENING]
    drawings = [partial(draw, out=out) for draw in (figures.figure_4_1, figures.figure_4_2)]
    builders: list[Callable[[Experiment], str]] = [*_TABLES, *drawings]
    for build in builders:
        sections.append(build(experiment))
        page.write_text("\n\n".join(sections) + "\n", encoding="utf-8")
    progress(f"The tables are in {page}, and the engines in {out / 'engines'}.")
