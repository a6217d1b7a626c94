"""What a corpus says of each word: enough to put noise where a learner would, without a parser."""

from collections import Counter
from collections.abc import Iterable

from anthe.gaps import Article, Gap, iter_gaps

_SENTENCE_START = "."
_COMMON = 3  # occurrences that make a form a word


def previous_word(text: str, gap: Gap) -> str:
    """The word before a gap, or its last character where that is punctuation."""
    before = text[max(gap.start - 24, 0) : gap.start].split()
    if not before:
        return _SENTENCE_START
    return before[-1].lower() if before[-1][-1].isalnum() else before[-1][-1]


class WordStatistics:
    def __init__(self, paragraphs: Iterable[str]) -> None:
        self._forms: Counter[str] = Counter()
        self._after_article: Counter[str] = Counter()
        self._after_a: Counter[str] = Counter()
        self._before_gap: Counter[str] = Counter()
        self._before_article: Counter[str] = Counter()
        for text in paragraphs:
            for gap in iter_gaps(text):
                word, previous = text[gap.word_start : gap.word_end], previous_word(text, gap)
                self._before_gap[previous] += 1
                if gap.written or previous != _SENTENCE_START:  # there the case says nothing
                    self._forms[word] += 1
                if gap.written:
                    self._before_article[previous] += 1
                    self._after_article[word] += 1
                    self._after_a[word] += gap.written is Article.A

    def is_word(self, form: str) -> bool:
        return self._forms[form] >= _COMMON

    def inside_sentence(self, word: str) -> str:
        """A sentence's first word as it would be written further on."""
        lowered = word[0].lower() + word[1:]
        return lowered if self._forms[lowered] > self._forms[word] else word

    def follows_article(self, word: str) -> float:
        """The share of the word's uses that follow an article; an unseen word is a likely noun."""
        return (self._after_article[word] + 0.2) / (self._forms[word] + 1)

    def precedes_article(self, previous: str) -> float:
        return (self._before_article[previous] + 0.1) / (self._before_gap[previous] + 1)

    def share_of_a(self, word: str) -> float:
        """Of the articles before this word, the share that are "a" or "an"."""
        return (self._after_a[word] + 0.2) / (self._after_article[word] + 1)

    def without_s(self, word: str) -> str | None:
        """The singular of a plural, or the plain form of a verb in -s."""
        if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
            return None
        stems = [word[:-1]]
        if word.endswith("ies"):
            stems.append(word[:-3] + "y")
        elif word.endswith(("ses", "xes", "ches", "shes", "oes")):
            stems.append(word[:-2])
        stem = max(stems, key=self._forms.__getitem__)
        return stem if self._forms[stem] >= max(_COMMON, self._forms[word] / 20) else None
