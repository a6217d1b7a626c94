"""Reads M2 files: tokenized sentences, each with its annotators' corrections."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from anthe.errors import AntheError

_NO_CORRECTION = {"noop", "UNK", "Um"}
_FIELDS = 6
_SPACING = [
    (re.compile(r"``|''"), '"'),
    (re.compile(r" (?=n't|'(?:s|m|d|re|ve|ll)\b|[.,;:!?%)\]])"), ""),
    (re.compile(r"(?<=[(\[$]) "), ""),
    (re.compile(r"(?<=\w) - (?=\w)"), "-"),
    (re.compile(r'" ([^"]*?) ?"'), r'"\1"'),
]


class Sentence(NamedTuple):
    source: str
    references: tuple[str, ...]  # one for each annotator


class _Correction(NamedTuple):
    start: int
    end: int
    tokens: list[str]


def detokenize(text: str) -> str:
    """Tokenized text as it would be typed."""
    for pattern, replacement in _SPACING:
        text = pattern.sub(replacement, text)
    return text


def _corrected(tokens: list[str], corrections: list[_Correction]) -> str:
    corrected = list(tokens)
    in_order = sorted(corrections, key=lambda one: (one.start, one.end))
    for start, end, new in reversed(in_order):
        corrected[start:end] = new
    return detokenize(" ".join(corrected))


def _annotate(line: str, annotators: dict[str, list[_Correction]]) -> None:
    fields = line.split("|||")
    if len(fields) < _FIELDS:
        raise ValueError(line)
    start, end = map(int, fields[0].split())
    corrections = annotators[fields[-1].strip()]
    if fields[1] not in _NO_CORRECTION:
        tokens = fields[2].split("||")[0].replace("-NONE-", "").split()
        corrections.append(_Correction(start, end, tokens))


def parse_m2(text: str, name: str = "M2") -> list[Sentence]:
    blocks: list[tuple[list[str], dict[str, list[_Correction]]]] = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line[:2].rstrip() == "S":
                blocks.append((line[2:].split(), defaultdict(list)))
            elif line.startswith("A ") and blocks:
                _annotate(line[2:], blocks[-1][1])
            elif line.strip():
                raise ValueError(line)
        except ValueError:
            raise AntheError(
                f"{name}:{number}: expected an M2 line, 'S sentence' or 'A start end|||type|||...'"
            ) from None
    if not blocks:
        raise AntheError(f"{name}: holds no sentence")
    return [
        Sentence(
            _corrected(tokens, []),
            tuple(_corrected(tokens, own) for own in list(annotators.values()) or [[]]),
        )
        for tokens, annotators in blocks
    ]


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise AntheError(f"{path}: not UTF-8 text; save it as UTF-8") from error
    except OSError as error:
        raise AntheError(f"{path}: {error.strerror}") from error


def read_m2(path: Path) -> list[Sentence]:
    return parse_m2(read_text(path), str(path))
