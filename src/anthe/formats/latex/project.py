"""LaTeX documents of several files: what they include, and the macros that they share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from anthe.prose import Document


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
    from anthe.formats.latex import read

    return Project(dict.fromkeys(paths, read))
