"""One lemmatizer for trees and for raw text, so that their features agree."""

from functools import lru_cache

from anthe.research.resources import spacy_pipeline
from anthe.research.tokens import NUMBER, is_number

_INFLECTED = frozenset({"NNS", "VBD", "VBG", "VBN", "VBP", "VBZ", "JJR", "JJS"})


@lru_cache(maxsize=500_000)
def lemma(word: str, tag: str) -> str:
    """The lower-case lemma. It depends on nothing but the word and its tag."""
    word = word.lower().replace("’", "'")
    if is_number(word):
        return NUMBER
    if tag in {"``", "''"}:
        return tag
    return _base_form(word, tag) if tag in _INFLECTED else word


def _base_form(word: str, tag: str) -> str:
    from spacy.tokens import Doc

    pipeline = spacy_pipeline()
    doc = Doc(pipeline.vocab, words=[word], tags=[tag])
    for component in ("attribute_ruler", "lemmatizer"):
        doc = pipeline.get_pipe(component)(doc)
    return doc[0].lemma_.lower() or word
