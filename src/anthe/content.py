"""Checking and fixing the bytes of a file, in any format."""

from __future__ import annotations

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from anthe import formats
from anthe.edits import apply_edits
from anthe.errors import AntheError
from anthe.finding import Finding, Level
from anthe.limits import check_file_size
from anthe.prose import Document

if TYPE_CHECKING:
    from anthe.checker import Checker

Reader = Callable[[str], Document]

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # holds a .doc, or an encrypted .docx
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")


class Checked(NamedTuple):
    source: str  # the text that the findings' spans count in; for Word, a line a paragraph
    findings: list[Finding]


class FixedContent(NamedTuple):
    data: bytes
    before: str
    after: str
    applied: list[Finding]
    left: list[Finding]


class _File(Protocol):
    """A file's text, and the way from a changed text back to bytes."""

    source: str

    def read(self, source: str, /) -> Document: ...
    def locate(self, findings: Iterable[Finding]) -> list[Finding]: ...
    def with_source(self, source: str) -> bytes: ...


class _TextFile:
    def __init__(self, data: bytes, read: Reader) -> None:
        self.source = decode(data)
        self.read = read
        self._mark = BOM_UTF8 if data.startswith(BOM_UTF8) else b""

    def locate(self, findings: Iterable[Finding]) -> list[Finding]:
        return list(findings)

    def with_source(self, source: str) -> bytes:
        return self._mark + source.encode()


def check_content(
    checker: Checker,
    data: bytes,
    input_format: str,
    *,
    level: Level | None = None,
    read: Reader | None = None,
) -> Checked:
    """`read` takes the place of a text format's own reader, as in a LaTeX project."""
    file = _open(data, input_format, read)
    findings = checker.check_document(file.read(file.source), level=level)
    return Checked(file.source, file.locate(findings))


def fix_content(
    checker: Checker,
    data: bytes,
    input_format: str,
    *,
    level: Level | None = None,
    read: Reader | None = None,
) -> FixedContent:
    """With nothing to fix, the same bytes come back. Word gets tracked changes."""
    file = _open(data, input_format, read)
    fixed = checker.fix_source(file.source, file.read, level=level)
    applied, left = file.locate(fixed.applied), file.locate(fixed.left)
    return FixedContent(file.with_source(fixed.text), file.source, fixed.text, applied, left)


def edit_content(data: bytes, input_format: str, edits: Sequence[tuple[Finding, str]]) -> bytes:
    """Put in the chosen replacement of each finding that `check_content` gave for `data`."""
    file = _open(data, input_format)
    return file.with_source(apply_edits(file.source, edits))


def comment_content(data: bytes, findings: Sequence[Finding]) -> bytes:
    """A copy of a Word file with each finding's reason as a comment."""
    from anthe.formats.word import WordFile

    _refuse_unreadable(data)
    return WordFile(data).with_comments(findings)


def decode(data: bytes) -> str:
    """The text of a UTF-8 file, without its byte-order mark."""
    _refuse_unreadable(data)
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise AntheError("UTF-16 text; save it as UTF-8")
    if data.startswith(_ZIP):
        raise AntheError("a zip archive, not text; if it is a Word file, name it .docx")
    if b"\0" in data:
        raise AntheError("a binary file or UTF-16, not UTF-8 text (it holds NUL bytes)")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise AntheError(
            f"not UTF-8 (byte {error.object[error.start]:#04x} on line {line}); save it as UTF-8"
        ) from error


def _open(data: bytes, input_format: str, read: Reader | None = None) -> _File:
    if input_format != "docx":
        return _TextFile(data, read or (lambda source: formats.read(source, input_format)))
    from anthe.formats.word import WordFile

    _refuse_unreadable(data)
    return WordFile(data)


def _refuse_unreadable(data: bytes) -> None:
    """Name the kinds of file that no format reads."""
    check_file_size(len(data))
    if data.startswith(b"%PDF-"):
        raise AntheError("a PDF, which anthe cannot read; check the document it was made from")
    if data.startswith(b"{\\rtf"):
        raise AntheError("an RTF file, which anthe cannot read; save it as .docx")
    if data.startswith(_COMPOUND_FILE):
        if _ENCRYPTED_STREAM in data:
            raise AntheError("a password-protected Word file; save a copy without the password")
        raise AntheError("an old Office file (.doc), which anthe cannot read; save it as .docx")
