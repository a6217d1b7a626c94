"""Sentences mined for the gaps that running text offers too seldom: uncountable nouns, fixed
phrases and names. The corpus says which those are, and each gets a like share of the draws."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate
from random import Random
from typing import NamedTuple

from anthe.checks.noun_phrases import noun_phrase
from anthe.gaps import Article, Gap, iter_gaps, opens_sentence
from anthe.sentences import sentence_spans
from anthe.training.word_statistics import WordStatistics, previous_word

_FEWEST_USES = 8
_FIXED_SHARE = 0.97  # of a pair of words' uses that have the same article between them
_MOST_USES_WITH_A = 0.08  # of an uncountable noun, as a share of its bare uses
_UNCOUNTABLE_DRAWS = 0.35
_SITES_KEPT = 12


class Site(NamedTuple):
    paragraph: str
    gap: Gap


class Drill(NamedTuple):
    sentence: str
    word_start: int
    wrong: Article  # what to put in the gap before that word


class _Groups:
    """Groups of sites. A frequent group is drawn only a little more often than a rare one."""

    def __init__(self, groups: Iterable[tuple[list[Site], int]]) -> None:
        listed = list(groups)
        self.sites = [sites for sites, _ in listed]
        self._weights = list(accumulate(math.sqrt(min(uses, 400)) for _, uses in listed))

    def draw(self, random: Random) -> Site:
        return random.choice(random.choices(self.sites, cum_weights=self._weights)[0])


class _Survey:
    """The articles that a key goes with, and a few of its sites."""

    def __init__(self) -> None:
        self.uses: dict[str, Counter[Article]] = defaultdict(Counter)
        self._sites: dict[tuple[str, Article], list[Site]] = defaultdict(list)

    def add(self, key: str, site: Site) -> None:
        self.uses[key][site.gap.written] += 1
        sites = self._sites[key, site.gap.written]
        sites.append(site)
        if len(sites) > _SITES_KEPT:  # short paragraphs have short sentences, which cost less
            sites.remove(max(sites, key=lambda kept: len(kept.paragraph)))

    def groups(self, chosen: Iterable[tuple[str, Article]]) -> _Groups:
        counted = ((self._sites[key, article], self.uses[key][article]) for key, article in chosen)
        return _Groups((sites, uses) for sites, uses in counted if uses >= _FEWEST_USES)


class Drills:
    def __init__(self, paragraphs: Iterable[str], words: WordStatistics) -> None:
        heads, pairs = _Survey(), _Survey()
        for text in paragraphs:
            for gap in iter_gaps(text) if "`" not in text else ():
                previous, word = previous_word(text, gap), text[gap.word_start : gap.word_end]
                opens_phrase = (
                    words.precedes_article(previous) > 0.1 and words.follows_article(word) > 0.05
                )
                if not (gap.written or opens_phrase) or opens_sentence(text, gap.start):
                    continue
                pairs.add(f"{previous} {word}", Site(text, gap))
                if gap.written is not Article.THE and word.islower():
                    phrase = noun_phrase(text, gap.word_start)
                    if phrase and not phrase.is_plural:
                        heads.add(phrase.words[-1], Site(text, gap))
        self._uncountable = heads.groups(
            (head, Article.NONE)
            for head, uses in heads.uses.items()
            if uses[Article.A] <= _MOST_USES_WITH_A * uses[Article.NONE]
        )
        self._fixed = pairs.groups(
            (pair, article)
            for pair, uses in pairs.uses.items()
            for article in uses
            if uses[article] >= _FIXED_SHARE * uses.total()
        )

    def __bool__(self) -> bool:
        return bool(self._uncountable.sites and self._fixed.sites)

    def draw(self, random: Random) -> Drill:
        if random.random() < _UNCOUNTABLE_DRAWS:
            (text, gap), wrong = self._uncountable.draw(random), Article.A
        else:
            text, gap = self._fixed.draw(random)
            usual, rarer = (article for article in Article if article is not gap.written)
            wrong = usual if random.random() < 0.7 else rarer
        start, end = next(span for span in sentence_spans(text) if gap.word_start < span[1])
        return Drill(text[start:end].rstrip(), gap.word_start - start, wrong)
