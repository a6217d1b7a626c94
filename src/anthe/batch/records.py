"""What the corpus formats have in common."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import pyarrow as pa

FINDING = pa.struct(
    {
        "start": pa.int64(),
        "end": pa.int64(),
        "line": pa.int64(),
        "column": pa.int64(),
        "code": pa.string(),
        "level": pa.string(),
        "confidence": pa.float64(),
        "original": pa.string(),
        "replacements": pa.list_(pa.string()),
        "message": pa.string(),
        "fixable": pa.bool_(),
    }
)
"""The fields of a finding in the added column."""


class Columns(NamedTuple):
    text: str
    findings: str | None = None  # the column to add, if any


class Record(NamedTuple):
    """One record's text, before or after the fix. A null text passes through."""

    line: int  # in Parquet the row, from 1
    text: str | None
    findings: Sequence[dict[str, Any]] = ()
    problem: str | None = None  # why the record is set aside


class Partition(Protocol):
    """The run of records that becomes one part."""

    @property
    def size(self) -> int:
        """About how many bytes of its file it takes, for showing progress."""
        ...

    def records(self) -> list[Record]: ...

    def encode(self, fixed: Sequence[Record]) -> bytes:
        """The part, given each of `records()` in order. Those with a problem are left out."""
        ...

    def original(self, index: int) -> str | None:
        """A record as it was written, where the format is text."""
        ...
