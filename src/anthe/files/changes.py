"""The lines that differ from an earlier commit, as git sees them."""

import os
import re
import subprocess
from collections.abc import Container
from pathlib import Path

from anthe.errors import AntheError
from anthe.files.walk import repository_of

_HUNK = re.compile(rb"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
_BINARY = re.compile(rb"^Binary files ", re.MULTILINE)
_EVERY_LINE = range(2**62)


class Changes:
    """What was committed or edited since the current branch left `reference`."""

    def __init__(self, reference: str, inside: Path) -> None:
        top = repository_of(inside.resolve())
        if top is None:
            raise AntheError(f"--changed-since: {inside} is not in a git repository")
        self._top = top
        try:
            self._base = self._git("merge-base", "--", reference, "HEAD").decode().strip()
        except AntheError as error:
            raise AntheError(
                f"--changed-since: found no commit that {reference!r} and HEAD share ({error}); "
                "in a shallow clone, fetch the history first"
            ) from error
        self._tracked = set(os.fsdecode(self._git("ls-files", "-z")).split("\0"))
        self._earlier_names = self._changed_files()

    def touches(self, path: Path) -> bool:
        name = self._name(path)
        return name in self._earlier_names or name not in self._tracked

    def lines(self, path: Path) -> Container[int]:
        """The new and changed lines of a file. All of an untracked or binary file count."""
        name = self._name(path)
        if name not in self._earlier_names:
            return () if name in self._tracked else _EVERY_LINE
        diff = self._diff(
            "--unified=0", "--inter-hunk-context=0", "--", self._earlier_names[name], name
        )
        if _BINARY.search(diff):
            return _EVERY_LINE
        return {
            int(first) + offset
            for first, count in _HUNK.findall(diff)
            for offset in range(int(count or 1))
        }

    def _changed_files(self) -> dict[str, str]:
        """Each changed file's name, with the one it had before."""
        fields = iter(os.fsdecode(self._diff("--name-status", "-z")).split("\0")[:-1])
        earlier_names = {}
        for status in fields:
            earlier = next(fields)
            earlier_names[next(fields) if status.startswith("R") else earlier] = earlier
        return earlier_names

    def _name(self, path: Path) -> str:
        real = path.resolve()
        return (real.relative_to(self._top) if real.is_relative_to(self._top) else real).as_posix()

    def _diff(self, *arguments: str) -> bytes:
        plain = ("--no-color", "--no-ext-diff", "--no-textconv", "--find-renames")
        return self._git("diff", *plain, self._base, *arguments)

    def _git(self, *arguments: str) -> bytes:
        command = ["git", "--literal-pathspecs", *arguments]
        done = subprocess.run(command, cwd=self._top, capture_output=True, check=False)
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise AntheError(f"git: {reason or 'no answer'}")
        return done.stdout
