"""`anthe reproduce`: rebuild the papers' results."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., object])
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _run_options(function: _Command) -> _Command:
    data = click.option(
        "--data", type=_FOLDER, required=True, help="The folder with corpus/ and treebanks/."
    )
    out = click.option(
        "--out",
        type=click.Path(file_okay=False, path_type=Path),
        required=True,
        help="Where results, engines and cached stages go. Run again to resume.",
    )
    quick = click.option("--quick", is_flag=True, help="Run every step, on very little data.")
    return data(out(quick(function)))


@click.group()
def command() -> None:
    """Rebuild the papers' tables and figures."""


@command.command()
@_run_options
@click.option("--wsj", type=_FOLDER, help="The LDC's Wall Street Journal trees, if you own them.")
@click.option(
    "--word2vec",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A word2vec file to use instead of training vectors.",
)
def thesis(data: Path, out: Path, quick: bool, wsj: Path | None, word2vec: Path | None) -> None:
    """Auersperger's regressions, boosted trees and language model."""
    from anthe.research.thesis.reproduce import reproduce

    reproduce(data, out, quick=quick, wsj=wsj, word2vec=word2vec)


@command.command()
@_run_options
def slides(data: Path, out: Path, quick: bool) -> None:
    """Kabbara, Feng and Cheung's LSTMs, and De Felice's classifier."""
    from anthe.research.slides.reproduce import reproduce

    reproduce(data, out, quick=quick)


@command.command()
@_run_options
def engines(data: Path, out: Path, quick: bool) -> None:
    """Compare the shipped tagger and every engine in OUT/engines on the same text."""
    from anthe.research.comparison.reproduce import reproduce

    reproduce(data, out, quick=quick)
