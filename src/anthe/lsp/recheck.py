"""Checking a text again and again, at the cost of what has changed."""

from collections.abc import Callable, Hashable, Iterator, Sequence

from anthe.checks.suggestion import Suggestion
from anthe.engines.protocol import Predictor
from anthe.finding import Finding, Level
from anthe.prose import Document, Prose
from anthe.review import Review
from anthe.settings import Settings

_LOOK_BACK = 1000  # characters: more than an engine or an explanation reads before a block


class Recheck:
    """Keeps the suggestions for each block until it, or the text just before it, changes.

    They are placed in the source afresh each time, so the findings are those of a first check.
    """

    def __init__(self, load: Callable[[], Predictor], settings: Settings) -> None:
        self._review = Review(load, settings)
        self._known: dict[Hashable, tuple[int, list[Suggestion]]] = {}  # with the block's number

    def findings(self, document: Document, level: Level) -> list[Finding]:
        return self._review.place(document, self._suggestions(document.blocks), level)

    def _suggestions(self, blocks: Sequence[Prose]) -> Iterator[list[Suggestion]]:
        reaches = list(_reaches(blocks))
        keys = [_key(blocks[reach.start : reach.stop]) for reach in reaches]
        stale = {number for number, key in enumerate(keys) if key not in self._known}
        needed = sorted({earlier for number in stale for earlier in reaches[number]})
        excerpt = [blocks[number] for number in needed]
        for place, suggestions in enumerate(self._review.suggestions(excerpt)):
            if needed[place] in stale:
                self._known[keys[needed[place]]] = place, suggestions
        self._known = {key: self._known[key] for key in keys}
        for number, key in enumerate(keys):
            place, suggestions = self._known[key]
            yield [_moved(suggestion, number - place) for suggestion in suggestions]


def _reaches(blocks: Sequence[Prose]) -> Iterator[range]:
    """For each block, the numbers of those that its suggestions depend on. Its own is the last."""
    first = behind = 0
    for number, block in enumerate(blocks):
        while behind - len(blocks[first].text) >= _LOOK_BACK:
            behind -= len(blocks[first].text)
            first += 1
        yield range(first, number + 1)
        behind += len(block.text)


def _key(blocks: Sequence[Prose]) -> Hashable:
    own = blocks[-1]
    return own.role, own.quoted, *own.spoken.items(), *(block.text for block in blocks)


def _moved(suggestion: Suggestion, distance: int) -> Suggestion:
    if not (distance and (mention := suggestion.reason.mention)):
        return suggestion
    moved = mention._replace(block=mention.block + distance)
    return suggestion._replace(reason=suggestion.reason._replace(mention=moved))
