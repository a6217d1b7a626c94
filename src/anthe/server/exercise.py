"""Turns a text into an exercise: its articles become blanks, and so do some gaps with none."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from anthe import formats
from anthe.answers import Answers
from anthe.checker import Checker
from anthe.checks.capitals import Capitals
from anthe.checks.explanations import explain
from anthe.checks.language import is_english
from anthe.checks.letter_a import is_article
from anthe.checks.roles import may_omit_articles
from anthe.checks.sound import sound_at
from anthe.checks.suggestion import Change
from anthe.checks.words import touches_article
from anthe.edits import Edit, splice
from anthe.engines.protocol import Task
from anthe.engines.thresholds import EditKind
from anthe.errors import AntheError
from anthe.gaps import Article, Gap, iter_gaps
from anthe.limits import MAX_EXERCISE_CHARACTERS
from anthe.prose import Document, Prose
from anthe.settings import Settings

# Probabilities that the engine gives a choice when it sees none of the author's articles.
_NATURAL = 0.2  # a learner's answer counts
_TEMPTING = 0.03  # a gap without an article becomes a blank

_GENERAL_REASONS = {
    Article.NONE: "No particular one is singled out here, and nothing is counted as one of many.",
    Article.THE: '"The" shows that the reader can tell which is meant.',
    Article.A: '"A" and "an" bring in one of many, or something new to the reader.',
}

_Row = Sequence[float]


@dataclass(frozen=True)
class Blank:
    answer: str  # the author's: "a", "an", "the" or ""
    alternatives: list[str]
    word: str
    explanation: str


@dataclass(frozen=True)
class Exercise:
    """A blank stands between each two pieces of the text."""

    pieces: list[str]
    blanks: list[Blank]


def make_exercise(checker: Checker, text: str) -> Exercise:
    if len(text) > MAX_EXERCISE_CHARACTERS:
        raise AntheError(f"an exercise holds at most {MAX_EXERCISE_CHARACTERS:,} characters")
    document = formats.read(text, "txt")
    builder = _Builder(document, checker.settings)
    stripped = [_without_articles(prose) for prose in document.blocks]
    answers = Answers(lambda: checker.predictor, Task.RESTORE).about([own for own, _ in stripped])
    for number, ((bare, origins), rows) in enumerate(zip(stripped, answers, strict=True)):
        words = (origins[gap.word_start] for gap in iter_gaps(bare.text))
        odds = dict(zip(words, rows.tolist(), strict=True))
        for gap, row in _gaps_to_ask(document.blocks[number], odds):
            builder.add(number, gap, row)
    return builder.build()


def _written(text: str, gap: Gap) -> str:
    return text[gap.start : gap.word_start].rstrip()


def _holds_article(text: str, gap: Gap) -> bool:
    if gap.written is Article.A:
        return is_article(text, gap.start, gap.start + len(_written(text, gap)))
    return gap.written is Article.THE


def _without_articles(prose: Prose) -> tuple[Prose, list[int]]:
    """The block as the learner sees it, and the offset that each of its characters had."""
    kept = dict(enumerate(prose.text))
    for gap in iter_gaps(prose.text):
        if _holds_article(prose.text, gap):
            if kept[gap.start].isupper():
                kept[gap.word_start] = kept[gap.word_start].upper()[0]
            for offset in range(gap.start, gap.word_start):
                del kept[offset]
    return replace(prose, text="".join(kept.values())), list(kept)


def _gaps_to_ask(prose: Prose, odds: dict[int, _Row]) -> Iterator[tuple[Gap, _Row]]:
    """Never two in a row: after "the", the gap in "small bakery" is no question."""
    asked = False
    for gap in iter_gaps(prose.text):
        row = odds.get(gap.word_start, [math.nan] * len(Article))
        wanted = _holds_article(prose.text, gap) or (not asked and _is_tempting(prose, gap, row))
        asked = wanted and is_english(prose.text, gap.start)
        if asked:
            yield gap, row


def _is_tempting(prose: Prose, gap: Gap, row: _Row) -> bool:
    return (
        not gap.written
        and 1 - row[Article.NONE] >= _TEMPTING
        and not touches_article(prose.text, gap.start)
        and not may_omit_articles(prose, gap.start)
    )


class _Builder:
    """Collects blanks in the order of the text."""

    def __init__(self, document: Document, settings: Settings) -> None:
        self._document = document
        self._settings = settings
        self._capitals = Capitals(document.blocks, settings)
        self._pieces: list[str] = []
        self._blanks: list[Blank] = []
        self._offset = 0
        self._edits: list[Edit] = []  # to the piece after the last blank

    def add(self, number: int, gap: Gap, row: _Row) -> None:
        prose = self._document.blocks[number]
        answer = _written(prose.text, gap)
        start = prose.source_span(gap.start, gap.start + 1)[0]
        self._pieces.append(splice(self._document.source, self._edits, self._offset, start))
        self._offset = start + len(answer)

        casing = self._capitals.casing(prose, Change(gap.start, gap.word_start, "the"))
        self._edits = [] if answer else [Edit(start, start, " ")]
        if casing.initial:  # a capital would betray that no article precedes it
            offset, letter = casing.initial
            self._edits.append(Edit(*prose.source_span(offset, offset + 1), letter))

        natural = self._natural(prose, gap, row)
        blank = Blank(
            answer=answer.lower(),
            alternatives=[article for article in natural if article != answer.lower()],
            word=prose.text[gap.word_start : casing.word_end],
            explanation=self._explanation(number, gap, answer.lower()),
        )
        self._blanks.append(blank)

    def build(self) -> Exercise:
        if not any(blank.answer for blank in self._blanks):
            raise AntheError("this text has no English articles to hide; try a longer passage")
        last = splice(self._document.source, self._edits, self._offset)
        return Exercise([*self._pieces, last], self._blanks)

    def _natural(self, prose: Prose, gap: Gap, row: _Row) -> Iterator[str]:
        spellings = {
            Article.NONE: ("",),
            Article.THE: ("the",),
            Article.A: sound_at(prose, gap.word_start, self._settings).articles,
        }
        for article in Article:
            if article is gap.written or row[article] >= _NATURAL:
                yield from spellings[article]

    def _explanation(self, number: int, gap: Gap, answer: str) -> str:
        """The reason that the checker would give to someone who had got this gap wrong."""
        mistaken = gap._replace(written=Article.NONE if answer else Article.THE)
        change = Change(gap.start, gap.word_start, answer)
        code, message, _ = explain(self._document.blocks, number, mistaken, [change])
        general = _GENERAL_REASONS[gap.written]
        if code in list(EditKind):
            message = general
        elif code == "countable":  # which leaves open why this determiner
            message += f" {general}"
        if answer == "an":
            message += ' Before a vowel sound, "a" becomes "an".'
        return message
