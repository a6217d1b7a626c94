"""A folder of clean text as paragraphs."""

import json
import lzma
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from anthe.errors import AntheError

_SUFFIXES = (".txt", ".jsonl", ".jsonl.xz")
_BLANK_LINE = re.compile(r"\n\s*\n")


def corpus_files(folder: Path) -> dict[str, Path]:
    """The corpus's files, each under its path within the folder, less the suffix."""
    if not folder.is_dir():
        raise AntheError(f"{folder}: not a folder")
    files = {
        path.relative_to(folder).as_posix().removesuffix(suffix): path
        for path in sorted(folder.rglob("*"))
        for suffix in _SUFFIXES
        if path.name.endswith(suffix) and path.is_file()
    }
    if not files:
        raise AntheError(f"{folder}: holds no {', '.join(_SUFFIXES)} file")
    return files


def _texts(path: Path) -> Iterator[str]:
    opener = lzma.open if path.suffix == ".xz" else open
    with opener(path, "rt", encoding="utf-8-sig") as file:
        if path.suffix == ".txt":
            yield file.read()
            return
        for number, line in enumerate(file, 1):
            try:
                if line.strip():
                    yield json.loads(line)["text"].strip()
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                raise AntheError(
                    f'{path}:{number}: not a JSON object with a string "text"'
                ) from error


def read_documents(path: Path) -> Iterator[list[str]]:
    """The paragraphs of each document, each on one line. A text file is one document."""
    try:
        for text in _texts(path):
            paragraphs = _BLANK_LINE.split(unicodedata.normalize("NFKC", text))
            yield [" ".join(words) for paragraph in paragraphs if (words := paragraph.split())]
    except UnicodeDecodeError as error:
        raise AntheError(f"{path}: not UTF-8 text; save it as UTF-8") from error
    except (OSError, EOFError, lzma.LZMAError) as error:
        raise AntheError(f"{path}: cannot be read ({error})") from error


def read_paragraphs(path: Path) -> list[str]:
    return [paragraph for document in read_documents(path) for paragraph in document]


def read_sources(folder: Path) -> dict[str, list[str]]:
    return {name: read_paragraphs(path) for name, path in corpus_files(folder).items()}
