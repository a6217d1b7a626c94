"""The places in a document that its ignore comments silence."""

from collections.abc import Iterable

from anthe.intervals import Intervals
from anthe.prose import Ignore, Prose


class Silences:
    def __init__(self, ignores: Iterable[Ignore]) -> None:
        spans: dict[frozenset[str], list[tuple[int, int]]] = {}
        for ignore in ignores:
            spans.setdefault(ignore.codes, []).append((ignore.start, ignore.end))
        self._spans = {codes: Intervals(own) for codes, own in spans.items()}

    def cover(self, prose: Prose, offset: int, codes: Iterable[str]) -> bool:
        """Whether one of `codes` is silenced at that offset of the block."""
        position = prose.source_span(offset, offset + 1)[0]
        return any(
            position in spans and (not silenced or not silenced.isdisjoint(codes))
            for silenced, spans in self._spans.items()
        )
