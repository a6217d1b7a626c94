"""Damages the articles of clean text as learners do, and keeps the right answers."""

import math
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from anthe.gaps import Article, Gap, iter_gaps, opens_sentence
from anthe.training.faults import with_fault, with_punctuation_fault
from anthe.training.word_statistics import WordStatistics, previous_word

# Each is a share of the passage's rate of noise.
_DROPPED = 0.75
_SWAPPED = {Article.THE: 0.22, Article.A: 0.35}
_INSERTED = 0.8
_STRAY = 0.004  # an article anywhere, as an edit leaves it behind
_WRONG_SOUND = 0.03  # of all "a" and "an", right or not, so that the sound betrays nothing


class Damage(NamedTuple):
    """How much to damage a passage."""

    articles: float
    other_faults: float = 0.0
    strip: bool = False  # take every article out, for `restore`
    planted: Mapping[int, Article] = {}  # errors to make in any case, by the next word's offset


class Damaged(NamedTuple):
    text: str
    answers: dict[int, Article]  # by the offset of the word after the gap


class Noise:
    def __init__(self, words: WordStatistics) -> None:
        self._words = words

    def apply(self, text: str, damage: Damage, random: Random) -> Damaged:
        damaged, answers, copied = "", {}, 0
        for gap in iter_gaps(text):
            damaged += with_punctuation_fault(text[copied : gap.start], damage.other_faults, random)
            copied = gap.word_end
            article = Article.NONE if damage.strip else self._choose(text, gap, damage, random)
            word = text[gap.word_start : gap.word_end]
            faulty = with_fault(word, damage.other_faults, self._words, random)
            if not faulty and not (article or gap.written):
                continue
            lead, word = self._spell(text, gap, article, faulty or word, random)
            answers[len(damaged + lead)] = gap.written
            damaged += lead + word
        return Damaged(damaged + text[copied:], answers)

    def density(self, text: str) -> float:
        """Phrases that begin with a common word, for each character: how much a text can teach."""
        phrases = sum(
            1 if gap.written else self._opens_phrase(previous_word(text, gap), word)
            for gap in iter_gaps(text)
            if (word := text[gap.word_start : gap.word_end]).islower() and self._words.is_word(word)
        )
        return phrases / (len(text) + 1)

    def _choose(self, text: str, gap: Gap, damage: Damage, random: Random) -> Article:
        if gap.word_start in damage.planted:
            return damage.planted[gap.word_start]
        draw = random.random() / damage.articles
        if gap.written:
            if draw < _DROPPED:
                return Article.NONE
            other = Article.A if gap.written is Article.THE else Article.THE
            return other if draw < _DROPPED + _SWAPPED[gap.written] else gap.written
        word = text[gap.word_start : gap.word_end]
        if opens_sentence(text, gap.start):
            word = self._words.inside_sentence(word)
        if draw >= _STRAY + _INSERTED * self._opens_phrase(previous_word(text, gap), word):
            return Article.NONE
        # Learners put "a" before uncountable nouns and adjectives, seldom before plurals or names.
        unlikely = self._words.without_s(word) or not word.islower()
        share_of_a = 0.06 if unlikely else 0.15 + 0.5 * self._words.share_of_a(word)
        return Article.A if random.random() < share_of_a else Article.THE

    def _opens_phrase(self, previous: str, word: str) -> float:
        """From 0 to 1: how much a bare gap looks like the start of a noun phrase.

        Both factors level off, so that generic plurals, abstract nouns and names, which seldom take
        an article and are where learners add one, get as much noise as other nouns.
        """
        noun_like = min(self._words.follows_article(word) / 0.1, 1.0)
        if not word.islower() and len(word) > 1:
            noun_like = max(noun_like, 0.4)
        return noun_like * math.pow(min(self._words.precedes_article(previous) / 0.12, 1.0), 1.5)

    def _spell(
        self, text: str, gap: Gap, article: Article, word: str, random: Random
    ) -> tuple[str, str]:
        """The article with its space, and the word. The capital moves, or it would betray."""
        capital = text[gap.start].isupper() and opens_sentence(text, gap.start)
        if not article:
            return "", word[0].upper() + word[1:] if capital and word.islower() else word
        if article is gap.written:
            lead = text[gap.start : gap.word_start].strip().lower()
        else:
            lead = "the" if article is Article.THE else "an" if word[0] in "aeioAEIO" else "a"
        if article is Article.A and random.random() < _WRONG_SOUND:
            lead = "a" if lead == "an" else "an"
        if capital and not gap.written:
            word = self._words.inside_sentence(word)
        return (lead.capitalize() if capital else lead) + " ", word
