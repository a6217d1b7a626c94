"""A cautious reading of the noun phrase that starts at a gap, from word classes alone."""

from typing import NamedTuple

from anthe.checks.lexicon import Kind, kind_of
from anthe.checks.words import tokens_after
from anthe.gaps import OPAQUE

_NOT_ONLY_NOUN = Kind.VERB | Kind.VERB_S | Kind.MODIFIER | Kind.ADVERB
_ADVERBIALS = frozenset({"today", "tomorrow", "yesterday", "tonight", "last", "next", "back"})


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
        if kind is Kind.FUNCTION or not (word[0].isalnum() or word[0] == OPAQUE):
            if (last & Kind.MODIFIER and word in (",", "and", "or")) or word in "(/\"“'’‘":
                return None  # "a light, cheap tent"; "the students' union"
            break
        if last & Kind.NOUN:
            if last == Kind.NOUN & last and _ends_phrase(word, kind):
                break
            if kind and not kind & (Kind.NOUN | Kind.MODIFIER):
                break
            if not last & Kind.MODIFIER and kind & _NOT_ONLY_NOUN & ~Kind.VERB:
                return None  # "user clicks": a compound, or a subject and its verb
            if last & Kind.PLURAL:
                return None
        taken.append(word)
        end, last = token.end(), kind
    return NounPhrase(tuple(taken), end) if _is_headed(taken, last) else None


def _ends_phrase(word: str, kind: Kind) -> bool:
    return word in _ADVERBIALS or (kind & ~Kind.VERB is Kind.PARTICIPLE and word.endswith("ed"))


def _is_headed(taken: list[str], last: Kind) -> bool:
    if not last & Kind.NOUN or last & Kind.MODIFIER or taken[-1] in _ADVERBIALS:
        return False
    return len(taken) == 1 or taken[-1].islower()


def may_continue_phrase(word: str) -> bool:
    """Whether `word` could go on with a noun phrase, as "citizens" does after "United States"."""
    if not word or not (word[0].isalnum() or word[0] == OPAQUE):
        return False
    kind = compound_kind(word)
    return (
        not kind or (word[0].isupper() and word != "I") or bool(kind & (Kind.NOUN | Kind.ADJECTIVE))
    )
