"""The documents in a folder, without those that git ignores or that are not the user's prose."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from anthe.formats import format_of

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

    from anthe.settings import Settings

_FOREIGN_FOLDERS = frozenset({"node_modules", "site-packages", "__pycache__"})
_NOT_PROSE = re.compile(
    r"""
      (.+[-_.])?(requirements|constraints)([-_.](?:dev|docs?|tests?|ci|lock))?\.txt
    | (cmakelists|cmakecache|robots)\.txt
    | (licen[cs]e|copying)([-_.].*)?
    | ~\$.*                          # Word's lock file
    | .*\.commented(-\d+)?\.docx     # written by `check --comments`
    """,
    re.IGNORECASE | re.VERBOSE,
)


class _Patterns(NamedTuple):
    folder: Path
    spec: GitIgnoreSpec


def walk(
    folder: Path, is_excluded: Callable[[Path], bool], on_error: Callable[[OSError], None]
) -> Iterator[Path]:
    """Yield the documents in order of their names. Links to folders are not followed."""
    real = folder.resolve()
    inherited = _inherited_patterns(real)
    if _is_ignored(real, inherited):
        inherited = []  # the user asked for this very folder
    pending = [(folder, real, inherited)]
    while pending:
        folder, real, inherited = pending.pop()
        try:
            patterns = inherited + _read_patterns(real, real / ".gitignore")
            entries = [
                entry
                for entry in sorted(folder.iterdir())
                if not entry.name.startswith(".")
                and (_is_document(entry) or _is_own_folder(entry))
                and not _is_ignored(real / entry.name, patterns)
                and not is_excluded(entry)
            ]
        except OSError as error:
            on_error(error)
            continue
        yield from filter(Path.is_file, entries)
        pending += [(e, real / e.name, patterns) for e in reversed(entries) if e.is_dir()]


def is_excluded_by(settings: Settings, path: Path) -> bool:
    """Whether the setting `exclude` matches. A symbolic link goes by its own name."""
    if not (settings.exclude and settings.file):
        return False
    place, folder = Path(os.path.realpath(path.parent), path.name), settings.file.parent
    patterns = _Patterns(folder, _compile(tuple(settings.exclude)))
    return place.is_relative_to(folder) and _is_ignored(place, [patterns])


def repository_of(folder: Path) -> Path | None:
    """The top of the git work tree that holds an absolute `folder`."""
    return next((top for top in (folder, *folder.parents) if (top / ".git").exists()), None)


def _is_document(path: Path) -> bool:
    return bool(format_of(path)) and not _NOT_PROSE.fullmatch(path.name) and path.is_file()


def _is_own_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink() and path.name not in _FOREIGN_FOLDERS


def _inherited_patterns(folder: Path) -> list[_Patterns]:
    top = repository_of(folder)
    if top is None:
        return []
    patterns = _read_patterns(top, top / ".git" / "info" / "exclude")
    for parent in reversed(folder.parents):
        if parent.is_relative_to(top):
            patterns += _read_patterns(parent, parent / ".gitignore")
    return patterns


def _read_patterns(folder: Path, file: Path) -> list[_Patterns]:
    if not file.is_file():
        return []
    lines = file.read_text("utf-8-sig", "surrogateescape").splitlines()
    return [_Patterns(folder, _compile(tuple(lines)))]


@cache
def _compile(lines: tuple[str, ...]) -> GitIgnoreSpec:
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec([])
    for line in lines:
        try:
            spec += GitIgnoreSpec.from_lines([line])
        except (ValueError, re.error):
            continue  # git too passes over a malformed pattern
    return spec


def _is_ignored(path: Path, patterns: list[_Patterns]) -> bool:
    """The innermost file that has a matching pattern decides."""
    for folder, spec in reversed(patterns):
        relative = path.relative_to(folder).as_posix() + ("/" if path.is_dir() else "")
        if (ignored := spec.check_file(relative).include) is not None:
            return ignored
    return False
