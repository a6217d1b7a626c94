"""`anthe reproduce slides`: the slides' tables, the leakage check, and the clean engines."""

from collections.abc import Iterator
from itertools import compress
from pathlib import Path

from anthe.gaps import Article
from anthe.research.resources import spacy_pipeline, wordnet
from anthe.research.results import record_results
from anthe.research.slides import tables
from anthe.research.slides.attention import Snippet, attention_page
from anthe.research.slides.engine import export
from anthe.research.slides.experiments import ENGINES, GOLD, WSJ, Experiments, run_of
from anthe.research.slides.lstm import BEST, BEST_LOCAL, LstmClassifier
from anthe.research.slides.samples import samples_of
from anthe.research.stages import progress

_SNIPPETS = 15
_INTRODUCTION = """# The slides' results, beside ours

Accuracy in percent on the Wall Street Journal sample's test trees, with 95% intervals.
**As printed**: the sample keeps a trace of the article in question (its tag, slot or capital).
**Clean**: the sample is the same whichever article stood there. **No articles**: nor does it show
any other article. attention.html draws the attention weights.

The grid has {effort.grid}, and the runs at scale {effort.full}.
Our own LSTM has {effort.two_way}."""
_QUICK = "**This is a quick run on very little data. It shows only that every step works.**"
_SECTIONS = {
    "At the slides' scale": tables.at_scale,
    "Clean systems, and the share of the baseline's errors that they remove": tables.clean_systems,
    "The grid: mean pooling / attention": tables.grid,
    "Each trace alone": tables.single_traces,
    "Models trained with traces, once those are gone": tables.dependence,
    "Named entities / other phrases": tables.entities,
    "What extended context gains": tables.context_gains,
}


def reproduce(data: Path, out: Path, *, quick: bool = False) -> None:
    _ = spacy_pipeline(), wordnet()  # whatever is missing shows before the work
    experiments = Experiments(data, out, quick=quick)
    workshop = experiments.workshop
    for run in ENGINES:
        export(run.system, workshop, out / "engines" / run.system)
    accuracies = {run.system: experiments.accuracy(run, GOLD).value for run in ENGINES}
    record_results(out, {"baseline": experiments.baseline(GOLD).value, **accuracies})

    sections = [f"## {title}\n\n{table(experiments)}" for title, table in _SECTIONS.items()]
    opening = _INTRODUCTION.format(effort=workshop.effort)
    report = "\n\n".join([opening, _QUICK, *sections] if quick else [opening, *sections])
    (out / "slides.md").write_text(report + "\n", encoding="utf-8")
    snippets = {name.capitalize(): _snippets(experiments, name) for name in tables.COMPARED}
    (out / "attention.html").write_text(attention_page(snippets), encoding="utf-8")
    progress(f"The tables are in {out / 'slides.md'}, and the engines in {out / 'engines'}.")


def _snippets(experiments: Experiments, condition: str) -> Iterator[Snippet]:
    """Evenly spaced phrases with an article, of those that only extended context gets right."""
    run, labels = run_of(BEST.name, condition), experiments.labels[WSJ]
    model = LstmClassifier.load(experiments.workshop.model_folder(run))
    wanted = tables.right_only(experiments, condition, BEST, BEST_LOCAL) & (labels != Article.NONE)
    samples = zip(samples_of(experiments.sets[WSJ], BEST.context, run.view), labels, strict=True)
    gains = list(compress(samples, wanted))
    for sample, label in gains[:: len(gains) // _SNIPPETS + 1]:
        yield Snippet(sample, model.attention(sample), Article(label))
