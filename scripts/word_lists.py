"""Writes the data files that `anthe.checks.lexicon.word_lists` reads."""

import textwrap
from collections.abc import Mapping
from pathlib import Path

DATA = Path(__file__).parent.parent / "src" / "anthe" / "checks" / "data"


def write_lists(name: str, credit: str, lists: Mapping[str, set[str]]) -> None:
    sections = [
        f"[{heading}]\n{textwrap.fill(' '.join(sorted(words)), 100)}\n"
        for heading, words in lists.items()
    ]
    (DATA / name).write_text("\n".join([f"# {credit}\n", *sections]), encoding="utf-8")
    print(name, {heading: len(words) for heading, words in lists.items()})
