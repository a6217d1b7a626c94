"""From offsets in a source to lines and columns."""

import re
from bisect import bisect_right

from anthe.finding import Span

BYTE_ORDER_MARK = "\ufeff"
LINE_END = re.compile(r"\r\n?|\n")


class Lines:
    """The lines of a source. As in an editor, a byte-order mark takes no column."""

    def __init__(self, source: str) -> None:
        self._length = len(source)
        self._starts = [int(source.startswith(BYTE_ORDER_MARK))]
        self._starts += (match.end() for match in LINE_END.finditer(source))

    def span(self, start: int, end: int) -> Span:
        index = self._index(start)
        return Span(start, end, index + 1, start - self._starts[index] + 1)

    def around(self, offset: int) -> tuple[int, int]:
        """The start of the line that holds `offset`, and the start of the next."""
        index = self._index(offset)
        is_last = index + 1 == len(self._starts)
        return self._starts[index], self._length if is_last else self._starts[index + 1]

    def _index(self, offset: int) -> int:
        return max(bisect_right(self._starts, offset) - 1, 0)
