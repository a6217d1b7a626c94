"""Parquet. The other columns pass through Arrow untouched, with their types and metadata."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from anthe.batch.records import FINDING, Columns, Record
from anthe.errors import AntheError

_TEXT_TYPES = (pa.string(), pa.large_string(), pa.string_view(), pa.null())


def partitions(path: Path, columns: Columns, records: int) -> Iterator["_Partition"]:
    try:
        with pq.ParquetFile(path) as file:
            _check_schema(file.schema_arrow, columns)
            bytes_a_row = path.stat().st_size / max(file.metadata.num_rows, 1)
            for number, table in enumerate(_tables(file, records)):
                size = round(len(table) * bytes_a_row)
                yield _Partition(table, number * records + 1, columns, size)
    except AntheError as error:
        raise AntheError(f"{path}: {error}") from error
    except (OSError, pa.ArrowException) as error:
        raise AntheError(f"{path}: cannot be read as Parquet ({error})") from error


def _check_schema(schema: pa.Schema, columns: Columns) -> None:
    if schema.names.count(columns.text) != 1:
        raise AntheError(f"no one column {columns.text!r} among {schema.names}; use --column")
    if columns.findings in schema.names:
        raise AntheError(f"already has a column {columns.findings!r}")
    kind = schema.field(columns.text).type
    if (kind.value_type if pa.types.is_dictionary(kind) else kind) not in _TEXT_TYPES:
        raise AntheError(f"the column {columns.text!r} holds {kind}, not strings")


def _tables(file: pq.ParquetFile, rows: int) -> Iterator[pa.Table]:
    """Tables of exactly `rows` rows but for the last, wherever Arrow ends its own batches."""
    held = pa.Table.from_batches([], file.schema_arrow)
    for batch in file.iter_batches(rows):
        held = pa.Table.from_batches([*held.to_batches(), batch], file.schema_arrow)
        if len(held) >= rows:
            yield held.slice(0, rows)
            held = held.slice(rows)
    if len(held):
        yield held


@dataclass(frozen=True)
class _Partition:
    table: pa.Table
    first_row: int
    columns: Columns
    size: int

    def records(self) -> list[Record]:
        values = self.table[self.columns.text]
        return [_record(row, value) for row, value in enumerate(values, self.first_row)]

    def encode(self, fixed: Sequence[Record]) -> bytes:
        kept = [record for record in fixed if not record.problem]
        table = self.table
        if len(kept) < len(fixed):
            rows = [table.slice(record.line - self.first_row, 1) for record in kept]
            table = pa.concat_tables([table.slice(0, 0), *rows])
        field = table.schema.field(self.columns.text)
        texts = pa.array([record.text for record in kept], field.type)
        table = table.set_column(table.schema.get_field_index(field.name), field, texts)
        if self.columns.findings:
            findings = pa.array([record.findings for record in kept], pa.list_(FINDING))
            table = table.append_column(self.columns.findings, findings)
        sink = pa.BufferOutputStream()
        pq.write_table(table, sink, compression="zstd")
        return bytes(sink.getvalue())

    def original(self, index: int) -> None:
        return None


def _record(row: int, value: pa.Scalar) -> Record:
    try:
        return Record(row, value.as_py())
    except UnicodeError:
        return Record(row, None, problem="not UTF-8")
