"""Asks an engine about the blocks of a document."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from anthe.engines.protocol import Passage, Predictor, Task

if TYPE_CHECKING:
    from anthe.engines.protocol import Probabilities
    from anthe.prose import Prose

_CONTEXT_LENGTH = 300  # characters


class Answers:
    """Remembers the last document's answers, so that `fix` asks only about what it changed."""

    def __init__(self, load: Callable[[], Predictor], task: Task) -> None:
        self._load = load
        self._task = task
        self._known: dict[Passage, Probabilities] = {}

    def about(self, blocks: Sequence[Prose]) -> list[Probabilities]:
        """For each block, a row of probabilities for each of its gaps."""
        contexts = ["", *(_end_of(block.text) for block in blocks)]
        passages = [Passage(block.text, contexts[i]) for i, block in enumerate(blocks)]
        if new := [passage for passage in dict.fromkeys(passages) if passage not in self._known]:
            self._known.update(zip(new, self._load().predict(new, self._task), strict=True))
        self._known = {passage: self._known[passage] for passage in passages}
        return [self._known[passage] for passage in passages]


def _end_of(text: str) -> str:
    if len(text) <= _CONTEXT_LENGTH:
        return text
    return text[-_CONTEXT_LENGTH:].partition(" ")[2]
