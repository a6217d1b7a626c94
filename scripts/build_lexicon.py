"""Write the checks' lexicon: the words of WordNet that a corpus often has in lower case.

python scripts/build_lexicon.py WORDNET CORPUS

WORDNET is a folder of WordNet 3.0's files (Debian: wordnet-base); CORPUS is as for `anthe train`.
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from word_lists import write_lists

from anthe.training.corpus import read_sources

CREDIT = "Made by scripts/build_lexicon.py from WordNet 3.0, Princeton University. See NOTICE."
CLASSES = {"noun": "singular", "verb": "verb", "adj": "adjective", "adv": "adverb"}
SENSE_TYPES = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
FEWEST_USES = 10
RAREST_CLASS = 0.04  # of a word's tagged uses
LOWER_CASE = re.compile(r"\b[a-z]{2,}\b")
# A capital says "name" only in mid-sentence and away from other capitals.
CAPITALISED = re.compile(r" [a-z]+ ([A-Z][a-z]+)\b(?! (?:of )?[A-Z])")


def count_words(corpus: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for paragraphs in read_sources(corpus).values():
        text = " ".join(paragraphs)
        counts.update(LOWER_CASE.findall(text) + CAPITALISED.findall(text))
    return counts


def is_common(word: str, counts: Counter[str]) -> bool:
    forms = {word, *(word.removesuffix("e") + end for end in ("es", "ed", "ing")), word + "s"}
    return counts[word] > 0 and sum(counts[form] for form in forms) >= FEWEST_USES


def tagged_uses(wordnet: Path) -> dict[str, Counter[str]]:
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for line in (wordnet / "cntlist.rev").read_text().splitlines():
        key, _, count = line.split()
        word, _, sense = key.partition("%")
        uses[word][SENSE_TYPES[sense[0]]] += int(count)
    return uses


def first_column(file: Path) -> list[str]:
    return [line.split()[0] for line in file.read_text().splitlines() if line[0] != " "]


def main(wordnet: Path, corpus: Path) -> None:
    counts, uses = count_words(corpus), tagged_uses(wordnet)
    lists = {
        heading: {
            word
            for word in first_column(wordnet / f"index.{name}")
            if is_common(word, counts)
            and (uses[word][name] + 1) / (uses[word].total() + 1) >= RAREST_CLASS
        }
        for name, heading in CLASSES.items()
    }
    irregular = {
        name: {w for w in first_column(wordnet / f"{name}.exc") if is_common(w, counts)}
        for name in ("noun", "verb")
    }
    lists["plural"] = (irregular["noun"] - lists["singular"]) | {"people", "men", "women", "data"}
    lists["singular"] -= {"people", "men"}
    lists["participle"] = {w for w in irregular["verb"] if not w.endswith(("s", "ing"))}
    lists["superlative"] = {"best", "worst"}
    lists["name"] = {w for w in set().union(*lists.values()) if counts[w.title()] > counts[w]}
    write_lists("lexicon.txt", CREDIT, lists)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
