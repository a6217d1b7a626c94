"""A learner's other faults. They leave the right article as it is, so the model learns to see past
them, and to trust a careful writer more than a careless one."""

from random import Random

from anthe.training.word_statistics import WordStatistics

_PREPOSITIONS = ("in", "on", "at", "to", "for", "of", "with", "from", "about", "by")
_PAIRS = [
    ("is", "are"),
    ("was", "were"),
    ("has", "have"),
    ("does", "do"),
    ("this", "these"),
    ("that", "which"),
    ("much", "many"),
    ("will", "would"),
    ("can", "could"),
    ("their", "there"),
    ("its", "it's"),
    ("than", "then"),
]
_CONFUSED = dict(_PAIRS) | {second: first for first, second in _PAIRS}
_OMITTED = frozenset({*_PREPOSITIONS, "is", "are", "be", "been", "it", "that"})
# Where one of these is missing, an article is the wrong cure.
_POSSESSIVES = frozenset({"my", "your", "his", "her", "its", "our", "their"})


def _misspelt(word: str, random: Random) -> str:
    at = random.randrange(1, len(word) - 1)
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    middle = random.choice(["", letter * 2, random.choice("aeiou"), None])
    return head + tail[0] + letter + tail[1:] if middle is None else head + middle + tail


def _with_other_ending(word: str, words: WordStatistics, random: Random) -> str:
    for ending in ("ing", "ed", "ly", "al"):
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2:
            forms = [stem + other for other in ("", "e", "ed", "ing")]
            return random.choice([form for form in forms if words.is_word(form)] or [word])
    return word


def with_fault(word: str, rate: float, words: WordStatistics, random: Random) -> str:
    """The word as a writer with this rate of faults might put it: "" if it is left out."""

    def happens(share: float) -> bool:
        return random.random() < share * rate

    if (word in _OMITTED and happens(0.04)) or (word in _POSSESSIVES and happens(0.15)):
        return ""
    if word.istitle() and happens(0.06):
        return word.lower()
    if word in _PREPOSITIONS:
        return random.choice(_PREPOSITIONS) if happens(0.12) else word
    if word in _CONFUSED:
        return _CONFUSED[word] if happens(0.2) else word
    if word.endswith(("'s", "’s")):
        return word[:-2] + random.choice(["", "s"]) if happens(0.3) else word
    if len(word) < 4 or not (word.isalpha() and word.islower()):
        return word
    if stem := words.without_s(word):
        if happens(0.3):
            return stem
    elif words.is_word(word + "s") and happens(0.06):
        return word + "s"
    if happens(0.15):
        word = _with_other_ending(word, words, random)
    return _misspelt(word, random) if len(word) > 3 and happens(0.04) else word


def with_punctuation_fault(between: str, rate: float, random: Random) -> str:
    """What stands between two words, perhaps without its comma."""
    return " " if between == ", " and random.random() < 0.4 * rate else between
