"""Turns a text into an exercise: its articles become blanks, and so do some gaps with none."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from anthe import formats
from anthe.answers import Answers
from anthe.checker import Checker
from anthe.checks.capitals import Capitals
from anthe.checks.explanations import explain
from anthe.checks.grammar import permitted_choices
from anthe.checks.language import is_english
from anthe.checks.letter_a import is_article
from anthe.checks.noun_phrases import may_continue_phrase, noun_phrase
from anthe.checks.roles import may_omit_articles
from anthe.checks.sound import sound_at
from anthe.checks.suggestion import Change, Reason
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
    Article.NONE: 'Nothing here is singled out with "the", or counted as one with "a".',
    Article.THE: '"The" shows that the reader can tell which is meant.',
    Article.A: '"A" and "an" bring in one of many, or something new to the reader.',
}

_Row = Sequence[float]


@dataclass(frozen=True)
class Blank:
    answer: str  # the author's: "a", "an", "the" or ""
    alternatives: list[str]
    words: str  # those that follow it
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
        and may_continue_phrase(prose.text[gap.word_start : gap.word_end].lower())
        and bool(permitted_choices(prose.text, gap, (Article.THE,)))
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

        phrase = noun_phrase(prose.text, gap.word_start)
        words = prose.text[gap.word_start : phrase.end if phrase else casing.word_end]
        self._blanks.append(self._blank(number, gap, row, words))

    def build(self) -> Exercise:
        if not any(blank.answer for blank in self._blanks):
            raise AntheError("this text has no English articles to hide; try a longer passage")
        last = splice(self._document.source, self._edits, self._offset)
        return Exercise([*self._pieces, last], self._blanks)

    def _blank(self, number: int, gap: Gap, row: _Row, words: str) -> Blank:
        prose = self._document.blocks[number]
        answer = _written(prose.text, gap).lower()
        # The reason that the checker would give to someone who had got this gap wrong.
        mistaken = gap._replace(written=Article.NONE if answer else Article.THE)
        change = Change(gap.start, gap.word_start, answer)
        reason = explain(self._document.blocks, number, mistaken, [change])

        likely = tuple(article for article in Article if row[article] >= _NATURAL)
        natural = {gap.written, *permitted_choices(prose.text, gap, likely)}
        spellings = {
            Article.A: sound_at(prose, gap.word_start, self._settings).articles,
            Article.THE: ("the",),
            Article.NONE: () if reason.code == "countable" else ("",),
        }
        accepted = (spelt for article in sorted(natural) for spelt in spellings[article])
        alternatives = [spelt for spelt in accepted if spelt != answer]
        return Blank(answer, alternatives, words, _explanation(reason, gap.written, answer))


def _explanation(reason: Reason, article: Article, answer: str) -> str:
    message = reason.message
    if reason.code in list(EditKind):  # which speaks of an error, and names no rule
        message = _GENERAL_REASONS[article]
    elif reason.code == "countable":  # which leaves open why this determiner
        message += f" {_GENERAL_REASONS[article]}"
    if answer == "an":
        message += ' Before a vowel sound, "a" becomes "an".'
    return message
