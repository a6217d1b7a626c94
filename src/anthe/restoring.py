"""Puts articles into text that has none."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from anthe.answers import Answers
from anthe.checks.capitals import Capitals
from anthe.checks.choice import change_for
from anthe.checks.language import is_english
from anthe.checks.names import listed_article
from anthe.checks.phrases import is_ignored
from anthe.checks.words import touches_article
from anthe.edits import Edit, rewrite, splice
from anthe.engines.protocol import Predictor, Task
from anthe.engines.thresholds import EditKind
from anthe.gaps import Article, Gap, iter_gaps
from anthe.silences import Silences

if TYPE_CHECKING:
    from anthe.engines.protocol import Probabilities
    from anthe.prose import Document
    from anthe.settings import Settings


def restore(document: Document, load: Callable[[], Predictor], settings: Settings) -> str:
    """The source with the best article in every empty gap that the user has not ruled out."""
    capitals = Capitals(document.blocks, settings, restoring=True)
    answers = Answers(load, Task.RESTORE).about(document.blocks)
    silences = Silences(document.ignores)
    edits: list[Edit] = []
    for prose, probabilities in zip(document.blocks, answers, strict=True):
        for gap, article in _best_articles(prose.text, probabilities, settings):
            change = change_for(prose, gap, article, settings)
            is_silenced = silences.cover(prose, gap.start, [EditKind.MISSING])
            if is_silenced or is_ignored(prose, change, settings.ignore):
                continue
            if made := rewrite(document.source, prose, change, capitals.casing(prose, change)):
                edits += made.edits
    return splice(document.source, sorted(edits))


def _best_articles(
    text: str, probabilities: Probabilities, settings: Settings
) -> Iterator[tuple[Gap, Article]]:
    served = -1  # an article before an opening quote serves the word after it too
    for gap, row in zip(iter_gaps(text), probabilities.tolist(), strict=True):
        best = listed_article(text, gap.word_start, settings)
        if best is None:
            best = max(Article, key=row.__getitem__)  # NONE where the engine abstains
        if gap.start == served:
            served = gap.word_end
        elif (
            best
            and not gap.written
            and not touches_article(text, gap.start)
            and is_english(text, gap.start)
        ):
            served = gap.word_end
            yield gap, best
