"""The command line. Command NAME is the object `command` in the module NAME beside this one.

`anthe --help` imports every such module, so each imports its libraries inside the command.
"""

import io
import os
import sys
import traceback
from importlib import import_module
from typing import Any

import click

from anthe.cli.messages import EXIT_ERROR, EXIT_INTERRUPTED, report_error
from anthe.errors import AntheError

_COMMANDS = (
    "check",
    "fix",
    "restore",
    "explain",
    "serve",
    "lsp",
    "batch",
    "train",
    "evaluate",
    "reproduce",
)
_EXTRAS = {"batch": "batch", "train": "train", "reproduce": "research"}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        command.name = cmd_name
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """Run the command. No failure may exit with 1, which stands for findings."""
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (KeyboardInterrupt, click.Abort):
            click.echo("\nInterrupted.", err=True)
            ctx.exit(EXIT_INTERRUPTED)
        except BrokenPipeError:
            pass  # the reader has seen enough
        except (AntheError, OSError) as error:
            report_error(error)
        except ModuleNotFoundError as error:
            report_error(_missing_library(error, ctx.invoked_subcommand or ""))
        except Exception:
            traceback.print_exc()
        _settle_output()
        raise click.exceptions.Exit(EXIT_ERROR)


def _missing_library(error: ModuleNotFoundError, command: str) -> AntheError:
    package = f"anthe[{_EXTRAS[command]}]" if command in _EXTRAS else "anthe"
    return AntheError(f"`anthe {command}` needs the library {error.name}; install {package}")


def _settle_output() -> None:
    """Python flushes on exit, and would complain again of a closed pipe or a full disk."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@click.group(
    "anthe",
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="anthe", message="%(prog)s %(version)s")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Find, explain and fix English article errors (a / an / the / none), offline."""
    if os.environ.get("NO_COLOR"):
        ctx.color = False
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
