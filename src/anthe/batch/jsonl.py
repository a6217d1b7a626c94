"""JSON Lines, plain or compressed. Outside the text's own value, every byte of a line is kept."""

import bz2
import gzip
import io
import json
import lzma
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import pyarrow as pa

from anthe.batch.records import Columns, Record
from anthe.errors import AntheError
from anthe.limits import MAX_FILE_BYTES, check_file_size


class _Codec(NamedTuple):
    open: Callable[[BinaryIO], Any]
    compress: Callable[[bytes], bytes]


_PLAIN = _Codec(lambda file: file, bytes)
CODECS = {
    ".gz": _Codec(gzip.open, lambda data: gzip.compress(data, mtime=0)),
    ".bz2": _Codec(bz2.open, bz2.compress),
    ".xz": _Codec(lzma.open, lzma.compress),
    ".zst": _Codec(
        lambda file: io.BufferedReader(pa.CompressedInputStream(file, "zstd")),
        lambda data: pa.compress(data, "zstd", asbytes=True),
    ),
}
_DECODER = json.JSONDecoder(parse_int=float)  # only the text is used, and `int` limits its digits
_PUNCTUATION = re.compile(r"\s*[{:,}]\s*")


def partitions(path: Path, columns: Columns, records: int) -> Iterator["_Partition"]:
    codec = CODECS.get(path.suffix.lower(), _PLAIN)
    try:
        with path.open("rb") as file, codec.open(file) as stream:
            lines, position = _numbered_lines(stream), 0
            while chunk := list(islice(lines, records)):
                size, position = file.tell() - position, file.tell()
                yield _Partition(chunk, columns, codec, size)
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise AntheError(f"{path}: cannot be read to its end ({error})") from error


def _numbered_lines(stream: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank. Of one past the size limit, only enough is held to say so."""
    for number, line in enumerate(iter(lambda: stream.readline(MAX_FILE_BYTES + 1), b""), 1):
        rest = line
        while len(rest) > MAX_FILE_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_FILE_BYTES + 1)
        if (content := line.removeprefix(BOM_UTF8)).strip():
            yield number, content


@dataclass(frozen=True)
class _Partition:
    lines: list[tuple[int, bytes]]
    columns: Columns
    codec: _Codec
    size: int

    def records(self) -> list[Record]:
        return [self._record(number, line) for number, line in self.lines]

    def encode(self, fixed: Sequence[Record]) -> bytes:
        lines = (
            self._rewritten(line.decode(), record)
            for (_, line), record in zip(self.lines, fixed, strict=True)
            if not record.problem
        )
        return self.codec.compress("".join(lines).encode())

    def original(self, index: int) -> str:
        return self.lines[index][1].decode(errors="backslashreplace").rstrip("\r\n")

    def _record(self, number: int, line: bytes) -> Record:
        try:
            return Record(number, self._text(line))
        except UnicodeError:
            problem = "not UTF-8, or holds half of a surrogate pair"
        except json.JSONDecodeError as error:
            problem = f"not JSON ({error.msg}: column {error.pos + 1})"
        except RecursionError:
            problem = "nested too deeply"
        except AntheError as error:
            problem = str(error)
        return Record(number, None, problem=problem)

    def _text(self, line: bytes) -> str | None:
        check_file_size(len(line))
        fields = _DECODER.decode(line.decode())
        if not isinstance(fields, dict):
            raise AntheError("not a JSON object")
        if self.columns.text not in fields:
            raise AntheError(f"no field {self.columns.text!r} among {list(fields)[:20]}")
        if self.columns.findings in fields:
            raise AntheError(f"already has a field {self.columns.findings!r}")
        text = fields[self.columns.text]
        if text is None:
            return None
        if not isinstance(text, str):
            raise AntheError(f"the field {self.columns.text!r} is not a string")
        return text.encode().decode()  # JSON can spell what UTF-8 cannot

    def _rewritten(self, line: str, record: Record) -> str:
        start, end = _value_span(line, self.columns.text)
        if json.loads(written := line[start:end]) != record.text:
            escape = written.isascii()
            line = line[:start] + json.dumps(record.text, ensure_ascii=escape) + line[end:]
        if self.columns.findings:
            body, brace, rest = line.rpartition("}")
            added = f"{json.dumps(self.columns.findings)}: {json.dumps(record.findings)}"
            line = f"{body}, {added}{brace}{rest}"
        return line if line.endswith("\n") else line + "\n"


def _value_span(line: str, field: str) -> tuple[int, int]:
    """Where a field's value stands in a valid object. Of two of one name, the last counts."""
    spans, end = {}, 0
    while (start := _past_punctuation(line, end)) < len(line):
        name, end = _DECODER.raw_decode(line, start)
        start = _past_punctuation(line, end)
        _, end = _DECODER.raw_decode(line, start)
        spans[name] = start, end
    return spans[field]


def _past_punctuation(line: str, offset: int) -> int:
    match = _PUNCTUATION.match(line, offset)
    return match.end() if match else offset
