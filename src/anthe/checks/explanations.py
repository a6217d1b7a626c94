"""The reason for a change. Each specific one is given only where the words bear it out."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from anthe.checks import usage
from anthe.checks.lexicon import ARTICLES, PREPOSITIONS, Kind, is_common_word, kind_of
from anthe.checks.noun_phrases import NounPhrase, may_continue_phrase, noun_phrase
from anthe.checks.suggestion import Change, Mention, Reason
from anthe.checks.words import word_before, words_after
from anthe.gaps import Article, Gap, opens_sentence
from anthe.prose import Prose

_MENTION_REACH = 600  # characters
_NAME = re.compile(r"[A-Z][\w.]*\w(?: [A-Z]\w+){0,4}")
_PEOPLE = re.compile(r"[A-Z][a-z]+(?:ians|icans|peans|mans|ists)")  # "Germans" name no one thing


class _Site(NamedTuple):
    """A gap, the article it should have, and the noun phrase that follows if that is plain."""

    blocks: Sequence[Prose]
    number: int
    gap: Gap
    article: str
    phrase: NounPhrase | None

    @property
    def text(self) -> str:
        return self.blocks[self.number].text

    def following(self, count: int) -> list[str]:
        return words_after(self.text, self.gap.word_start, count)


def explain(blocks: Sequence[Prose], number: int, gap: Gap, changes: Sequence[Change]) -> Reason:
    """Why the first of `changes` is better than what the gap holds."""
    article = changes[0].article
    site = _Site(blocks, number, gap, article, noun_phrase(blocks[number].text, gap.word_start))
    explainers = _FOR_THE if article == "the" else _FOR_A if article else _FOR_NONE
    reasons = (explainer(site) for explainer in (_fixed_phrase, *explainers))
    return next(filter(None, reasons), None) or _general(site, changes)


def rule_backs(prose: Prose, gap: Gap, article: Article) -> bool:
    """Whether a rule with few exceptions asks for that article, whatever the writer meant."""
    spelled = "" if article is Article.NONE else article.name.lower()
    site = _Site([prose], 0, gap, spelled, noun_phrase(prose.text, gap.word_start))
    rules: _Explainers = (_fixed_phrase,)
    if article is Article.NONE:
        rules += (_uncountable, _plural)
    elif article is Article.THE:  # "a second try" and "a United States" are English too
        rules += (_unique,) if gap.written else (_unique, _superlative, _name_with_the)
    return any(rule(site) for rule in rules)


def _general(site: _Site, changes: Sequence[Change]) -> Reason:
    offered = " or ".join(f'"{c.article}"' if c.article else "no article" for c in changes)
    written = site.text[site.gap.start : site.gap.word_start].strip().lower()
    if not written:
        return Reason("missing", f"An article seems to be missing here: {offered}.")
    if not site.article:
        return Reason("unnecessary", f'"{written}" does not seem to be needed here.')
    return Reason("replaced", f'{offered} seems to fit better here than "{written}".')


def _fixed_phrase(site: _Site) -> Reason | None:
    phrase = usage.phrase_made(usage.FIXED_PHRASES, site.text, site.gap, site.article)
    return Reason("fixed-phrase", f'The fixed phrase is "{phrase}".') if phrase else None


def _countable(site: _Site) -> Reason | None:
    phrase = site.phrase
    if site.gap.written or not phrase or not phrase.is_singular:
        return None
    head = phrase.head.lower()
    if head in usage.UNCOUNTABLE or (site.article == "the" and head not in usage.ALWAYS_COUNTED):
        return None
    if not usage.QUANTITIES.isdisjoint(word.lower() for word in phrase.words):
        return None  # in "a little money", the article is not the noun's
    message = f'"{head}" is singular and countable here, so it needs a determiner.'
    return Reason("countable", message)


def _uncountable(site: _Site) -> Reason | None:
    head = site.phrase.head.lower() if site.phrase else ""
    if head not in usage.UNCOUNTABLE:
        head = head.removesuffix("s")  # "an informations" is no plural
    if site.gap.written is Article.A and head in usage.UNCOUNTABLE:
        return Reason("uncountable", f'"{head}" is uncountable, so it takes no "a" or "an".')
    return None


def _plural(site: _Site) -> Reason | None:
    phrase = site.phrase
    if site.gap.written is not Article.A or not phrase or not phrase.is_plural:
        return None
    has_singular = any(kind_of(word) & ~Kind.VERB is Kind.SINGULAR for word in phrase.words)
    if has_singular and word_before(site.text, site.gap.start).lower() in PREPOSITIONS:
        return None  # in "for an example apples", the article belongs to the first noun
    return Reason("plural", f'"{phrase.head}" is plural, so it takes no "a" or "an".')


def _generic(site: _Site) -> Reason | None:
    phrase = site.phrase
    if site.gap.written is not Article.THE or not phrase:
        return None
    head = phrase.head.lower()
    is_defined = words_after(site.text, phrase.end, 1)[0] in ("of", "that", "which", "who")
    is_counted = any(word[0].isdigit() or word in usage.QUANTITIES for word in phrase.words)
    is_mass = head in usage.UNCOUNTABLE or head in usage.ABSTRACT
    if (phrase.is_plural or is_mass) and not is_defined and not is_counted:
        return Reason("generic", f'"{head}" seems to be meant in general, which takes no "the".')
    return None


def _calendar(site: _Site) -> Reason | None:
    word, following = site.following(2)
    if site.gap.written is not Article.THE or may_continue_phrase(following):
        return None
    if word.endswith("s") and word[:-1] in usage.DAYS:
        return Reason("generic", f'"{word}" means every {word[:-1]}, and so takes no "the".')
    if word in usage.DAYS or word in usage.MONTHS:
        unit = "day" if word in usage.DAYS else "month"
        return Reason("name", f'"{word}" is the name of a {unit}, and takes no article here.')
    return None


def _bare_name(site: _Site) -> Reason | None:
    word, following = site.following(2)
    if word.lower() in usage.LABELS and re.fullmatch(r"\d+[a-z]?|[A-Z]|\ufffc", following):
        return Reason("name", f'"{word}" with its number is a name, and takes no article.')
    if re.fullmatch(r"1\d{3}|20\d\d", word) and not may_continue_phrase(following):
        return Reason("name", "A year takes no article.")
    if site.gap.written is Article.THE and (name := _name(site)):
        return Reason("name", f'"{name}" is a name that takes no article.')
    return None


def _name_with_the(site: _Site) -> Reason | None:
    name = _name(site)
    if name and not usage.NAMED_WITH_THE.isdisjoint(name.split()):
        return Reason("name", f'"{name}" is a name that takes "the".')
    return None


def _name(site: _Site) -> str | None:
    """The name that makes up the whole noun phrase."""
    match = _NAME.match(site.text, site.gap.word_start)
    if not match or may_continue_phrase(words_after(site.text, match.end(), 1)[0]):
        return None
    if site.text[match.end() : match.end() + 1] == "-":
        return None
    name = match[0]
    if name.isupper() and not site.article:
        return None
    if " " in name or name in usage.NAMED_WITH_THE:
        return name
    # The capital may be owed to something else.
    is_first = opens_sentence(site.text, match.start())
    return None if is_first or is_common_word(name) or _PEOPLE.fullmatch(name) else name


def _superlative(site: _Site) -> Reason | None:
    word, following = (word.lower() for word in site.following(2))
    if word in ("most", "least") and kind_of(following) & Kind.MODIFIER:
        word = f"{word} {following}"
    elif word in usage.SELECTORS or re.fullmatch(r"\d+(?:st|nd|rd|th)", word):
        return Reason("superlative", f'"{word}" singles out which is meant, so it takes "the".')
    elif Kind.SUPERLATIVE not in kind_of(word):
        return None
    return Reason("superlative", f'"{word}" is a superlative, so it takes "the".')


def _unique(site: _Site) -> Reason | None:
    if site.phrase and (name := " ".join(site.phrase.words).lower()) in usage.UNIQUE:
        return Reason("unique", f'There is only one {name} to think of, so it takes "the".')
    return None


def _specified(site: _Site) -> Reason | None:
    if not site.phrase:
        return None
    head = site.phrase.head.lower()
    link, word = words_after(site.text, site.phrase.end, 2)
    names_one = word in usage.DEFINITE or word.istitle() or head in usage.RELATIONAL
    if (link == "of" and names_one) or (head, link) == ("fact", "that"):
        message = f'What follows "{head}" says which is meant, so it takes "the".'
        return Reason("specified", message)
    return None


def _mentioned(site: _Site) -> Reason | None:
    """Only an earlier "a …" with the same noun, and no other modifier, is surely the same thing."""
    phrase = site.phrase
    if not phrase or not phrase.is_singular or words_after(site.text, phrase.end, 1) == ["of"]:
        return None
    own = {word.lower() for word in phrase.words}
    for number, start, earlier in _introductions(site):
        if earlier.head == phrase.head.lower() and own <= set(earlier.words):
            said = " ".join(site.blocks[number].text[start : earlier.end].split())
            message = f'"{earlier.head}" was mentioned before ("{said}"), so it takes "the".'
            return Reason("mentioned", message, Mention(number, start, earlier.end))
    return None


def _introductions(site: _Site) -> Iterator[tuple[int, int, NounPhrase]]:
    """The noun phrases with "a" shortly before the gap, nearest first."""
    number, end, reach = site.number, site.gap.start, _MENTION_REACH
    while True:
        text = site.blocks[number].text
        articles = re.compile(r"\b[Aa]n?\s+").finditer(text, max(end - reach, 0), end)
        for article in reversed(list(articles)):
            phrase = noun_phrase(text, article.end())
            is_idiom = word_before(text, article.start()).lower() in {"as", "such"} | ARTICLES
            if phrase and phrase.end <= end and not is_idiom:
                yield number, article.start(), phrase
        number, reach = number - 1, reach - end - 1
        if number < 0 or reach <= 0:
            return
        end = len(site.blocks[number].text)


_Explainers = tuple[Callable[[_Site], Reason | None], ...]
_FOR_THE: _Explainers = (_name_with_the, _superlative, _unique, _mentioned, _specified, _countable)
_FOR_A: _Explainers = (_countable,)
_FOR_NONE: _Explainers = (_calendar, _bare_name, _uncountable, _plural, _generic)
