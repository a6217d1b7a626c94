"""A cautious reading of the noun phrase that starts at a gap, from word classes alone."""

import re
from typing import NamedTuple

from anthe.checks.lexicon import ARTICLES, AUXILIARIES, POSSESSIVES, PRONOUNS, Kind, kind_of, words
from anthe.checks.words import tokens_after, words_after, words_before
from anthe.gaps import OPAQUE

_NOT_ONLY_NOUN = Kind.VERB_S | Kind.MODIFIER | Kind.ADVERB
_BREAKS_READING = re.compile("[/\"“‘]|^['’]$|['’]s$")  # quotes, alternatives and possessives
_ADVERBIALS = frozenset({"today", "tomorrow", "yesterday", "tonight", "last", "next", "back"})
_SUBJECTS = words("i you he she it we they there")
_BE_OR_HAVE = words("is are was were has have had")
BEFORE_CLAUSES = re.compile(
    "think|thought|kn[eo]w|sa[yi]|see|saw|hear|find|found|felt|feel|mean|hope|believ|suppos|"
    "assum|guess|show|notic|ensur|expect|suggest|wish|agree|reali[sz]|understand|understood"
)
_OPENS_OBJECT = ARTICLES | POSSESSIVES | PRONOUNS | words("this these those")


class NounPhrase(NamedTuple):
    words: tuple[str, ...]  # the last is the head
    end: int

    @property
    def head(self) -> str:
        return self.words[-1]

    @property
    def is_plural(self) -> bool:
        return compound_kind(self.head) & Kind.NOUN == Kind.PLURAL

    @property
    def is_singular(self) -> bool:
        return compound_kind(self.head) & Kind.NOUN == Kind.SINGULAR


def compound_kind(word: str) -> Kind:
    """As `kind_of`, and a hyphenated word that is not listed may be a modifier."""
    if kind := kind_of(word):
        return kind
    return Kind.ADJECTIVE if "-" in word[1:] else kind


def noun_phrase(text: str, offset: int) -> NounPhrase | None:
    """The modifiers and the common noun at `offset`, or None unless it is plain where they end."""
    taken: list[str] = []
    end, last = offset, Kind(0)
    for token in tokens_after(text, offset):
        word, kind = token[0], compound_kind(token[0])
        if last & Kind.NOUN and Kind.PLURAL in kind and _is_no_verb(text, offset, token.end()):
            kind &= ~Kind.VERB_S
        if _BREAKS_READING.search(word) or (last & Kind.NOUN and _is_doubtful(last, kind, word)):
            return None
        if kind is Kind.FUNCTION or not _is_word(word) or (last & Kind.NOUN and _ends(kind, word)):
            break
        taken.append(word)
        end, last = token.end(), kind
    if not last & Kind.NOUN or taken[-1] in _ADVERBIALS:
        return None
    if last & Kind.MODIFIER and not text.startswith(" of ", end):
        return None  # "a light, cheap tent", but "the middle of May"
    return NounPhrase(tuple(taken), end) if len(taken) == 1 or taken[-1].islower() else None


def _is_word(token: str) -> bool:
    return token[:1].isalnum() or token[:1] == OPAQUE


def _ends(kind: Kind, word: str) -> bool:
    """Whether a word that follows a noun cannot belong to its phrase."""
    return word in _ADVERBIALS or bool(kind and not kind & (Kind.NOUN | Kind.ADJECTIVE))


def _is_doubtful(last: Kind, kind: Kind, word: str) -> bool:
    """After a noun: "user clicks" is a compound, or else a subject and its verb."""
    if _ends(kind, word) or not _is_word(word):
        return word.endswith("ing") and kind is not Kind.FUNCTION  # "a price fixing scheme"
    return bool(last & Kind.PLURAL or (kind & _NOT_ONLY_NOUN and not last & Kind.MODIFIER))


def _is_no_verb(text: str, start: int, end: int) -> bool:
    """Whether the clause has another verb than "samples": "we took water samples"."""
    (following,) = words_after(text, end, 1)
    if following in ("are", "were"):
        return True
    before = [word.lower() for word in words_before(text, start, 3)]
    subject, verb = before[:2] if before[-1] in ARTICLES else before[1:]
    is_verb = verb in _BE_OR_HAVE or bool(kind_of(verb) & Kind.ANY_VERB)
    return (
        is_verb
        and (subject in _SUBJECTS or subject in AUXILIARIES)
        and not BEFORE_CLAUSES.match(verb)
        and following not in _OPENS_OBJECT
    )


def may_continue_phrase(word: str) -> bool:
    """Whether `word` could go on with a noun phrase, as "citizens" does after "United States"."""
    if not _is_word(word) or word == "I":
        return False
    kind = compound_kind(word)
    return not kind or word[0].isupper() or bool(kind & (Kind.NOUN | Kind.ADJECTIVE))
