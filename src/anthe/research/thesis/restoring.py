"""Errors per 100 words: put articles back into text that has lost them, and compare (§4.3)."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from anthe.evaluation.restoration import score_restoration, strip_articles
from anthe.gaps import Article, find_gaps, iter_gaps
from anthe.research.corpus import Text
from anthe.research.records import Document, Labels, iter_phrases
from anthe.research.scores import Estimate, proportion

_SPELLINGS = ("", "the ", "a ")  # the score takes "a" and "an" as one


class Errors(NamedTuple):
    correct: int
    swaps: int
    insertions: int
    deletions: int
    words: int

    @property
    def total(self) -> int:
        return self.swaps + self.insertions + self.deletions

    @property
    def per_100_words(self) -> Estimate:
        return proportion(min(self.total, self.words), self.words)


def stripped(texts: Iterable[Text]) -> list[Text]:
    return [Text(text.name, tuple(map(strip_articles, text.paragraphs))) for text in texts]


def articles_at_gaps(documents: Iterable[Document], predicted: Labels) -> list[int]:
    """From an article for each phrase to one for each gap of each paragraph."""
    answers = iter(predicted.tolist())
    articles: list[int] = []
    for document in documents:
        rows = [[Article.NONE.value] * len(find_gaps(text)) for text in document.paragraphs]
        for (sentence, phrase), answer in zip(iter_phrases([document]), answers, strict=False):
            if phrase.gap is not None:
                rows[sentence.paragraph][phrase.gap] = answer
        articles += (article for row in rows for article in row)
    return articles


def _with_articles(text: str, articles: Iterator[int]) -> str:
    pieces: list[str] = []
    copied = 0
    for gap, article in zip(iter_gaps(text), articles, strict=False):
        pieces += (text[copied : gap.start], _SPELLINGS[article])
        copied = gap.start
    return "".join(pieces) + text[copied:]


def count_errors(originals: Iterable[Text], articles: Iterable[int]) -> Errors:
    """`articles` has one for each gap of the stripped originals."""
    remaining, rows = iter(articles), []
    for original in (paragraph for text in originals for paragraph in text.paragraphs):
        bare = strip_articles(original)
        score = score_restoration(original, _with_articles(bare, remaining))
        correct = score_restoration(original, bare).errors - score.swaps - score.deletions
        rows.append((correct, score.swaps, score.insertions, score.deletions, score.words))
    return Errors._make(map(sum, zip(*rows, strict=True)))
