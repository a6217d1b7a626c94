"""A set of offsets, given as spans."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate


class Intervals:
    def __init__(self, spans: Iterable[tuple[int, int]]) -> None:
        ordered = sorted(spans)
        self._starts = [start for start, _ in ordered]
        self._reach = list(accumulate((end for _, end in ordered), max))

    def __contains__(self, offset: int) -> bool:
        count = bisect_right(self._starts, offset)
        return count > 0 and offset < self._reach[count - 1]
