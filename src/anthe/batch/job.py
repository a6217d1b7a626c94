"""A batch job: partitions go out to the workers in small tasks, and come back as parts."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from distributed import Client, Future, KilledWorker

from anthe.batch.corpus import Shard, check_readable, find_shards
from anthe.batch.output import Output
from anthe.batch.records import Columns, Partition, Record
from anthe.batch.worker import Recipe, digest, fix_records
from anthe.errors import AntheError

_TASK_CHARACTERS = 5_000  # about a second: short enough to share out a small corpus evenly
_TASKS_A_THREAD = 4


class Step(NamedTuple):
    """A part that is done."""

    size: int  # of its input
    resumed: bool = False
    records: int = 0
    changed: int = 0
    words: int = 0


class _Pending(NamedTuple):
    shard: Shard
    part: Path
    partition: Partition
    records: list[Record]
    tasks: list[Future[list[Record]]]


@dataclass
class Job:
    shards: list[Shard]
    output: Output
    columns: Columns
    part_size: int
    recipe: Recipe

    @classmethod
    def open(
        cls, corpus: Path, folder: Path, columns: Columns, part_size: int, recipe: Recipe
    ) -> Job:
        """Check the input and claim the output folder, before any cluster starts."""
        job = cls(find_shards(corpus, folder), Output(folder), columns, part_size, recipe)
        check_readable(job.shards, columns)
        job.output.claim(job._identity())
        return job

    def size(self) -> int:
        return sum(shard.path.stat().st_size for shard in self.shards)

    def run(self, client: Client, on_error: Callable[[AntheError], None]) -> Iterator[Step]:
        """Write the missing parts in order, and read ahead only enough to keep the workers busy."""
        pending: deque[_Pending] = deque()
        for shard, part, partition in self._partitions(on_error):
            if self.output.has(part):
                yield Step(partition.size, resumed=True)
                continue
            records = partition.records()
            tasks = [
                client.submit(fix_records, self.recipe, share, pure=False)
                for share in _shares(records)
            ]
            pending.append(_Pending(shard, part, partition, records, tasks))
            enough = _TASKS_A_THREAD * max(sum(client.nthreads().values()), 1)
            while sum(len(each.tasks) for each in pending) - len(pending[0].tasks) >= enough:
                yield self._finish(pending.popleft())
        while pending:
            yield self._finish(pending.popleft())

    def _partitions(
        self, on_error: Callable[[AntheError], None]
    ) -> Iterator[tuple[Shard, Path, Partition]]:
        for shard in self.shards:
            try:
                for part, partition in shard.partitions(self.columns, self.part_size):
                    yield shard, part, partition
            except AntheError as error:
                on_error(error)

    def _finish(self, pending: _Pending) -> Step:
        shard, part, partition, records, tasks = pending
        try:
            fixed = [record for task in tasks for record in task.result()]
        except KilledWorker as error:
            raise AntheError(
                f"{shard.path}: worker after worker died between lines {records[0].line} and "
                f"{records[-1].line}, perhaps for lack of memory; run again to resume"
            ) from error
        rejections = [
            {
                "file": shard.name.as_posix(),
                "line": record.line,
                "cause": record.problem,
                "record": partition.original(index),
            }
            for index, record in enumerate(fixed)
            if record.problem
        ]
        self.output.write(part, partition.encode(fixed), rejections)
        kept = [
            (old.text, new.text) for old, new in zip(records, fixed, strict=True) if not new.problem
        ]
        return Step(
            partition.size,
            records=len(kept),
            changed=sum(old != new for old, new in kept),
            words=sum(len(old.split()) for old, _ in kept if old),
        )

    def _identity(self) -> dict[str, Any]:
        """All that decides the parts. Where the files lie and who does the work do not."""
        settings = asdict(self.recipe.settings)
        for unused in ("file", "exclude", "level", "fix_level"):
            del settings[unused]
        return {
            "input": {shard.name.as_posix(): digest([shard.path]) for shard in self.shards},
            "engine": self.recipe.engine.digest,
            "anthe": self.recipe.engine.anthe,
            "settings": settings,
            "--level": self.recipe.level,
            "--input-format": self.recipe.input_format,
            "--column": self.columns.text,
            "--findings-column": self.columns.findings,
            "--part-size": self.part_size,
        }


def _shares(records: list[Record]) -> Iterator[list[Record]]:
    share: list[Record] = []
    characters = 0
    for record in records:
        share.append(record)
        characters += len(record.text or "")
        if characters >= _TASK_CHARACTERS:
            yield share
            share, characters = [], 0
    if share:
        yield share
