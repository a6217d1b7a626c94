"""The output folder: the parts, the records set aside, and a note of the job that made them."""

import json
from pathlib import Path
from typing import Any

from anthe.errors import AntheError
from anthe.files.storage import remove_drafts, write_file

FORMAT_VERSION = 1

# Arrow, Spark and Dask pass over names that start with an underscore.
_JOB = "_job.json"
_REJECTED = "_rejected"
_SUCCESS = "_SUCCESS"


class Output:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.rejected = folder / _REJECTED

    def claim(self, job: dict[str, Any]) -> None:
        """Start a job in an empty folder, or take up the very same job again."""
        self._folder.mkdir(parents=True, exist_ok=True)
        note = json.dumps({"version": FORMAT_VERSION} | job, indent=2) + "\n"
        if (self._folder / _JOB).exists():
            self._check_same(json.loads(note))
            remove_drafts(self._folder)
        elif any(not path.name.startswith(".") for path in self._folder.iterdir()):
            raise AntheError(f"{self._folder}: holds other files; choose a new or empty folder")
        else:
            write_file(self._folder / _JOB, note.encode())

    def has(self, part: Path) -> bool:
        return (self._folder / part).exists()

    def write(self, part: Path, data: bytes, rejections: list[dict[str, Any]]) -> None:
        """The part comes last: once it exists, all about it is done."""
        if rejections:
            self.rejected.mkdir(exist_ok=True)
            lines = "".join(json.dumps(rejection) + "\n" for rejection in rejections)
            write_file(self.rejected / f"{part.name.partition('.')[0]}.jsonl", lines.encode())
        (self._folder / part).parent.mkdir(parents=True, exist_ok=True)
        write_file(self._folder / part, data)

    def count_rejected(self) -> int:
        return sum(path.read_bytes().count(b"\n") for path in self.rejected.glob("part-*"))

    def mark_complete(self) -> None:
        write_file(self._folder / _SUCCESS, b"")

    def _check_same(self, job: dict[str, Any]) -> None:
        path = self._folder / _JOB
        try:
            earlier = dict(json.loads(path.read_bytes()))
        except (ValueError, TypeError) as error:
            raise AntheError(f"{path}: damaged; choose a new folder") from error
        if changed := [key for key, value in job.items() if earlier.get(key) != value]:
            raise AntheError(
                f"{self._folder}: holds the parts of another job (changed: {', '.join(changed)}); "
                f"repeat the job in its {_JOB}, or choose a new folder"
            )
