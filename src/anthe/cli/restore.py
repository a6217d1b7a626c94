"""`anthe restore`"""

from codecs import BOM_UTF8
from pathlib import Path

import click

from anthe.checker import Checker
from anthe.cli.inputs import STANDARD_INPUT, Input, settings_for
from anthe.cli.messages import EXIT_ERROR, report_error
from anthe.cli.options import cache_option, config_option, engine_option
from anthe.content import decode
from anthe.errors import AntheError


@click.command(short_help="Put articles into text that has none.")
@click.argument("path", default=STANDARD_INPUT, metavar="[PATH|-]", type=click.Path(readable=False))
@config_option
@engine_option
@cache_option
def command(path: str, config: Path | None, engine: str | None, cache: bool) -> None:
    """Print a plain text that has no articles with the best article in every gap."""
    file = None if path == STANDARD_INPUT else Path(path)
    source = Input(file, settings_for(file or Path(), config), "txt")
    try:
        data = source.data()
        text = decode(data)
    except (AntheError, OSError) as error:
        report_error(error, source.name)
        click.get_current_context().exit(EXIT_ERROR)
    restored = Checker(engine, source.settings, cache=cache).restore(text)
    mark = BOM_UTF8 if data.startswith(BOM_UTF8) else b""
    click.echo(mark + restored.encode(), nl=False)
