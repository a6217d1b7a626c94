"""`anthe lsp`"""

from pathlib import Path

import click

from anthe.cli.options import config_option, engine_option, level_option
from anthe.finding import Level
from anthe.formats import FORMATS


@click.command(short_help="Run the language server for editors.")
@click.option(
    "--stdio",
    is_flag=True,
    expose_value=False,
    help="Talk on standard input and output, as it always does. Some editors pass this.",
)
@click.option(
    "--input-format",
    type=click.Choice([name for name in FORMATS if name != "docx"]),
    help="The format of every document, whatever its name and language.",
)
@level_option(Level.LIKELY)
@config_option
@engine_option
@click.option("--no-cache", is_flag=True, expose_value=False, hidden=True)  # it never keeps one
def command(
    input_format: str | None, level: Level | None, config: Path | None, engine: str | None
) -> None:
    """Show article errors in an editor as you type. The editor starts this command."""
    from anthe.checker import Checker
    from anthe.lsp.document import Options
    from anthe.lsp.features import serve

    serve(Checker(engine), Options(config, level, input_format))
