"""The language model in the ARPA format, which KenLM and SRILM read."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from anthe.research.thesis.ngrams import LanguageModel

_BLOCK = 100_000  # n-grams spelt out at a time


def _lines(model: LanguageModel, order: int, start: int) -> Iterator[str]:
    level, block = model.levels[order - 1], slice(start, start + _BLOCK)
    numbers, columns = np.arange(start, min(block.stop, len(level.keys))), []
    for shorter in reversed(model.levels[:order]):
        numbers, last_words = np.divmod(shorter.keys[numbers], len(model.words))
        columns.append([model.words[word] for word in last_words.tolist()])
    backoffs = [f"\t{value:.7g}" for value in level.log_backoff[block].tolist()]
    for row, (score, *words) in enumerate(
        zip(level.log_probability[block].tolist(), *reversed(columns), strict=True)
    ):
        yield f"{score:.7g}\t{' '.join(words)}{backoffs[row] if backoffs else ''}\n"


def write_arpa(model: LanguageModel, path: Path) -> None:
    sizes = dict(enumerate((len(level.keys) for level in model.levels), 1))
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        file.write("\\data\\\n")
        file.writelines(f"ngram {order}={size}\n" for order, size in sizes.items())
        for order, size in sizes.items():
            file.write(f"\n\\{order}-grams:\n")
            for start in range(0, size, _BLOCK):
                file.writelines(_lines(model, order, start))
        file.write("\n\\end\\\n")
