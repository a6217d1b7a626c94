"""Findings that a project has accepted for now, known by their words and not by their lines."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from anthe.errors import AntheError
from anthe.files.storage import write_file
from anthe.finding import Finding

FORMAT_VERSION = 1
_NEIGHBOURS = 2  # words kept on each side of a finding
_REACH = 200  # characters searched for them
_WORD = re.compile(r"\w+")
# Other sentences, list items and paragraphs come and go; a wrapped line is no boundary.
_BOUNDARY = re.compile(r"[.!?:;|]|\n[ \t\r>]*(?:\n|[-*+#=] |\d+[.)] |\\item\b)")


def fingerprint(source: str, finding: Finding) -> str:
    """The code and the words around a finding, as in `sound she ate [a] apple today`."""
    before = _BOUNDARY.split(source[max(finding.start - _REACH, 0) : finding.start])[-1]
    after = _BOUNDARY.split(source[finding.end : finding.end + _REACH])[0]
    return " ".join(
        [
            finding.code,
            *_WORD.findall(before)[-_NEIGHBOURS:],
            f"[{' '.join(_WORD.findall(finding.original))}]",
            *_WORD.findall(after)[:_NEIGHBOURS],
        ]
    )


class Baseline:
    """Paths in the file are relative to its folder, so that it works from anywhere."""

    def __init__(self, file: Path, known: dict[str, list[str]] | None = None) -> None:
        self._file = file
        self._folder = file.resolve().parent
        self._known = known or {}

    @classmethod
    def read(cls, file: Path) -> Baseline:
        try:
            stored = json.loads(file.read_bytes())
            if stored["version"] > FORMAT_VERSION:
                raise AntheError(
                    f"{file}: baseline version {stored['version']} is newer than this anthe reads "
                    f"({FORMAT_VERSION}); upgrade anthe"
                )
            return cls(file, {name: list(map(str, ids)) for name, ids in stored["files"].items()})
        except FileNotFoundError as error:
            raise AntheError(f"{file}: no such baseline; --write-baseline makes one") from error
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise AntheError(
                f"{file}: not a baseline, or damaged; --write-baseline makes a new file"
            ) from error

    def unknown(self, path: Path, source: str, findings: Iterable[Finding]) -> list[Finding]:
        """The findings beyond those recorded: a second copy of a known error is new."""
        allowed = Counter(self._known.get(self._name(path), ()))
        new = []
        for finding in findings:
            key = fingerprint(source, finding)
            allowed[key] -= 1
            if allowed[key] < 0:
                new.append(finding)
        return new

    def record(self, path: Path, source: str, findings: Iterable[Finding]) -> None:
        self._known[self._name(path)] = sorted(fingerprint(source, f) for f in findings)

    def write(self) -> None:
        """Files that were not checked keep their entries, for as long as they exist."""
        files = {
            name: fingerprints
            for name, fingerprints in sorted(self._known.items())
            if fingerprints and (self._folder / name).exists()
        }
        stored = json.dumps({"version": FORMAT_VERSION, "files": files}, indent=2)
        write_file(self._file, f"{stored}\n".encode())

    def _name(self, path: Path) -> str:
        return Path(os.path.relpath(path.resolve(), self._folder)).as_posix()
