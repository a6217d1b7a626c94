"""`anthe evaluate`"""

import json
from pathlib import Path
from typing import Any

import click

from anthe.checker import Checker
from anthe.cli.inputs import settings_for
from anthe.cli.options import cache_option, config_option, engine_option, level_option
from anthe.finding import Level
from anthe.reports.wording import harmless


@click.command(short_help="Score an engine on learners' errors or on restoration.")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@level_option(Level.LIKELY)
@click.option("--format", "output_format", type=click.Choice(["text", "json"]), default="text")
@config_option
@engine_option
@cache_option
def command(
    paths: tuple[Path, ...],
    level: Level | None,
    output_format: str,
    config: Path | None,
    engine: str | None,
    cache: bool,
) -> None:
    """Score `fix` on each .m2 file, counting article edits alone.

    Any other file is clean plain text: its articles are taken out, and `restore` is scored.
    """
    from anthe.evaluation.report import as_text, evaluate_file

    checker = Checker(engine, settings_for(Path(), config), cache=cache)
    results: list[dict[str, Any]] = []
    for path in paths:
        results.append(evaluate_file(checker, path, level or Level.LIKELY))
        if output_format == "text":
            click.echo(f"{harmless(str(path))}\n{as_text(results[-1])}")
    if output_format == "json":
        click.echo(json.dumps(results, indent=2))
