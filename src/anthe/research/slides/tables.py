"""The slides' tables with our figures beside theirs, and the tables of the leakage check."""

from collections import Counter
from itertools import product

import numpy as np
from numpy.typing import NDArray

from anthe.gaps import Article
from anthe.research.records import iter_phrases, labels_of
from anthe.research.results import markdown_table
from anthe.research.scores import accuracy, difference, errors_removed
from anthe.research.slides import printed
from anthe.research.slides.experiments import (
    AS_PRINTED,
    AT_SCALE,
    CONDITIONS,
    DEVELOPMENT,
    ENGINES,
    GOLD,
    OURS,
    WSJ,
    Experiments,
    run_of,
)
from anthe.research.slides.gains import fixed_expressions, group_phrases
from anthe.research.slides.lstm import BEST, BEST_LOCAL, Configuration, Initialization
from anthe.research.slides.network import Pooling
from anthe.research.slides.samples import CLEAN, Context, View
from anthe.research.slides.workshop import DE_FELICE, Run

COMPARED = CONDITIONS[:2]  # the analyses are run with traces and without
_TRACES = (
    (BEST_LOCAL._replace(tags=False), "capital"),
    (BEST_LOCAL, "tag"),
    (BEST._replace(tags=False), "slot"),
)


def _printed(system: str) -> float:
    return printed.DE_FELICE if system == DE_FELICE else printed.LSTMS[system]


def at_scale(experiments: Experiments) -> str:
    baseline = experiments.baseline()
    rows: list[list[object]] = [["always none", f"{printed.BASELINE:.2f}", *[baseline] * 3]]
    for system in AT_SCALE:
        ours = (experiments.accuracy(run_of(system, condition)) for condition in CONDITIONS)
        rows.append([system, f"{_printed(system):.2f}", *ours])
    rows.append([f"{OURS.system} (ours)", "", "", "", experiments.accuracy(OURS)])
    return markdown_table(["system", "slides", *CONDITIONS], rows)


def clean_systems(experiments: Experiments) -> str:
    parts = (DEVELOPMENT, WSJ, GOLD, "GUM")

    def cell(run: Run, part: str) -> str:
        removed = errors_removed(experiments.answers(run, part), experiments.labels[part])
        return f"{experiments.accuracy(run, part).value:.2f} ({removed:.1f}%)"

    rows: list[list[object]] = [
        ["phrases", *(f"{len(experiments.labels[part]):,}" for part in parts)],
        ["always none", *(f"{experiments.baseline(part).value:.2f}" for part in parts)],
    ]
    for run in ENGINES:
        rows.append([run.system, *(cell(run, part) for part in parts)])
    return markdown_table(["system", *parts], rows)


def grid(experiments: Experiments) -> str:
    rows = []
    for context, tags, vectors in product(Context, (False, True), Initialization):
        pair = [Configuration(context, pooling, vectors, tags).name for pooling in Pooling]
        cells = [[printed.LSTMS[name] for name in pair]]
        for condition in CONDITIONS:
            runs = (run_of(name, condition, in_grid=True) for name in pair)
            cells.append([experiments.accuracy(run).value for run in runs])
        figures = (f"{mean:.2f} / {attention:.2f}" for mean, attention in cells)
        rows.append([context, "yes" if tags else "no", vectors, *figures])
    labels = labels_of(experiments.grid_test)
    note = f'On {len(labels):,} phrases, where "always none" gets {accuracy(0 * labels, labels)}.'
    table = markdown_table(["context", "tags", "vectors", "slides", *CONDITIONS], rows)
    return f"{note}\n\n{table}"


def single_traces(experiments: Experiments) -> str:
    pairs = [(DE_FELICE, "tag"), *((lstm.name, trace) for lstm, trace in _TRACES)]
    rows = []
    for system, trace in pairs:
        clean = Run(system, CLEAN, in_grid=system != DE_FELICE)
        traced = clean._replace(view=View(**{trace: True}))
        with_trace, without = experiments.answers(traced), experiments.answers(clean)
        gain = difference(with_trace, without, experiments.labels[WSJ][: len(without)])
        figures = (f"{experiments.accuracy(run).value:.2f}" for run in (clean, traced))
        rows.append([system, trace, *figures, gain])
    return markdown_table(["system", "trace", "clean", "with the trace", "gain"], rows)


def dependence(experiments: Experiments) -> str:
    labels = experiments.labels[WSJ]
    rule = accuracy(np.where(labels == Article.NONE, Article.NONE, Article.THE), labels)
    rows = [['no model: "the" wherever there is a trace', rule.value, experiments.baseline().value]]
    for system in AT_SCALE:
        run = run_of(system, AS_PRINTED)
        with_traces, without = experiments.accuracy(run), experiments.without_traces(run)
        rows.append([f"{system}, {AS_PRINTED}", with_traces.value, without.value])
    return markdown_table(
        ["system", "samples with traces", "the same without"],
        ([name, *(f"{figure:.2f}" for figure in figures)] for name, *figures in rows),
    )


def entities(experiments: Experiments) -> str:
    phrases, labels = iter_phrases(experiments.sets[WSJ]), experiments.labels[WSJ]
    named = np.array([sentence.is_named_entity(phrase) for sentence, phrase in phrases])

    def cell(answers: NDArray[np.int64]) -> str:
        return " / ".join(f"{accuracy(answers[r], labels[r]).value:.2f}" for r in (named, ~named))

    counts = f"{named.sum():,} / {(~named).sum():,}"
    rows = [["phrases", "{:,} / {:,}".format(*printed.ENTITY_COUNTS), counts, counts]]
    for system, figures in zip(("always none", *AT_SCALE), printed.ENTITIES, strict=True):
        ours = (
            experiments.answers(run_of(system, condition)) if system in AT_SCALE else 0 * labels
            for condition in COMPARED
        )
        rows.append([system, "{:.2f} / {:.2f}".format(*figures), *map(cell, ours)])
    return markdown_table(["system", "slides", *COMPARED], rows)


def right_only(
    experiments: Experiments, condition: str, right: Configuration, wrong: Configuration
) -> NDArray[np.bool_]:
    """The phrases that one LSTM gets right and the other gets wrong."""
    first, second = (
        experiments.answers(run_of(lstm.name, condition)) == experiments.labels[WSJ]
        for lstm in (right, wrong)
    )
    return np.asarray(first & ~second)


def context_gains(experiments: Experiments) -> str:
    fixed = fixed_expressions(experiments.workshop.training(Run(BEST.name, CLEAN)))

    def shares(groups: Counter[str]) -> list[str]:
        total = max(groups.total(), 1)
        return [f"{groups[name]} ({groups[name] / total:.0%})" for name in printed.GAIN_GROUPS]

    rows = [["slides", printed.GAINS, *shares(Counter(printed.GAIN_GROUPS)), "not given"]]
    for condition in COMPARED:
        gains = right_only(experiments, condition, BEST, BEST_LOCAL)
        losses = right_only(experiments, condition, BEST_LOCAL, BEST)
        groups = Counter(group_phrases(experiments.sets[WSJ], gains.tolist(), fixed))
        rows.append([condition, gains.sum(), *shares(groups), losses.sum()])
    return markdown_table(
        ["", "only extended right", *printed.GAIN_GROUPS, "only local right"], rows
    )
