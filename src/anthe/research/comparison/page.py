"""The table of all engines, and the plot of accuracy against speed."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure

from anthe.engines import SHIPPED
from anthe.research.comparison.exam import Exam
from anthe.research.comparison.measures import Measures
from anthe.research.results import markdown_table
from anthe.research.scores import Estimate, accuracy, difference

_MARKERS = "os^Dv"
_SHORTEST_TIME = 1e-3  # seconds: some systems' clocks tick more slowly than the baseline runs


def _accuracy(exam: Exam, measures: Measures) -> Estimate:
    return accuracy(exam.by_phrase(measures.chosen), exam.labels)


def _speed(exam: Exam, measures: Measures) -> float:
    return exam.words / max(measures.seconds, _SHORTEST_TIME)


def _ranked(exam: Exam, engines: Mapping[str, Measures]) -> list[tuple[str, Measures]]:
    return sorted(engines.items(), key=lambda engine: -_accuracy(exam, engine[1]).value)


def table(exam: Exam, engines: Mapping[str, Measures]) -> str:
    header = ["engine", "noun phrases (%)", "the tagger's lead", "errors per 100 words"]
    header += ["learners: P / R", "F0.5", "words a second", "MB"]
    shipped, rows = exam.by_phrase(engines[SHIPPED].chosen), []
    for name, measures in _ranked(exam, engines):
        lead = difference(shipped, exam.by_phrase(measures.chosen), exam.labels)
        counts = measures.corrections
        rows.append(
            [
                name,
                _accuracy(exam, measures),
                "" if name == SHIPPED else lead,
                f"{100 * (measures.chosen != exam.written).sum() / exam.words:.2f}",
                f"{counts.precision:.1f} / {counts.recall:.1f}",
                f"{counts.f05:.1f}",
                f"{float(f'{_speed(exam, measures):.2g}'):,.0f}",
                f"{measures.size / 1e6:.1f}",
            ]
        )
    return markdown_table(header, rows)


def plot(exam: Exam, engines: Mapping[str, Measures], path: Path) -> None:
    figure = Figure(figsize=(9, 4.6), layout="constrained")
    axes = figure.subplots()
    axes.set(xscale="log", xlabel="words a second of CPU")
    axes.set(ylabel="noun phrases right (%), with 95% interval")
    for number, (name, measures) in enumerate(_ranked(exam, engines)):
        value, low, high = _accuracy(exam, measures)
        marker = "*" if name == SHIPPED else _MARKERS[number // 4 % len(_MARKERS)]
        reach = [[value - low], [high - value]]
        axes.errorbar(_speed(exam, measures), value, reach, fmt=marker, elinewidth=0.6, label=name)
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper", fontsize="small", frameon=False)
    figure.savefig(path, dpi=90)
