"""A unified diff of a fix. Every line stays a line, so the two sides need no aligning."""

import re
from collections.abc import Iterator
from itertools import groupby

from click import style

from anthe.reports.wording import harmless

_CONTEXT = 3
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_COLOURS = {"-": "red", "+": "green", "@": "cyan"}


def unified_diff(path: str, before: str, after: str) -> Iterator[str]:
    """The lines of a patch for `patch -p0`, each with its line end."""
    pairs = list(zip(_LINE.findall(before), _LINE.findall(after), strict=True))
    name = harmless(path) + ("\t" if " " in path else "")  # the tab shows where the name ends
    if before != after:
        yield from (f"--- {name}\n", f"+++ {name}\n")
    for start, end in _hunks(pairs):
        yield f"@@ -{start + 1},{end - start} +{start + 1},{end - start} @@\n"
        for same, run in groupby(pairs[start:end], key=lambda pair: pair[0] == pair[1]):
            old, new = zip(*run, strict=True)
            for sign, lines in [(" ", old)] if same else [("-", old), ("+", new)]:
                for line in lines:
                    yield from _signed(sign, line)


def for_terminal(line: str) -> str:
    return style(harmless(line.rstrip("\r\n")), fg=_COLOURS.get(line[0])) + "\n"


def _hunks(pairs: list[tuple[str, str]]) -> list[tuple[int, int]]:
    hunks: list[tuple[int, int]] = []
    for number, (old, new) in enumerate(pairs):
        if old != new:
            start = max(number - _CONTEXT, 0)
            if hunks and start <= hunks[-1][1]:
                start = hunks.pop()[0]
            hunks.append((start, min(number + 1 + _CONTEXT, len(pairs))))
    return hunks


def _signed(sign: str, line: str) -> list[str]:
    if line.endswith("\n"):
        return [sign + line]
    return [f"{sign}{line}\n", "\\ No newline at end of file\n"]
