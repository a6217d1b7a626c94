"""Options that several commands share. Each is a decorator; its parameter is named beside it."""

from collections.abc import Callable
from pathlib import Path
from typing import TypedDict, TypeVar

import click

from anthe.finding import Level
from anthe.formats import FORMATS

_Command = TypeVar("_Command", bound=Callable[..., object])

# engine: str | None
engine_option = click.option(
    "--engine",
    metavar="NAME|FOLDER",
    help="The model to ask: `tagger` (shipped, the default) or an engine's folder.",
)

# config: Path | None
config_option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Settings to use instead of the nearest anthe.toml or pyproject.toml.",
)

# cache: bool
cache_option = click.option(
    "--no-cache",
    "cache",
    is_flag=True,
    flag_value=False,
    default=True,
    help="Neither read nor keep the model's answers on disk.",
)

# input_format: str | None
text_format_option = click.option(
    "--input-format",
    type=click.Choice([name for name in FORMATS if name != "docx"]),
    help="The markup of the text.",
)


def level_option(default: Level) -> Callable[[_Command], _Command]:
    """level: Level | None. It is None unless given, so that the settings can decide."""
    return click.option(
        "--level",
        type=click.Choice(Level, case_sensitive=False),
        help=f"How sure a finding must be.  [default: {default}]",
    )


class InputOptions(TypedDict):
    """What `input_options` passes to a command."""

    paths: tuple[str, ...]
    input_format: str | None
    outside_inputs: bool
    config: Path | None
    engine: str | None
    cache: bool
    quiet: bool


def input_options(command: _Command) -> _Command:
    """The files to work on, and how to read them."""
    decorators = [
        click.argument("paths", nargs=-1, metavar="[PATH...|-]", type=click.Path(readable=False)),
        click.option(
            "--input-format",
            type=click.Choice(FORMATS),
            help="The format of standard input, of named files and of .txt files in folders.",
        ),
        click.option(
            "--outside-inputs",
            is_flag=True,
            help="Follow LaTeX's \\input also out of the project's folder.",
        ),
        config_option,
        engine_option,
        cache_option,
        click.option("-q", "--quiet", is_flag=True, help="Show no progress and no summary."),
    ]
    for decorate in reversed(decorators):
        command = decorate(command)
    return command
