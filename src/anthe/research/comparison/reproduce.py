"""`anthe reproduce engines`: one page for the shipped tagger and every engine in OUT/engines."""

from pathlib import Path

from anthe.engines import SHIPPED, SHIPPED_FOLDER
from anthe.engines.folder import MANIFEST
from anthe.evaluation.m2 import Sentence, read_m2
from anthe.research.comparison.exam import Exam
from anthe.research.comparison.measures import measure
from anthe.research.comparison.page import plot, table
from anthe.research.datasets import Datasets, texts_of
from anthe.research.parsing import parse
from anthe.research.slides import engine as slides
from anthe.research.slides.experiments import ENGINES, WSJ, Experiments
from anthe.research.stages import progress
from anthe.research.thesis import engine as thesis
from anthe.research.thesis.experiment import Experiment

_WORDS, _QUICK_WORDS = 15_000, 300
_QUICK_SENTENCES = 10
_PLOT = "engines.png"
_PAGE = """# Every engine on the same text
{warning}
Each engine gets {exam.words:,} words of the Wall Street Journal without any article, and is scored
on the {phrases:,} base noun phrases of their gold trees, with 95% intervals. Speed is by CPU time
on that text, parsing included and loading not. Precision, recall and F0.5 are of the edits to
{sentences:,} sentences of CoNLL-2013, with each engine's thresholds fitted by cross-validation.

{table}

![Accuracy against speed]({plot})
"""
_QUICK = "\n**This is a quick run on very little data. It shows only that every step works.**\n"


def reproduce(data: Path, out: Path, *, quick: bool = False) -> None:
    """The papers' engines that OUT/engines lacks are trained first."""
    learners = read_m2(data / "learner" / "conll13.m2")[: _QUICK_SENTENCES if quick else None]
    datasets = Datasets(data, out, quick=quick)
    _train_missing(datasets, out)
    compare(datasets, learners, out)


def _train_missing(datasets: Datasets, out: Path) -> None:
    thesis_workshop = Experiment(datasets).workshop
    slides_workshop = Experiments(datasets.data, out, quick=datasets.quick).workshop
    for name in (*thesis.SYSTEMS, *(run.system for run in ENGINES)):
        folder = out / "engines" / name
        if (folder / MANIFEST).exists():
            continue
        if name in thesis.SYSTEMS:
            thesis.export(name, thesis_workshop, folder)
        else:
            slides.export(name, slides_workshop, folder)


def compare(datasets: Datasets, learners: list[Sentence], out: Path) -> None:
    """The Wall Street Journal is the one treebank that shares no text with the training corpus."""
    exam = Exam.of(datasets.test_sets[WSJ], _QUICK_WORDS if datasets.quick else _WORDS)
    parse(texts_of(exam.documents))  # or the first engine alone would pay for cold caches
    folders = {path.parent.name: path.parent for path in sorted(out.glob(f"engines/*/{MANIFEST}"))}
    engines = {
        name: measure(folder, exam, learners, datasets.stages)
        for name, folder in (folders | {SHIPPED: SHIPPED_FOLDER}).items()
    }
    plot(exam, engines, out / _PLOT)
    page = _PAGE.format(
        warning=_QUICK if datasets.quick else "",
        exam=exam,
        phrases=len(exam.labels),
        sentences=len(learners),
        table=table(exam, engines),
        plot=_PLOT,
    )
    (out / "engines.md").write_text(page, encoding="utf-8")
    progress(f"The comparison is in {out / 'engines.md'}.")
