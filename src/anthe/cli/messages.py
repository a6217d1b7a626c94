"""Exit codes, and what a command says beside its output."""

import click

from anthe.errors import AntheError
from anthe.reports.wording import harmless

EXIT_FINDINGS = 1
EXIT_ERROR = 2
EXIT_INTERRUPTED = 130


def note(message: str) -> None:
    click.echo(harmless(message), err=True)


def report_error(error: AntheError | OSError) -> None:
    message = str(error)
    if isinstance(error, OSError) and error.strerror:
        message = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    click.echo(f"{click.style('error:', fg='red', bold=True)} {harmless(message)}", err=True)
