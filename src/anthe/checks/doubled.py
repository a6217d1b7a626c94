"""The check for two determiners in a row: "the the", "the this", "a my"."""

import re
from collections.abc import Iterator

from anthe.checks.letter_a import LOAN_PHRASES, is_article
from anthe.checks.lexicon import ARTICLES, POSSESSIVES, Kind, kind_of, words
from anthe.checks.noun_phrases import noun_phrase
from anthe.checks.suggestion import Change, Reason, Suggestion
from anthe.checks.words import ALONE, word_before, words_after
from anthe.gaps import OPAQUE, OPENERS, opens_sentence
from anthe.prose import Prose

_OTHERS = words("this that these those each every some any another both")
_PAIR = re.compile(
    rf"{ALONE}(?=[tamoe])(?P<first>the|an?|my|our|every)\s+"
    rf"(?P<second>{'|'.join(sorted(ARTICLES | POSSESSIVES | _OTHERS))})\s+(?=\S)",
    re.IGNORECASE,
)
# Before these nouns, a determiner is only being named: "the this pointer", "the a tag".
_KINDS_OF_WORD = words("keyword operator qualifier modifier prefix suffix gene operon allele")
_KINDS_OF_LETTER = words("tag element attribute axis key variable parameter coefficient subunit")
_NAMED_BEFORE = {
    "a": _KINDS_OF_LETTER,
    "this": words("pointer reference parameter argument variable binding value object context"),
    "that": words("clause"),
    "any": words("type function method"),
    "each": words("function method loop"),
    "his": words("tag"),
}
_BEFORE_LETTERS = _KINDS_OF_LETTER | words("each every any all some letter case part point")
_ONLY_AFTER_A = words("lot few little bit couple")


def check_doubled(prose: Prose) -> Iterator[Suggestion]:
    text = prose.text
    position = 0
    while pair := _PAIR.search(text, position):
        position = pair.start("second")
        if _is_slip(text, pair):
            position = pair.end()
            yield _suggestion(prose, pair)


def _is_slip(text: str, pair: re.Match[str]) -> bool:
    first, second = pair["first"].lower(), pair["second"].lower()
    word, following = words_after(text, pair.end(), 2)
    if (first not in ARTICLES and second not in ARTICLES) or not _has_plain_case(text, pair):
        return False
    if first == second == "the":
        return word[0].isalnum() or word[0] in f"{OPENERS}{OPAQUE}$£€"
    if first in ("a", "an") and _is_letter(text, pair):
        return False
    if first != second and _is_named(second, word, following):
        return False
    if second in ("a", "an"):
        is_letter = len(word) == 1 and len(following) == 1 and word.isalpha()
        return not (word in LOAN_PHRASES or is_letter) and is_article(text, *pair.span("second"))
    if second in ("that", "every") and (word == "day" or not _is_plain_noun(text, pair.end())):
        return False  # "the that we saw" lacks a noun; "the every day" is "everyday"
    return (word[0].isalnum() or word[0] in OPENERS + OPAQUE) and kind_of(word) is not Kind.FUNCTION


def _is_named(determiner: str, word: str, following: str) -> bool:
    is_modifier = determiner == "a" and Kind.SINGULAR in kind_of(following)  # "a key factor"
    return not is_modifier and (word in _KINDS_OF_WORD or word in _NAMED_BEFORE.get(determiner, ()))


def _has_plain_case(text: str, pair: re.Match[str]) -> bool:
    """A capital marks a name or a letter: "the My Documents folder", "plan A the next day"."""
    first, second = pair["first"], pair["second"]
    if first.isupper() and second.isupper():
        return first != "A" and second != "A"
    if first.istitle() and first == second != "A":
        return opens_sentence(text, pair.start())
    return second.islower() and (first.islower() or opens_sentence(text, pair.start()))


def _is_letter(text: str, pair: re.Match[str]) -> bool:
    """In "for each a the sum is finite", a new phrase starts after the letter."""
    return word_before(text, pair.start()).lower() in _BEFORE_LETTERS


def _is_plain_noun(text: str, offset: int) -> bool:
    phrase = noun_phrase(text, offset)
    return phrase is not None and phrase.is_singular


def _suggestion(prose: Prose, pair: re.Match[str]) -> Suggestion:
    first, second = pair["first"].lower(), pair["second"].lower()
    drop_first = Change(pair.start(), pair.start("second"), "")
    drop_second = Change(pair.start("second"), pair.end(), "")
    (word,) = words_after(prose.text, pair.end(), 1)
    if first == second:
        reason = Reason("doubled", f'"{first}" is written twice.')
        marked_up = pair.start() in prose.anchors and pair.start("second") not in prose.anchors
        return Suggestion.by_rule(drop_second if marked_up else drop_first, reason=reason)
    reason = Reason("doubled", f'A noun takes one determiner, not both "{first}" and "{second}".')
    if first not in ARTICLES or (first == "a" and second == "the" and word in _ONLY_AFTER_A):
        return Suggestion.by_rule(drop_second, reason=reason)
    if second not in ARTICLES or word in _ONLY_AFTER_A or "the" not in (first, second):
        return Suggestion.by_rule(drop_first, reason=reason, sure=second != "that")
    # The writer most likely meant the one typed last, but only the writer knows.
    return Suggestion.by_rule(drop_first, drop_second, reason=reason, sure=False)
