"""Write the words whose first sound the spelling rules get wrong, by CMUdict's pronunciations.

python scripts/build_sounds.py cmudict.dict

The dictionary is at https://github.com/cmusphinx/cmudict.
"""

import sys
from collections import defaultdict
from pathlib import Path

from word_lists import write_lists

from anthe.checks.spelling import starts_with_vowel

CREDIT = "Made by scripts/build_sounds.py from CMUdict, Carnegie Mellon University. See NOTICE."


def first_sounds(dictionary: Path) -> dict[str, set[bool]]:
    """For each word, whether each of its pronunciations starts with a vowel."""
    sounds = defaultdict(set)
    for line in dictionary.read_text(encoding="utf-8").splitlines():
        entry, phoneme, *_ = line.split()
        word = entry.partition("(")[0]
        if word.isalpha() and len(word) > 2:
            sounds[word].add(phoneme[0] in "AEIOU")
    return sounds


def main(dictionary: Path) -> None:
    lists: dict[str, set[str]] = {"a": set(), "an": set(), "either": set()}
    for word, vowel in first_sounds(dictionary).items():
        if len(vowel) == 2:
            lists["either"].add(word)
        elif vowel != {starts_with_vowel(word)}:
            lists["an" if True in vowel else "a"].add(word)
    write_lists("sounds.txt", CREDIT, lists)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
