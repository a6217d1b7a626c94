"""Noun-phrase records: what both papers' classifiers read, whether from trees or from raw text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from anthe.gaps import Article

ARTICLES = {"the": Article.THE, "a": Article.A, "an": Article.A}
OPENING_QUOTE, CLOSING_QUOTE = "``", "''"  # tags
PUNCTUATION = frozenset({OPENING_QUOTE, CLOSING_QUOTE, ",", ".", ":", "-LRB-", "-RRB-", "HYPH"})
_PREDETERMINERS = frozenset(
    {"all", "both", "half", "such", "quite", "what", "just", "even", "about", "almost", "nearly"}
)
_CLITICS = frozenset({"n't", "'s", "'re", "'ve", "'ll", "'d", "'m", "%"})

Labels = NDArray[np.int64]
"""An `Article` for each phrase."""


class Phrase(NamedTuple):
    """A base noun phrase: `words[start:end]` of its sentence."""

    start: int
    end: int
    head: int  # by Collins's rules, so the 's of a possessive
    slot: int  # the word before which an article would stand; the words alone decide it
    label: Article
    parent: str  # the category of the phrase above: S, VP, PP, NP
    sibling: str  # the category or tag that follows, where the parent is a noun phrase
    governor: int | None  # the verb or preposition whose object this is
    gap: int | None = None  # raw text: the gap of the paragraph that holds its article, or would


class Sentence(NamedTuple):
    """Words without their articles. Phrases are in order of their start, inner ones first."""

    words: tuple[str, ...]
    tags: tuple[str, ...]  # Penn Treebank tags
    lemmas: tuple[str, ...]  # lower case; every number is "<number>"
    phrases: tuple[Phrase, ...]
    articles: dict[int, str]  # each article as written, under the index of the word after it
    paragraph: int

    def noun(self, phrase: Phrase) -> int:
        """The head, or for a possessive the word before its 's."""
        possessive = self.tags[phrase.head] == "POS" and phrase.head > phrase.start
        return phrase.head - 1 if possessive else phrase.head

    def is_named_entity(self, phrase: Phrase) -> bool:
        """Whether a proper noun heads the phrase: the one sign that trees and parses both have."""
        return self.tags[self.noun(phrase)].startswith("NNP")


class Document(NamedTuple):
    name: str
    paragraphs: tuple[str, ...]  # the text with its articles; from trees, a sentence each
    sentences: tuple[Sentence, ...]

    @classmethod
    def from_json(cls, stored: Sequence[Any]) -> "Document":
        """Read what `json.dumps(document)` wrote."""
        name, paragraphs, sentences = stored
        return cls(name, tuple(paragraphs), tuple(_stored_sentence(*s) for s in sentences))


def _stored_sentence(*fields: Any) -> Sentence:
    words, tags, lemmas, phrases, articles, paragraph = fields
    kinds = list(Article)
    return Sentence(
        tuple(words),
        tuple(tags),
        tuple(lemmas),
        tuple(Phrase._make([*row[:4], kinds[row[4]], *row[5:]]) for row in phrases),
        {int(index): written for index, written in articles.items()},
        paragraph,
    )


def iter_phrases(documents: Iterable[Document]) -> Iterator[tuple[Sentence, Phrase]]:
    """Every phrase, in the order that all arrays of labels and predictions follow."""
    for document in documents:
        for sentence in document.sentences:
            for phrase in sentence.phrases:
                yield sentence, phrase


def labels_of(documents: Iterable[Document]) -> Labels:
    return np.array([phrase.label for _, phrase in iter_phrases(documents)], dtype=np.int64)


def count_phrases(documents: Iterable[Document]) -> int:
    return sum(len(s.phrases) for document in documents for s in document.sentences)


def first_phrases(documents: Iterable[Document], count: int) -> list[Document]:
    """The leading documents that together reach `count` phrases."""
    taken = []
    for document in documents:
        taken.append(document)
        count -= count_phrases([document])
        if count <= 0:
            break
    return taken


def trim_punctuation(tags: Sequence[str], start: int, end: int) -> tuple[int, int]:
    """A span without marks at its edges: a quote inside would say that an article led it."""
    while start < end and tags[start] in PUNCTUATION:
        start += 1
    while start < end and tags[end - 1] in PUNCTUATION:
        end -= 1
    return start, end


def article_slot(words: Sequence[str], tags: Sequence[str], start: int, end: int) -> int:
    """Where a phrase takes its article: after "all" or "such", before quotes that enclose it."""
    if end - start > 1 and words[start].lower() in _PREDETERMINERS:
        return start + 1
    if start and tags[start - 1] == OPENING_QUOTE and CLOSING_QUOTE in tags[start : end + 1]:
        return start - 1
    return start


def take_capital(article: str, word: str) -> str:
    """`word` as it would be written without the `article` before it. "iPhone" stays as it is."""
    return word[0].upper() + word[1:] if article[0].isupper() and word.islower() else word


def detokenize(words: Sequence[str], tags: Sequence[str]) -> str:
    """The words of a tree as running text."""
    pieces, joined = [], True
    for word, tag in zip(words, tags, strict=True):
        closes = tag in {CLOSING_QUOTE, ",", ".", "-RRB-", "POS", "HYPH"} or word in {":", ";"}
        if not (joined or closes or word.lower().replace("’", "'") in _CLITICS):
            pieces.append(" ")
        pieces.append(word)
        joined = tag in {OPENING_QUOTE, "-LRB-", "$", "HYPH"}
    return "".join(pieces)
