"""The papers' task: take the articles out of a text, and count the errors in putting them back."""

import re
from collections import Counter
from dataclasses import dataclass

from anthe.engines.thresholds import EditKind
from anthe.evaluation.article_edits import article_edits
from anthe.gaps import find_gaps, opens_sentence

_ARTICLE = re.compile(r"(?<![\w&/'’.-])((?:(?:the|an?)\s+)+)(\w*)", re.IGNORECASE)


@dataclass(frozen=True)
class RestorationScore:
    swaps: int  # "a" for "the", or the other way round
    insertions: int  # an article where the original has none
    deletions: int  # none where the original has one
    words: int  # of the original
    gaps: int

    @property
    def errors(self) -> int:
        return self.swaps + self.insertions + self.deletions

    @property
    def errors_per_100_words(self) -> float:
        return 100 * self.errors / max(self.words, 1)

    @property
    def accuracy(self) -> float:
        """The percentage of gaps, one before each word, that hold the original's article."""
        return 100 - 100 * self.errors / max(self.gaps, 1)


def strip_articles(text: str) -> str:
    """The text without a, an and the. A sentence's capital moves on, or it would leave a trace."""

    def following(match: re.Match[str]) -> str:
        articles, word = match.groups()
        moves = articles[0].isupper() and word.islower() and opens_sentence(text, match.start())
        return word.capitalize() if moves else word

    return _ARTICLE.sub(following, text)


def score_restoration(original: str, restored: str) -> RestorationScore:
    """Count the errors, with "a" and "an" as one article."""
    errors = Counter(
        edit.kind
        for edit in article_edits(original, restored)
        if {edit.old, edit.new} != {"a", "an"}
    )
    return RestorationScore(
        swaps=errors[EditKind.REPLACED],
        insertions=errors[EditKind.MISSING],
        deletions=errors[EditKind.UNNECESSARY],
        words=len(original.split()),
        gaps=len(find_gaps(original)),
    )
