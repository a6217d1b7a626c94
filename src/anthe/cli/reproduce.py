"""`anthe reproduce`: rebuild the papers' results."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from anthe.reports.wording import harmless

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


@click.group(short_help="Rebuild the papers' tables and figures.")
def command() -> None:
    """Rebuild the papers' tables and figures, and look inside their engines."""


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


@command.command()
@click.argument("engine", type=_FOLDER)
@click.argument("text")
@click.option("--top", type=click.IntRange(min=1), default=5, help="Features to show a phrase.")
def why(engine: Path, text: str, top: int) -> None:
    """Show the features that decide a linear ENGINE's article for each noun phrase of TEXT."""
    from anthe.research.thesis.explanation import explain

    for phrase, chosen, probability, rival, reasons in explain(engine, text.split("\n\n")):
        verdict = f"{chosen.name.lower()} ({probability:.0%}) rather than {rival.name.lower()}"
        click.echo(f"{click.style(harmless(phrase), bold=True)}: {verdict}")
        for feature, weight in reasons[:top]:
            click.echo(f"  {weight:+6.2f}  {harmless(feature)}")


@command.command()
@click.argument("engine", type=_FOLDER)
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def arpa(engine: Path, file: Path) -> None:
    """Write an ENGINE's language model to FILE in the ARPA format."""
    from anthe.research.thesis.arpa import write_arpa
    from anthe.research.thesis.engine import language_model_of

    write_arpa(language_model_of(engine), file)
