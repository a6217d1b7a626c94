"""`anthe restore`"""

from codecs import BOM_UTF8
from pathlib import Path

import click

from anthe import formats
from anthe.cli.inputs import STANDARD_INPUT, Input, settings_for
from anthe.cli.messages import EXIT_ERROR, report_error
from anthe.cli.options import cache_option, config_option, engine_option, text_format_option
from anthe.content import decode
from anthe.errors import AntheError


@click.command(short_help="Put articles into text that has none.")
@click.argument("path", default=STANDARD_INPUT, metavar="[PATH|-]", type=click.Path(readable=False))
@text_format_option
@config_option
@engine_option
@cache_option
def command(
    path: str, input_format: str | None, config: Path | None, engine: str | None, cache: bool
) -> None:
    """Print a text that has no articles with the best article in every gap."""
    from anthe.engines import SHIPPED, load_engine
    from anthe.restoring import restore

    file = None if path == STANDARD_INPUT else Path(path)
    settings = settings_for(file.parent if file else Path(), config)
    source = Input(file, settings, input_format or formats.format_of(path))
    try:
        if source.input_format == "docx":
            raise AntheError("`restore` prints text and cannot read Word; save it as .txt")
        data = source.data()
        document = formats.read(decode(data), source.input_format)
    except (AntheError, OSError) as error:
        report_error(error, source.name)
        click.get_current_context().exit(EXIT_ERROR)
    restored = restore(document, lambda: load_engine(engine or SHIPPED, cache=cache), settings)
    mark = BOM_UTF8 if data.startswith(BOM_UTF8) else b""
    click.echo(mark + restored.encode(), nl=False)
