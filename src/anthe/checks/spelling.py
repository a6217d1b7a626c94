"""Whether an ordinary word starts with a vowel sound, as far as its spelling tells.

data/sounds.txt lists the words for which these rules are wrong.
"""

import re

_CONSONANT_SOUND = re.compile(
    r"e[uw]|onc?e(?!r[ao]|ir|al)|oui|uni(?!n|m[^o]|de|dio|r|ss|te[mr]|ll)|unanim|unary"
    r"|u[bfklrstv][aeiouy]|ukr"
)
_VOWEL_SOUND = re.compile(r"[aeiou]|hour|hon(?:est|ou?r)|heir|y[^aeiouy]|x[^aeiouy]")


def starts_with_vowel(word: str) -> bool:
    """For a word in lower case."""
    return bool(_VOWEL_SOUND.match(word)) and not _CONSONANT_SOUND.match(word)
