"""Exit codes, and what a command says beside its output."""

import click

from anthe.errors import AntheError
from anthe.reports.wording import harmless

EXIT_FINDINGS = 1
EXIT_ERROR = 2
EXIT_INTERRUPTED = 130


def note(message: str) -> None:
    click.echo(harmless(message), err=True)


def report_error(error: AntheError | OSError, subject: str | None = None) -> None:
    """One line: the file concerned, if one is known, and the cause."""
    cause = str(error)
    if isinstance(error, OSError) and error.strerror:
        cause, subject = error.strerror, subject or error.filename
    message = f"{subject}: {cause}" if subject else cause
    click.echo(f"{click.style('error:', fg='red', bold=True)} {harmless(message)}", err=True)
