"""The files of a corpus, and the part that each run of their records becomes."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from anthe.batch import jsonl, parquet
from anthe.batch.records import Columns, Partition
from anthe.errors import AntheError

_COMPRESSED = "|".join(map(re.escape, jsonl.CODECS))
# Corpora also name JSON Lines `.json.gz`. A plain `.json` in a folder is more likely metadata.
_IN_FOLDER = re.compile(
    rf"\.(parquet|pq|(jsonl|ndjson)({_COMPRESSED})?|json({_COMPRESSED}))$", re.I
)
_NAMED = re.compile(rf"{_IN_FOLDER.pattern}|\.json$", re.I)
_PROBE = 1000  # records of each file in which to look for the text field


class Shard(NamedTuple):
    """One input file."""

    number: int
    path: Path
    name: Path  # relative to the corpus
    suffix: str

    def partitions(self, columns: Columns, records: int) -> Iterator[tuple[Path, Partition]]:
        """Each partition with its part's name. Folders like `lang=en` hold a field, and stay."""
        reader = parquet if self.suffix.lower() in (".parquet", ".pq") else jsonl
        folder = Path(*(name for name in self.name.parent.parts if "=" in name))
        for number, partition in enumerate(reader.partitions(self.path, columns, records)):
            yield folder / f"part-{self.number:05}-{number:06}{self.suffix}", partition


def find_shards(corpus: Path, output: Path) -> list[Shard]:
    corpus.stat()  # raises if it is missing
    if corpus.is_dir():
        pattern, root = _IN_FOLDER, corpus
        paths = [path for path in sorted(corpus.rglob("*")) if _is_input(path, corpus, output)]
    else:
        pattern, root, paths = _NAMED, corpus.parent, [corpus]
    matches = [(path, match[0]) for path in paths if (match := pattern.search(path.name))]
    if not matches:
        raise AntheError(
            f"{corpus}: found no .parquet or .jsonl (plain, or {', '.join(jsonl.CODECS)})"
        )
    return [
        Shard(number, path, path.relative_to(root), suffix)
        for number, (path, suffix) in enumerate(matches)
    ]


def _is_input(path: Path, corpus: Path, output: Path) -> bool:
    hidden = any(name.startswith((".", "_")) for name in path.relative_to(corpus).parts)
    return path.is_file() and not hidden and not path.resolve().is_relative_to(output.resolve())


def check_readable(shards: list[Shard], columns: Columns) -> None:
    """Refuse a corpus that opens with bad records alone, as it does with the wrong --column."""
    problems = []
    for shard in shards:
        try:
            for _, partition in shard.partitions(columns, _PROBE):
                records = partition.records()
                if not all(record.problem for record in records):
                    return
                problems.append(
                    f"{shard.path}: no usable record; line {records[0].line}: {records[0].problem}"
                )
                break
        except AntheError as error:
            problems.append(str(error))
    if problems:
        raise AntheError(problems[0])
