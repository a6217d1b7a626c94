"""Tells the article from the letter, the variable and the name: "let a be", "vitamin A"."""

from anthe.checks.lexicon import (
    ALSO_NOUNS,
    AUXILIARIES,
    CONJUNCTIONS,
    PREPOSITIONS,
    Kind,
    kind_of,
    words,
)
from anthe.checks.noun_phrases import BEFORE_CLAUSES, compound_kind, may_continue_phrase
from anthe.checks.words import words_after, words_before
from anthe.gaps import OPAQUE, OPENERS, opens_sentence

LOAN_PHRASES = words("priori posteriori fortiori cappella capella la")
"""The words that follow a Latin, Italian or French "a"."""

# After these, a lone letter is as likely as an article.
_LABELS = words(
    "letter variable constant parameter argument coefficient element vector matrix point node "
    "vertex set side line column row option choice answer item part case step figure fig panel "
    "table appendix annex section schedule exhibit plan type class group grade level phase model "
    "series category vitamin hepatitis influenza chlorophyll protein team site player person "
    "company user let suppose assume each every any all some both"
)
# A noun phrase may begin with one of these: "an if statement", "an in depth study".
_NOUNS_AFTER_FUNCTION_WORDS = words(
    "statement clause block expression branch condition gate operator operation keyword loop "
    "depth house person place memory vitro vivo situ time"
)
_PREPOSITIONAL_MODIFIERS = words("inside outside above")
_SYMBOL_NAMES = words("sign symbol character")


def is_article(text: str, start: int, end: int) -> bool:
    """Whether the "a" or "an" at `text[start:end]`, in any case, is an article."""
    article = text[start:end]
    earlier, before = words_before(text, start, 2)
    word, following = words_after(text, end, 2)
    if article[0].isupper() and not opens_sentence(text, start):
        return _is_article_among_capitals(article, before, word, following)
    if article == "An" and word.istitle() and not kind_of(word) and "-" not in word:
        return following.islower() and may_continue_phrase(following)  # "An Lushan was a general"
    if article.lower() == "a" and _is_in_series(earlier, before, word, following):
        return False
    if Kind.PLURAL in kind_of(word) and _precedes_object(before.lower()):
        return True  # no subject stands here, so "a books" has no verb
    return _can_follow_article(word, following, labelled=before.lower() in _LABELS)


def _precedes_object(word: str) -> bool:
    """Not "of" or "in", which may end a subject: "the value of a increases"."""
    if word in _LABELS or word in ("of", "in", "as", "since", "until", "after", "before"):
        return False
    kind = kind_of(word)
    is_verb = word in AUXILIARIES or bool(kind & Kind.ANY_VERB and not kind & Kind.NOUN)
    is_pronoun = word in ("me", "you", "him", "her", "us", "them")
    return (is_verb and not BEFORE_CLAUSES.match(word)) or is_pronoun or word in PREPOSITIONS


def _is_article_among_capitals(article: str, before: str, word: str, following: str) -> bool:
    """In a title or a shout: "How To Write A Essay", but "Plan A Overview"."""
    lower = before.lower()
    if not word[:1].isupper() or lower in _LABELS or not _can_follow_article(word, following):
        return False
    if lower in PREPOSITIONS | AUXILIARIES | CONJUNCTIONS:
        return before[0].isupper() and (article != "An" or bool(kind_of(word)))
    kind = kind_of(before)
    is_verb = kind & (Kind.VERB | Kind.VERB_S | Kind.PARTICIPLE)
    if article == "AN":
        return before.isupper() and word.isupper()
    return before[:1].isupper() and bool(is_verb) and bool(kind_of(word))


def _is_in_series(earlier: str, before: str, word: str, following: str) -> bool:
    """As in "a e i o u" and "a x b"."""
    if _is_letter(word) and word.islower():
        return _is_letter(following) or _is_letter(before) or following in ("=", "+", ")", "and")
    return before in ("=", "+", "*", "<", ">", "×") and _is_letter(earlier)


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.isalpha()


def _can_follow_article(word: str, following: str, *, labelled: bool = False) -> bool:
    if not word[:1].isalnum() and word[:1] != OPAQUE:
        return word in OPENERS or word in "$£€¥∞" or following in _SYMBOL_NAMES
    kind = compound_kind(word)
    if kind is Kind.FUNCTION:
        return not labelled and _is_used_as_noun(word, following)
    if kind & Kind.VERB_S and not kind & Kind.SINGULAR:  # "where a equals b"; "an arts degree"
        return not labelled and bool(kind & Kind.PLURAL and kind_of(following) & Kind.NOUN)
    if (word, following) == ("equal", "to"):
        return False
    ends_phrase = kind_of(following) is Kind.FUNCTION and following not in ("and", "or", "but")
    if labelled and (following.isdigit() or following == "zero" or _is_letter(following)):
        return not kind & Kind.VERB  # "let a approach zero"
    if kind and (ends_phrase or following in ".;:)"):  # "set a aside", "a only if"
        signs_of_letter = labelled + (Kind.ADVERB in kind) + (not kind & Kind.NOUN)
        return signs_of_letter < 2
    return True


def _is_used_as_noun(word: str, following: str) -> bool:
    """Whether a function word is a noun here, or a part of a noun phrase."""
    if word in ALSO_NOUNS:
        return not kind_of(following) & Kind.VERB and following not in ("be", "have", "not")
    if word in _PREPOSITIONAL_MODIFIERS or (len(word) > 1 and word.isupper()):
        return may_continue_phrase(following) and not following.isupper()
    return following in _NOUNS_AFTER_FUNCTION_WORDS or following in LOAN_PHRASES
