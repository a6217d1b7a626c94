"""From the paths on the command line to the documents to work on."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import click

from anthe.cli.messages import note
from anthe.cli.options import InputOptions
from anthe.content import Reader
from anthe.files.storage import read_file, read_stream
from anthe.files.walk import is_excluded_by, walk
from anthe.formats import format_of
from anthe.settings import Settings
from anthe.settings_file import find_settings, load_settings

STANDARD_INPUT = "-"


@dataclass(frozen=True)
class Input:
    path: Path | None  # None is standard input
    settings: Settings
    known_format: str | None  # None where the extension is foreign to us
    read: Reader | None = None  # knows the macros of a LaTeX project

    @property
    def name(self) -> str:
        return self.path.as_posix() if self.path else "<stdin>"

    @property
    def input_format(self) -> str:
        return self.known_format or "txt"

    def size(self) -> int:
        """The size in bytes, where that is known before reading."""
        with suppress(OSError):
            return self.path.stat().st_size if self.path else 0
        return 0

    def data(self) -> bytes:
        return read_file(self.path) if self.path else read_stream(sys.stdin.buffer)


def settings_for(path: Path, config: Path | None) -> Settings:
    return load_settings(config) if config else find_settings(path)


def named_format(path: Path) -> str | None:
    return format_of(path) if path.suffix else "txt"


def default_path() -> str:
    """With no path given: what is piped in, or else the current folder."""
    mode = os.fstat(0).st_mode
    if not (stat.S_ISFIFO(mode) or stat.S_ISREG(mode) or stat.S_ISSOCK(mode)):
        return os.curdir
    if not sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        raise click.UsageError("Nothing came on standard input. Name a file or a folder.")
    return STANDARD_INPUT


class InputFinder:
    def __init__(self, options: InputOptions, on_error: Callable[[OSError], None]) -> None:
        self._options = options
        self._on_error = on_error
        self._settings_in = cache(lambda folder: settings_for(folder, options["config"]))

    def find(self) -> list[Input]:
        """Each document once, in the order given, and then what LaTeX files include."""
        paths = self._options["paths"] or (default_path(),)
        found = _distinct([source for path in paths for source in self._expand(path)])
        return self._with_inclusions(found)

    def _expand(self, given: str) -> Iterator[Input]:
        chosen, path = self._options["input_format"], Path(given)
        if given == STANDARD_INPUT:
            yield Input(None, self._settings_in(Path()), chosen or "txt")
        elif not given:
            raise click.UsageError("A path is empty.")  # or an unset variable would mean "."
        elif self._is_excluded(path):
            note(f"{given}: excluded by the settings")
        elif os.path.isdir(path):  # noqa: PTH112 (`is_dir` raises where it may not look)
            for file in walk(path, self._is_excluded, self._on_error):
                own = format_of(file)
                yield self._input(file, chosen if chosen and own == "txt" else own)
        else:
            yield self._input(path, chosen or named_format(path))

    def _input(self, path: Path, known_format: str | None) -> Input:
        return Input(path, self._settings_in(path.parent), known_format)

    def _is_excluded(self, path: Path) -> bool:
        return is_excluded_by(self._settings_in(path.parent), path)

    def _with_inclusions(self, found: list[Input]) -> list[Input]:
        latex = [source.path for source in found if source.path and source.known_format == "tex"]
        if not latex:
            return found
        from anthe.formats.latex.project import follow_inputs

        project = follow_inputs(latex, leave_folder=self._options["outside_inputs"])
        for line in project.notes:
            note(f"warning: {line}")
        included = [self._input(p, "tex") for p in project.readers if not self._is_excluded(p)]
        return [
            replace(source, read=project.readers.get(source.path)) if source.path else source
            for source in _distinct(found + included)
        ]


def _distinct(inputs: list[Input]) -> list[Input]:
    first: dict[str | None, Input] = {}
    for source in inputs:
        first.setdefault(os.path.realpath(source.path) if source.path else None, source)
    return list(first.values())
