"""Cross-validated scores of the confidence curves, with reliability and precision-recall plots.

python benchmarks/calibration.py ../shared/data/learner/*.m2 --plot docs/images/calibration.png
"""

import argparse
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from anthe import Level
from anthe.engines import SHIPPED, load_engine
from anthe.evaluation.candidates import Candidate, Trial, run_trial
from anthe.evaluation.m2 import read_m2
from anthe.training.calibration import confidence, cross_validated

Rated = list[tuple[Candidate, float]]
FEWEST_POINTS = 8  # findings behind a point of a plot


def plot_reliability(axes: Axes, rated: Rated) -> None:
    ratings = np.array([rating for _, rating in rated])
    right = np.array([one.right for one, _ in rated])
    bands = [band for low in range(10) if (band := ratings // 0.1 == low).sum() >= FEWEST_POINTS]
    points = [(ratings[band].mean(), right[band].mean(), band.sum()) for band in bands]
    for stated, observed, count in points:
        print(f"confidence {stated:.2f}: {observed:.2f} of {count} are right")
        axes.annotate(str(count), (stated, observed), (5, -11), textcoords="offset points")
    axes.plot([0, 1], [0, 1], color="0.8")
    axes.plot(*list(zip(*points, strict=True))[:2], marker="o")
    axes.set(title="Reliability (findings a point)", xlabel="confidence", ylabel="share right")


def plot_precision_recall(axes: Axes, name: str, trial: Trial, rated: Rated) -> None:
    levels = np.arange(0.1, 1, 0.02)
    counts = [trial.counts(one for one, rating in rated if rating >= level) for level in levels]
    shown = [one for one in counts if one.right + one.wrong >= FEWEST_POINTS]
    axes.plot([one.recall for one in shown], [one.precision for one in shown], label=name)
    axes.set(title="Precision and recall", xlabel="recall", ylabel="precision", ylim=(0, 101))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("m2", type=Path, nargs="+")
    parser.add_argument("--engine", default=SHIPPED)
    parser.add_argument("--plot", type=Path, default=Path("calibration.png"))
    options = parser.parse_args()
    predictor = load_engine(options.engine, cache=True)
    trials = [run_trial(predictor, read_m2(path)) for path in options.m2]
    figure = Figure(figsize=(10, 4.2), layout="constrained")
    reliability, curves = figure.subplots(1, 2)
    pooled: Rated = []
    for path, trial, judged in zip(options.m2, trials, cross_validated(trials), strict=True):
        rated = [(one, confidence(one, fitted.curves)) for one, fitted in judged]
        pooled += rated
        plot_precision_recall(curves, path.stem, trial, rated)
        for level in Level:
            counts = trial.counts(
                one
                for one, fitted in judged
                if confidence(one, fitted.curves) >= getattr(fitted, level)
            )
            print(
                f"{path.stem} {level}: P {counts.precision:.1f} R {counts.recall:.1f} "
                f"F0.5 {counts.f05:.1f}"
            )
    plot_reliability(reliability, pooled)
    curves.legend()
    figure.savefig(options.plot, dpi=90)


if __name__ == "__main__":
    main()
