"""Data that the research code needs and pip cannot install."""

import warnings
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from anthe.errors import AntheError

if TYPE_CHECKING:
    from spacy.language import Language

_SPACY_MODEL = "en_core_web_sm"


def _missing(what: str, command: str) -> AntheError:
    return AntheError(
        f"{what} is not installed; run scripts/install-research-data from anthe's source, "
        f"or `python -m {command}`"
    )


@cache
def spacy_pipeline() -> "Language":
    """spaCy's small English model. As in the Penn Treebank, "seven-day" stays one word."""
    import spacy
    from spacy.util import compile_infix_regex

    try:
        pipeline = spacy.load(_SPACY_MODEL, exclude=["ner", "senter"])
    except OSError as error:
        raise _missing(f"spaCy's model {_SPACY_MODEL}", f"spacy download {_SPACY_MODEL}") from error
    infixes = [rule for rule in pipeline.Defaults.infixes or () if "-|–|—" not in str(rule)]
    tokenizer: Any = pipeline.tokenizer
    tokenizer.infix_finditer = compile_infix_regex([*infixes, "--+|–|—"]).finditer
    return pipeline


def _nltk_corpus(name: str, what: str) -> Any:
    import nltk

    for resource in (f"corpora/{name}", f"corpora/{name}.zip/{name}/"):
        try:
            return nltk.data.find(resource)
        except LookupError:
            continue
    raise _missing(what, f"nltk.downloader {name}")


@cache
def wordnet() -> Any:
    """NLTK's reader of WordNet. It is not thread-safe."""
    from nltk.corpus.reader import WordNetCorpusReader

    class EnglishWordNet(WordNetCorpusReader):  # type: ignore[misc]
        def map_wn(self, version: str = "wordnet") -> None:
            """Skip the map to other languages' wordnets, which takes seconds to build."""

    root = _nltk_corpus("wordnet", "WordNet")
    with warnings.catch_warnings(action="ignore"):  # that other languages are not available
        return EnglishWordNet(root, None)


def wsj_sample() -> Path:
    """The folder with the public 5% of the Penn Treebank's Wall Street Journal."""
    return Path(str(_nltk_corpus("treebank", "The Wall Street Journal sample"))) / "combined"
