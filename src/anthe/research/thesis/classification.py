"""The tables on noun phrases: 3.1 and 4.1 to 4.5, and whether the thesis's findings hold."""

from collections.abc import Sequence

import numpy as np

from anthe.research.records import Labels
from anthe.research.results import markdown_table
from anthe.research.scores import difference, errors_removed
from anthe.research.thesis import printed
from anthe.research.thesis.boosting import Trees
from anthe.research.thesis.experiment import CLASSIFIERS, Experiment
from anthe.research.thesis.systems import MULTINOMIAL, ORIG, SYSTEMS, System

ABSENT = "–"


def section(title: str, note: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    return f"### {title}\n\n{note}\n\n{markdown_table(header, rows)}"


def figure(value: float | None) -> str:
    return ABSENT if value is None else f"{value:.2f}"


def distribution(labels: Labels, name: str) -> list[str]:
    shares = 100 * np.bincount(labels, minlength=3) / len(labels)
    pairs = zip(shares, printed.DISTRIBUTIONS[name], strict=True)
    return [name, f"{len(labels):,}", *(f"{ours:.1f} [{theirs}]" for ours, theirs in pairs)]


def _regression(*sets: str, cutoff: int = 5) -> System:
    return System(MULTINOMIAL, sets, cutoff)


def _c(experiment: Experiment, system: System) -> str:
    values = experiment.workshop.c_values(system)
    if system.variant == "tuned":
        return ", ".join(f"{problem} {c}" for problem, c in values.items())
    return str(next(iter(values.values())))


def table_3_1(experiment: Experiment) -> str:
    rows = [distribution(experiment.labels(name), name) for name in ("train", "held-out", "test")]
    header = ["set", "phrases", "zero", "the", "a/an"]
    return section("Table 3.1: the articles", "Percent of phrases [printed].", header, rows)


def table_4_1(experiment: Experiment) -> str:
    rows = [
        [
            name,
            ABSENT if name == "baseline" else _c(experiment, SYSTEMS[name]),
            experiment.accuracy(SYSTEMS[name], "test"),
            figure(printed.TEST_ACCURACY[name]),
        ]
        for name in ("baseline", "lee", "lee-unregularised")
    ]
    note = f"Test accuracy with Orig and no cut-off. Lee reported {printed.LEE_REPORTED}."
    return section("Table 4.1: Lee's experiment", note, ["system", "C", "ours", "printed"], rows)


def table_4_2(experiment: Experiment) -> str:
    rows = []
    for cutoff, (c, accuracy, features) in printed.CUTOFFS.items():
        system = _regression(*ORIG, cutoff=cutoff)
        ours = experiment.accuracy(system, "held-out")
        count = len(experiment.workshop.training.frequent(ORIG, cutoff))
        c_values = f"{_c(experiment, system)} [{c}]"
        rows.append([cutoff, c_values, f"{count:,} [{features:,}]", ours, figure(accuracy)])
    header = ["cut-off", "C [printed]", "features [printed]", "ours", "printed"]
    return section("Table 4.2: cut-offs", "Held-out accuracy with Orig.", header, rows)


def table_4_3(experiment: Experiment) -> str:
    rows = [
        [
            "-".join(sets),
            f"{_c(experiment, _regression(*sets))} [{c}]",
            experiment.accuracy(_regression(*sets), "held-out"),
            figure(accuracy),
        ]
        for sets, (c, accuracy) in printed.FEATURE_SETS.items()
    ]
    header = ["features", "C [printed]", "ours", "printed"]
    note = "Held-out accuracy of multinomial regression."
    return section("Table 4.3: feature sets", note, header, rows)


def table_4_4(experiment: Experiment) -> str:
    rows = [
        [
            name,
            f"{_c(experiment, SYSTEMS[name])} [{c}]",
            experiment.accuracy(SYSTEMS[name], "held-out"),
            figure(accuracy),
        ]
        for name, (c, accuracy) in printed.APPROACHES.items()
    ]
    header = ["system", "C [printed]", "ours", "printed"]
    note = "Held-out accuracy with all five feature sets."
    return section("Table 4.4: three classes from regressions", note, header, rows)


def boosting_parameters(experiment: Experiment) -> str:
    workshop = experiment.workshop
    rows: list[list[object]] = [
        [name, workshop.tuned_parameters[name], workshop.boosting_parameters[name], value]
        for name, value in printed.BOOSTING_PARAMETERS.items()
    ]
    rounds = Trees.load(workshop.model_folder(SYSTEMS["boosting"])).rounds
    rows.append(["rounds", ABSENT, rounds, printed.BOOSTING_ROUNDS])
    effort = workshop.effort
    note = (
        f"The staged search ran on {effort.boosting_sample:,} phrases. Its result and the printed "
        f"values were then fitted to {effort.trial_phrases:,}, and the lower held-out loss was "
        f"used, for at most {effort.most_rounds} rounds."
    )
    header = ["parameter", "searched", "used", "printed"]
    return section("§4.2.2: the parameters of boosting", note, header, rows)


def table_4_5(experiment: Experiment) -> str:
    baseline, labels = printed.TEST_ACCURACY["baseline"], experiment.labels("test")
    rows = []
    for name, system in CLASSIFIERS.items():
        removed = f"{errors_removed(experiment.predicted(system, 'test'), labels):.1f}"
        if (theirs := printed.TEST_ACCURACY.get(name)) is not None:
            removed += f" [{100 * (theirs - baseline) / (100 - baseline):.0f}]"
        held_out, test = (experiment.accuracy(system, part) for part in ("held-out", "test"))
        rows.append([name, figure(held_out.value), test, figure(theirs), removed])
    header = ["system", "held-out", "test", "printed", "% of baseline errors removed [printed]"]
    note = (
        f"Best on held-out data: `{experiment.best}`. "
        "Systems named `-extra` are ours, with features that the thesis does not have."
    )
    return section("Table 4.5: the main systems", note, header, rows)


def test_sets(experiment: Experiment) -> str:
    names = dict.fromkeys(["baseline", "lee", "one-vs-rest-tuned", "boosting", experiment.best])
    rows = [
        [
            part,
            f"{len(experiment.labels(part)):,}",
            *(experiment.accuracy(SYSTEMS[name], part) for name in names),
        ]
        for part in experiment.data.test_sets
    ]
    note = "Accuracy. `corpus` is unseen corpus text, parsed by spaCy without its articles."
    return section("Each test set", note, ["set", "phrases", *names], rows)


_FINDINGS = {
    **{
        f"{name} helps Orig": (_regression("Orig", name), _regression("Orig"))
        for name in ("Ext", "Cnt", "Emb", "LM")
    },
    "word sequences add to bags of words": (_regression("Orig", "Seq"), _regression("Orig")),
    "one-vs-rest beats multinomial": (SYSTEMS["one-vs-rest-tuned"], SYSTEMS["multinomial"]),
    "one-vs-one beats multinomial": (SYSTEMS["one-vs-one"], SYSTEMS["multinomial"]),
    "boosting beats multinomial": (SYSTEMS["boosting"], SYSTEMS["multinomial"]),
    "boosting beats one-vs-rest": (SYSTEMS["boosting"], SYSTEMS["one-vs-rest-tuned"]),
}


def findings(experiment: Experiment) -> str:
    rows = []
    for claim, (better, worse) in _FINDINGS.items():
        held_out, test = (
            difference(
                experiment.predicted(better, part),
                experiment.predicted(worse, part),
                experiment.labels(part),
            )
            for part in ("held-out", "test")
        )
        verdict = "holds" if test.low > 0 else "reversed" if test.high < 0 else "not shown"
        rows.append([claim, held_out, test, verdict])
    note = "Points of accuracy gained on the same phrases. The verdict follows the test interval."
    return section("The thesis's findings", note, ["finding", "held-out", "test", "here"], rows)
