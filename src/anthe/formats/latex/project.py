"""LaTeX documents of several files: what they include, and the macros that they share."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from anthe.errors import AntheError
from anthe.formats import format_of
from anthe.formats.latex import read
from anthe.formats.latex.macros import Macros
from anthe.formats.latex.scanner import Inclusion, Scanner
from anthe.limits import MAX_FILE_BYTES, MAX_NESTING
from anthe.lines import Lines
from anthe.prose import Document

_MAIN_FILE = re.compile(
    r"^[^%\r\n]{0,80}\\document(?:class|style)(?![^{]{0,200}\{subfiles\})", re.M
)
_LEVELS_UP = 3  # how far above a chapter its main file is looked for


@dataclass
class Project:
    """`readers` has the given files and all that they include, each once, in reading order.

    A reader knows the macros of the whole document. `notes` has one line, `path:line: why`, for
    each inclusion that was not followed: a missing file, a cycle, a file outside the folder.
    """

    readers: dict[Path, Callable[[str], Document]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def follow_inputs(paths: Iterable[Path], *, leave_folder: bool = False) -> Project:
    """Follow `\\input` and its kin from each of `paths`, which stay keys as they are spelt.

    Pass all the LaTeX files of a run at once. Only with `leave_folder` are files opened that lie
    outside the main file's folder. A file that cannot be read is kept, for the caller to report.
    """
    given = {_real(path): path for path in paths}
    tree_of = cache(partial(_Tree, given=given, leave_folder=leave_folder))
    main_files_in = cache(_main_files_in)
    project, seen = Project(), set[Path]()
    chapters = {real for real, path in given.items() if not _MAIN_FILE.search(_text_of(path))}
    for real in sorted(given, key=chapters.__contains__):
        if real in seen:
            continue
        folders = _folders_around(given[real]) if real in chapters else []
        trees = (tree_of(main) for folder in folders for main in main_files_in(folder))
        tree = next((own for own in trees if real in own.files), None) or tree_of(given[real])
        waiting = [real]
        while waiting:
            if (current := waiting.pop()) not in seen:
                seen.add(current)
                file = tree.files[current]
                project.readers[given.get(current, file.path)] = partial(read, macros=tree.macros)
                project.notes += file.notes
                waiting += reversed(file.included)
    return project


@dataclass
class _File:
    path: Path
    included: list[Path] = field(default_factory=list)  # real paths, of those that hold prose
    notes: list[str] = field(default_factory=list)


class _Tree:
    """A main file and all that it includes, by their real paths."""

    def __init__(self, main: Path, given: dict[Path, Path], leave_folder: bool) -> None:
        self.macros = Macros()
        self.files: dict[Path, _File] = {}
        self._folder = main.parent
        self._given = given
        self._leave_folder = leave_folder
        self._visit(main, ())

    def _visit(self, path: Path, ancestors: tuple[Path, ...]) -> None:
        file = self.files[_real(path)] = _File(path)
        source = _text_of(path)
        scanner = Scanner(source, self.macros)
        try:
            scanner.read()
        except AntheError:  # it is raised again, and reported, when the file is checked
            return
        lines = Lines(source)
        for inclusion in scanner.inclusions:
            obstacle = self._follow(file, inclusion, (*ancestors, _real(path)))
            if obstacle and not inclusion.path.endswith(".sty"):
                line = lines.span(inclusion.position, inclusion.position).line
                file.notes.append(f"{path}:{line}: {inclusion.path!r} was not read: {obstacle}")

    def _follow(self, file: _File, inclusion: Inclusion, ancestors: tuple[Path, ...]) -> str | None:
        """Read an included file, or say why not."""
        name = inclusion.path.strip('"')
        if re.search(r"[\\#\x00-\x1f]", name):
            return "its name is made by a macro"
        places = [
            Path(os.path.normpath(folder / spelt))
            for folder in (self._folder, file.path.parent)
            for spelt in (f"{name}.tex", name)
        ]
        allowed = [place for place in places if self._may_open(place)]
        path = next((place for place in allowed if os.path.isfile(place)), None)  # noqa: PTH113
        if path is None:
            return "no such file" if allowed == places else "it lies outside the project's folder"
        if _real(path) in ancestors:
            return "the files include each other"
        if len(ancestors) >= MAX_NESTING:
            return f"files nested deeper than the limit of {MAX_NESTING} levels"
        if format_of(path) == "tex":
            file.included.append(_real(path))
        if _real(path) not in self.files and (format_of(path) == "tex" or path.suffix == ".sty"):
            self._visit(path, ancestors)
        return None

    def _may_open(self, path: Path) -> bool:
        real = _real(path)
        return self._leave_folder or real in self._given or real.is_relative_to(_real(self._folder))


def _folders_around(path: Path) -> list[Path]:
    """Where a chapter's main file may be: beside it, or above it within the working folder."""
    above = [Path(os.path.normpath(path.parent / ("../" * up))) for up in range(1, _LEVELS_UP + 1)]
    return [path.parent, *(own for own in above if _real(own).is_relative_to(_real(Path())))]


def _main_files_in(folder: Path) -> list[Path]:
    texts = ((path, _text_of(path)) for path in sorted(folder.glob("*.tex")))
    return [
        path
        for path, text in texts
        if _MAIN_FILE.search(text)
        and re.search(r"\\(?:input|include\b|sub(?:file|import)|import)", text)
    ]


def _text_of(path: Path) -> str:
    """Enough to find commands in; empty if the file cannot be read."""
    try:
        is_readable = path.is_file() and path.stat().st_size <= MAX_FILE_BYTES
        return path.read_text(encoding="utf-8", errors="replace") if is_readable else ""
    except OSError:
        return ""


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a loop of links
