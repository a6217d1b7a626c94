"""The data of `anthe train --system`."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from anthe.errors import AntheError
from anthe.research.datasets import CorpusData
from anthe.research.records import Document


@contextmanager
def training_data(
    corpus: Path, out: Path, *, quick: bool
) -> Iterator[tuple[CorpusData, Callable[[], Sequence[Document]]]]:
    """The corpus and its held-out documents. The stages stay in `out` until a run has succeeded."""
    cache = out / "unfinished-stages"
    data = CorpusData(corpus, cache, quick=quick)

    def held_out() -> Sequence[Document]:
        if not data.corpus_held_out:
            raise AntheError(
                f"{corpus}: too few documents to hold some out; this system needs more"
            )
        return data.corpus_held_out

    yield data, held_out
    shutil.rmtree(cache, ignore_errors=True)
