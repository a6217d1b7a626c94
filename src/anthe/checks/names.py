"""The project's own names: those that take no article, and those that always take "the"."""

import re
from collections.abc import Collection, Iterator

from anthe.checks.lexicon import AUXILIARIES, CONJUNCTIONS, PREPOSITIONS, Kind, kind_of
from anthe.checks.noun_phrases import may_continue_phrase
from anthe.checks.roles import may_omit_articles
from anthe.checks.suggestion import Change, Reason, Suggestion
from anthe.checks.words import ALONE, word_before, words_after
from anthe.gaps import Article, opens_sentence
from anthe.prose import Prose
from anthe.settings import Settings


def check_names(prose: Prose, settings: Settings) -> Iterator[Suggestion]:
    text = prose.text
    for match in _heads(text, settings.names_without_article):
        if match["the"] and (match["the"].islower() or opens_sentence(text, match.start())):
            reason = Reason("name", f'The settings say that "{match["name"]}" takes no article.')
            change = Change(match.start(), match.start("name"), "")
            yield Suggestion.by_rule(change, reason=reason, kind="unnecessary")
    for match in _heads(text, settings.names_with_the):
        start = match.start()
        if not match["the"] and _opens_phrase(text, start) and not may_omit_articles(prose, start):
            reason = Reason("name", f'The settings say that "{match["name"]}" takes "the".')
            yield Suggestion.by_rule(Change(start, start, "the"), reason=reason, kind="missing")


def listed_article(text: str, offset: int, settings: Settings) -> Article | None:
    """What the settings want right before `offset`, or None where the engine decides."""
    names = (*settings.names_without_article, *settings.names_with_the)
    match = _pattern(names).match(text, offset) if names else None
    if not match or not _is_head(text, match.end()):
        return None
    takes_the = match["name"].split() in (name.split() for name in settings.names_with_the)
    return Article.THE if takes_the and _opens_phrase(text, offset) else Article.NONE


def _pattern(names: Collection[str]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    choices = "|".join(r"\s+".join(map(re.escape, name.split())) for name in longest_first)
    return re.compile(rf"{ALONE}(?P<the>[Tt]he\s+)?(?P<name>{choices})(?![\w-]|[./]\w)")


def _heads(text: str, names: Collection[str]) -> Iterator[re.Match[str]]:
    if names:
        yield from (m for m in _pattern(names).finditer(text) if _is_head(text, m.end()))


def _is_head(text: str, end: int) -> bool:
    """In "the Snapkeep manual" the article belongs to another noun."""
    word, following = words_after(text, end, 2)
    if not may_continue_phrase(word):
        return True
    return Kind.VERB_S in kind_of(word) and following in ("a", "an", "the", "your", "its", "that")


def _opens_phrase(text: str, offset: int) -> bool:
    """Whether no determiner or adjective can be standing before the name."""
    before = word_before(text, offset).lower()
    if not before[-1:].isalnum():
        return before in ("", ".", "!", "?", ",", ";", ":")
    kind = kind_of(before)
    is_verb = bool(kind & Kind.ANY_VERB) and not kind & Kind.ADJECTIVE
    return is_verb or before in PREPOSITIONS | CONJUNCTIONS | AUXILIARIES
