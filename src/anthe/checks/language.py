"""Is this English? "a" and "an" are words in other languages too: "a escola", "an der"."""

import re

from anthe.checks.lexicon import ARTICLES, FUNCTION_WORDS, kind_of, words

# Frequent in other languages that use the Latin alphabet, and rare in English.
_FOREIGN = words(
    "der das den dem und ist nicht ein eine einen ich sie wir mit auf für von zu sich auch im "
    "le la les des du de et est une il elle ils je nous vous que qui pas dans pour sur au aux ce "
    "el los las del y en un una por con es se su al yo muy pero para lo "
    "o os da dos em um uma não ele ela eu com na ao foi "
    "di che della gli non sono è ha nel alla ho "
    "het een van niet ik zijn op voor te dat och att det som är og er ikke jeg på til "
    "je jsem ale jak nie się że jest w z az és hogy nem egy ja ei oli bir ve bu "
    "și cu în pe sa este yang dan itu agus tá ar bhí ag mae yn"
)
# English function words that other languages also use often.
_SHARED = ARTICLES | words("i me he in on at as to so do no am is was will her for also per via or")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_LOAN_PHRASE = re.compile(
    r"\b(?:et al|per se|de (?:facto|jure|novo)|en (?:route|masse|suite)|vice versa|status quo)\b"
)
_CONTRACTION = re.compile(r"\w\w['’](?:s|t|re|ll|ve)$")
_SENTENCE_END = re.compile(r"[.!?。][\"'”’»)]*\s+(?![a-z])")
_REACH = 160  # characters to either side
_DECISIVE = 2.0
_BENEFIT_OF_DOUBT = 0.5  # the most that English neighbours can add
_UNKNOWN = -0.45
_ACCENTED = -1.5


def is_english(text: str, offset: int) -> bool:
    """Judge by the sentence at `offset`, and by its neighbours if it says too little."""
    before, after = text[max(offset - _REACH, 0) : offset], text[offset : offset + _REACH]
    sentence = _SENTENCE_END.split(before)[-1] + _SENTENCE_END.split(after, maxsplit=1)[0]
    evidence = _evidence(sentence)
    if abs(evidence) < _DECISIVE:
        evidence += min(_evidence(before + after) / 2, _BENEFIT_OF_DOUBT)
    return evidence >= 0


def _evidence(text: str) -> float:
    found = _WORD.findall(_LOAN_PHRASE.sub("", text))
    weights = [_weight(word, first=not i) for i, word in enumerate(found)]
    if weights.count(_ACCENTED) == 1:  # alone, it may be a loanword such as "café"
        weights[weights.index(_ACCENTED)] = _UNKNOWN
    return sum(weights)


def _weight(word: str, *, first: bool) -> float:
    """Above zero for English, below zero against it. A name says nothing."""
    lower = word.lower()
    if (
        lower == "the"
        or _CONTRACTION.search(lower)
        or (lower in FUNCTION_WORDS and lower not in _SHARED)
    ):
        return 2
    if lower in _SHARED:
        return 0 if lower in ARTICLES else 0.75
    if lower in _FOREIGN and (word == lower or first):
        return -2 if len(word) > 1 else -0.5
    if kind_of(lower):
        return 1 if len(word) > 3 and (first or word == lower) else 0.3
    if not word.isascii():
        return _ACCENTED if word == lower else -0.5
    if len(word) == 1 or (word != lower and not first):
        return 0
    return -0.25 if first else _UNKNOWN
