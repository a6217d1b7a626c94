"""Between offsets in code points and the lines and columns of the protocol."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from lsprotocol.types import Position, Range
from pygls.workspace import PositionCodec

from anthe.lines import LINE_END

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


class Positions:
    """pygls has its own, but takes a form feed and U+2028 for line ends, which no editor does."""

    def __init__(self, source: str, codec: PositionCodec) -> None:
        ends = list(LINE_END.finditer(source))
        self._starts = [0, *(end.end() for end in ends)]
        self._ends = [*(end.start() for end in ends), len(source)]
        self._wide = [match.start() for match in _NOT_ASCII.finditer(source)]
        extras = (codec.client_num_units(source[offset]) - 1 for offset in self._wide)
        self._extra_units = [0, *accumulate(extras)]

    def range(self, start: int, end: int) -> Range:
        return Range(self._position(start), self._position(end))

    def offset(self, position: Position) -> int:
        """A position past the end of its line, or of the text, stands for that end."""
        if position.line >= len(self._starts):
            return self._ends[-1]
        start, end = self._starts[position.line], self._ends[position.line]
        units = self._units(start) + position.character
        return start + bisect_left(range(start, end), units, key=self._units)

    def _position(self, offset: int) -> Position:
        line = bisect_right(self._starts, offset) - 1
        return Position(line, self._units(offset) - self._units(self._starts[line]))

    def _units(self, offset: int) -> int:
        return offset + self._extra_units[bisect_left(self._wide, offset)]
