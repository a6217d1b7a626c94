"""Find, explain and fix English article errors (a / an / the / none), offline."""

from functools import cache

from anthe.checker import Checker
from anthe.errors import AntheError
from anthe.finding import Finding, Level, Span
from anthe.settings import Settings

__all__ = [
    "AntheError",
    "Checker",
    "Finding",
    "Level",
    "Settings",
    "Span",
    "check",
    "fix",
    "restore",
]


@cache
def _shared_checker() -> Checker:
    return Checker()


def check(
    text: str, *, input_format: str = "txt", level: Level | str | None = None
) -> list[Finding]:
    """The article errors of `text`, in order, down to `level` (by default `likely`)."""
    return _shared_checker().check(text, input_format=input_format, level=level)


def fix(text: str, *, input_format: str = "txt", level: Level | str | None = None) -> str:
    """`text` with its article errors mended, down to `level` (by default `certain`)."""
    return _shared_checker().fix(text, input_format=input_format, level=level)


def restore(text: str) -> str:
    """`text`, which has no articles, with the best one in every gap."""
    return _shared_checker().restore(text)
