"""Noun-phrase records from raw text.

spaCy reads the text without its articles, so no tag, span or sentence boundary can betray one.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from anthe.gaps import OPAQUE, Article, Gap, find_gaps
from anthe.research.chunks import find_phrases
from anthe.research.corpus import Text
from anthe.research.lemmas import lemma
from anthe.research.records import OPENING_QUOTE, Document, Phrase, Sentence, take_capital
from anthe.research.resources import spacy_pipeline
from anthe.sentences import sentence_spans

if TYPE_CHECKING:
    from spacy.tokens import Span

_LONGEST_PIECE = 3_000  # characters a call, which bounds the parser's memory
_WITHOUT_BREAKS = re.compile(rf"(?s).{{1,{_LONGEST_PIECE}}}(?:\s|\Z)|.{{{_LONGEST_PIECE}}}")
_UNREADABLE = re.compile(rf"[{OPAQUE}\ud800-\udfff]")


class Paragraph(NamedTuple):
    """A paragraph as the parser reads it."""

    text: str
    gaps: list[Gap]
    gap_at: dict[int, int]  # a word's offset in `text` -> the number of the gap before it
    written: dict[int, str]  # a gap's number -> its article as written
    hidden: frozenset[int] = frozenset()  # offsets of articles that `text` still holds


def hide_articles(text: str) -> Paragraph:
    """The text as it would be had it never had an article: each capital moves to the next word."""
    gaps = find_gaps(text)
    pieces: list[str] = []
    gap_at, length, copied, pending = {}, 0, 0, ""
    written = _written(text, gaps)
    for number, gap in enumerate(gaps):
        between, word = text[copied : gap.start], text[gap.word_start : gap.word_end]
        pending = written.get(number, pending)
        if pending and word[-1].isalnum():  # an opening quote passes the capital on
            word, pending = take_capital(pending, word), ""
        gap_at[length + len(between)] = number
        pieces += (between, word)
        length, copied = length + len(between) + len(word), gap.word_end
    return Paragraph("".join(pieces) + text[copied:], gaps, gap_at, written)


def _keep_articles(text: str) -> Paragraph:
    gaps = find_gaps(text)
    gap_at = {gap.word_start: number for number, gap in enumerate(gaps)}
    hidden = frozenset(gap.start for gap in gaps if gap.written)
    return Paragraph(text, gaps, gap_at, _written(text, gaps), hidden)


def _written(text: str, gaps: Sequence[Gap]) -> dict[int, str]:
    return {
        n: text[gap.start : gap.word_start].strip() for n, gap in enumerate(gaps) if gap.written
    }


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """The text in parts that the parser can take, each with its offset."""
    readable = _UNREADABLE.sub("X", text)
    for start, end in sentence_spans(text) if len(text) > _LONGEST_PIECE else [(0, len(text))]:
        for piece in _WITHOUT_BREAKS.finditer(readable, start, end):
            yield piece.start(), piece[0]


def _labelled(
    phrases: Iterable[Phrase], tags: Sequence[str], gaps: Sequence[int | None], all_gaps: list[Gap]
) -> Iterator[Phrase]:
    """Give each phrase its gap and label. Of two that start together, the inner takes both."""
    taken: set[int | None] = {None}
    for phrase in phrases:
        places = [phrase.slot, phrase.start]
        if phrase.start and tags[phrase.start - 1] == OPENING_QUOTE:
            places.append(phrase.start - 1)
        near = [gaps[place] for place in places]
        free = [gap for gap in near if gap is not None and gap not in taken]
        gap = next((gap for gap in free if all_gaps[gap].written), free[0] if free else None)
        taken.update(near)
        label = Article.NONE if gap is None else all_gaps[gap].written
        yield phrase._replace(label=label, gap=gap)


def _sentence(span: "Span", offset: int, paragraph: Paragraph, number: int) -> Sentence:
    tokens = [t for t in span if not t.is_space and offset + t.idx not in paragraph.hidden]
    words, tags = tuple(t.text for t in tokens), tuple(t.tag_ for t in tokens)
    gaps = [paragraph.gap_at.get(offset + token.idx) for token in tokens]
    phrases = tuple(_labelled(sorted(find_phrases(tokens), key=_span), tags, gaps, paragraph.gaps))
    articles = {
        index: paragraph.written[gap]
        for index, gap in enumerate(gaps)
        if gap is not None and gap in paragraph.written
    }
    return Sentence(words, tags, tuple(map(lemma, words, tags)), phrases, articles, number)


def _span(phrase: Phrase) -> tuple[int, int]:
    return phrase.start, phrase.end


def parse(texts: Sequence[Text], *, with_articles: bool = False) -> list[Document]:
    """A document for each text.

    `with_articles` lets the parser see them, as the thesis's did. The records omit them either way.
    """
    prepare = _keep_articles if with_articles else hide_articles
    pieces = (
        (piece, (owner, offset, paragraph, number))
        for owner, text in enumerate(texts)
        for number, paragraph in enumerate(map(prepare, text.paragraphs))
        for offset, piece in _pieces(paragraph.text)
    )
    parsed = spacy_pipeline().pipe(
        pieces, as_tuples=True, batch_size=16, disable=["attribute_ruler", "lemmatizer"]
    )
    sentences: list[list[Sentence]] = [[] for _ in texts]
    for doc, (owner, offset, paragraph, number) in parsed:
        found = (_sentence(span, offset, paragraph, number) for span in doc.sents)
        sentences[owner].extend(sentence for sentence in found if sentence.words)
    return [
        Document(text.name, text.paragraphs, tuple(found))
        for text, found in zip(texts, sentences, strict=True)
    ]
