"""Figures 4.1 and 4.2: accuracy against the number of training phrases."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from anthe.research.results import markdown_table
from anthe.research.thesis import printed
from anthe.research.thesis.experiment import Experiment
from anthe.research.thesis.systems import SYSTEMS


def _learning_curves(
    experiment: Experiment, title: str, curves: Sequence[tuple[str, str]], path: Path
) -> str:
    """Draw a curve for each (system, set), and return the section that shows them."""
    full = len(experiment.workshop.training)
    sizes = [size for size in experiment.workshop.effort.curve_sizes if size < full]
    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    axes.set(title=title, xlabel="training phrases", ylabel="accuracy (%), with 95% interval")
    colours = {name: f"C{number}" for number, name in enumerate(dict(curves))}
    rows = []
    for name, part in curves:
        systems = [SYSTEMS[name]._replace(phrases=size) for size in (*sizes, None)]
        values, lows, highs = zip(*(experiment.accuracy(s, part) for s in systems), strict=True)
        style = "o--" if part == "train" else "o-"
        axes.plot([*sizes, full], values, style, color=colours[name], label=f"{name}, {part}")
        axes.fill_between([*sizes, full], lows, highs, color=colours[name], alpha=0.1, linewidth=0)
        rows.append([f"{name}, {part}", *(f"{value:.2f}" for value in values)])
    axes.legend()
    figure.savefig(path, dpi=100)
    table = markdown_table(["system", *(f"{size:,}" for size in (*sizes, full))], rows)
    return f"### {title}\n\n![{title}]({path.name})\n\n{table}"


def figure_4_1(experiment: Experiment, out: Path) -> str:
    curves = [(name, "held-out") for name in printed.APPROACHES]
    title = "Figure 4.1: the regressions"
    return _learning_curves(experiment, title, curves, out / "thesis-figure-4.1.png")


def figure_4_2(experiment: Experiment, out: Path) -> str:
    systems = ("one-vs-rest-tuned", "boosting")
    curves = [(name, part) for name in systems for part in ("train", "held-out")]
    title = "Figure 4.2: regression and boosting"
    return _learning_curves(experiment, title, curves, out / "thesis-figure-4.2.png")
