"""`anthe train`"""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

import click

from anthe.cli.messages import note
from anthe.errors import AntheError

if TYPE_CHECKING:
    from anthe.training.recipe import Recipe

_TAGGER = "tagger"
_QUICK_STEPS = 20
_REPORT_EVERY = 25  # steps
_PATH = click.Path(path_type=Path)
_COUNT = click.IntRange(min=1)


@click.command(short_help="Build an engine from a folder of clean text.")
@click.argument("corpus", type=_PATH)
@click.argument("out", type=_PATH)
@click.option(
    "--system",
    default=_TAGGER,
    metavar="NAME",
    help="`tagger` (the default), or a system of the papers, which needs the extra `research`.",
)
@click.option("--seed", type=click.IntRange(min=0), help="The seed of all randomness.")
@click.option("--quick", is_flag=True, help="A tiny run, to see that everything works.")
@click.option(
    "--calibrate",
    type=_PATH,
    multiple=True,
    metavar="FILE.m2",
    help="Fit the thresholds to these learners' errors. May be repeated.",
)
@click.option("--recipe", type=_PATH, metavar="FILE", help="Tagger: its settings, in TOML.")
@click.option("--encoder", metavar="NAME|FOLDER", help="Tagger: the RoBERTa model to start from.")
@click.option("--steps", type=_COUNT, help="Tagger: how long to train.")
@click.option("--threads", type=_COUNT, default=1, help="Tagger: more pay only on idle cores.")
def command(
    corpus: Path,
    out: Path,
    system: str,
    quick: bool,
    calibrate: tuple[Path, ...],
    recipe: Path | None,
    threads: int,
    **settings: Any,
) -> None:
    """Train on the .txt, .jsonl and .jsonl.xz files in CORPUS, and write an engine to OUT.

    After an interruption, the same command goes on from its last checkpoint.
    """
    from anthe.evaluation.m2 import read_m2
    from anthe.training.pipeline import calibrate_engine
    from anthe.training.recipe import Recipe

    sets = [read_m2(path) for path in calibrate]
    given = {name: value for name, value in settings.items() if value is not None}
    if system == _TAGGER:
        given = {"steps": _QUICK_STEPS} | given if quick else given
        _train_tagger(
            corpus, out, replace(Recipe.read(recipe) if recipe else Recipe(), **given), threads
        )
    elif recipe or given.keys() - {"seed"}:
        raise click.UsageError("--recipe, --encoder and --steps are for the tagger alone.")
    else:
        _train_from_papers(system, corpus, out, given.get("seed", 0), quick)
    if sets:
        note("Calibrating...")
        calibrate_engine(out, sets)
    note(f"Done. Use it with: anthe check --engine {out}")


def _train_tagger(corpus: Path, out: Path, recipe: Recipe, threads: int) -> None:
    import torch

    from anthe.training.pipeline import train_tagger

    recent: list[tuple[float, float]] = []

    def report(step: int, loss: float) -> None:
        recent.append((monotonic(), loss))
        if step % _REPORT_EVERY and step < recipe.steps:
            return
        times, losses = zip(*recent, strict=True)
        minutes = (times[-1] - times[0]) / max(len(times) - 1, 1) * (recipe.steps - step) / 60
        ahead = f"{minutes:.0f} min left" if step < recipe.steps else "exporting..."
        note(f"step {step} of {recipe.steps}: loss {sum(losses) / len(losses):.4f}, {ahead}")
        recent.clear()

    torch.set_num_threads(threads)
    note("Reading the corpus...")
    train_tagger(corpus, out, recipe, report)


def _train_from_papers(system: str, corpus: Path, out: Path, seed: int, quick: bool) -> None:
    try:
        from anthe.research.slides import engine as slides
        from anthe.research.thesis import engine as thesis
    except ModuleNotFoundError as error:
        raise AntheError(f"--system needs {error.name}; install anthe[research]") from error

    trainers = dict.fromkeys(thesis.SYSTEMS, thesis.train) | dict.fromkeys(
        slides.SYSTEMS, slides.train
    )
    if system not in trainers:
        raise AntheError(f"unknown system {system!r}; known: {', '.join([_TAGGER, *trainers])}")
    trainers[system](system, corpus, out, seed=seed, quick=quick)
