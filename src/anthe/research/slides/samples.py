"""What a system reads of a phrase, and the traces that the phrase's article may leave in it."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from anthe.research.records import OPENING_QUOTE, PUNCTUATION, Document, Phrase, Sentence

EXTENDED_TOKENS = 50
ARTICLE_TAG = "DT"

Token = tuple[str, str]
"""A word and its tag."""


class Context(StrEnum):
    LOCAL = "local"
    EXTENDED = "extended"


class View(NamedTuple):
    """What a sample shows of the text's articles. The last three betray the answer."""

    other_articles: bool = True
    tag: bool = False  # the article's word is gone, but its tag is still there
    slot: bool = False  # an empty position stands where the article stood
    capital: bool = False  # "The dog" becomes "dog", while "Dogs" keeps its capital

    @property
    def is_clean(self) -> bool:
        return not (self.tag or self.slot or self.capital)


CLEAN = View()
STRIPPED = View(other_articles=False)


class Sample(NamedTuple):
    tokens: list[Token]  # the head noun is the last
    local: int  # how many of the last tokens are the local context


def opening(sentence: Sentence, phrase: Phrase) -> int:
    """The first word before which the phrase's article could stand."""
    quoted = phrase.start > 0 and sentence.tags[phrase.start - 1] == OPENING_QUOTE
    return phrase.start - quoted


def tokens_between(sentence: Sentence, start: int, end: int, view: View) -> list[Token]:
    """`words[start:end]`, each after its article if the view shows the other articles."""
    tokens = []
    for index in range(start, min(end, len(sentence.words))):
        if view.other_articles and index in sentence.articles:
            tokens.append((sentence.articles[index].lower(), ARTICLE_TAG))
        tokens.append((sentence.words[index], sentence.tags[index]))
    return tokens


def own_tokens(sentence: Sentence, phrase: Phrase, view: View) -> list[Token]:
    """The phrase from its opening to its head noun, with no article but the view's traces."""
    start = opening(sentence, phrase)
    tokens = tokens_between(sentence, start, sentence.noun(phrase) + 1, STRIPPED)
    if view.is_clean or not phrase.label:
        return tokens
    slot = min(phrase.slot - start, len(tokens) - 1)
    word, tag = tokens[slot]
    opened_sentence = sentence.articles.get(phrase.slot, "").istitle()
    if view.capital and opened_sentence and word.istitle() and not tag.startswith("NNP"):
        tokens[slot] = word.lower(), tag
    if view.tag or view.slot:
        tokens.insert(slot, ("", ARTICLE_TAG if view.tag else ""))
    return tokens


def samples_of(documents: Iterable[Document], context: Context, view: View) -> Iterator[Sample]:
    """A sample for each phrase, in the order of `iter_phrases`."""
    for document in documents:
        for sample in _extended_samples(document, view):
            local = sample.tokens[-sample.local :]
            yield Sample(local, sample.local) if context is Context.LOCAL else sample


def _extended_samples(document: Document, view: View) -> Iterator[Sample]:
    earlier: list[Token] = []
    since_head = 0  # tokens of `earlier` after its last head noun
    for sentence in document.sentences:
        nouns = {sentence.noun(phrase) for phrase in sentence.phrases}
        ends, runs = [], []  # `len(earlier)` and `since_head` before each word
        for index in range(len(sentence.words)):
            ends.append(len(earlier))
            runs.append(since_head)
            earlier += tokens_between(sentence, index, index + 1, view)
            leads = not since_head and sentence.tags[index] in PUNCTUATION
            since_head = 0 if leads or index in nouns else since_head + len(earlier) - ends[-1]
        for phrase in sentence.phrases:
            start, own = opening(sentence, phrase), own_tokens(sentence, phrase, view)
            inner = [noun for noun in nouns if start <= noun < sentence.noun(phrase)]
            local = sentence.noun(phrase) - max(inner) if inner else runs[start] + len(own)
            before = earlier[max(ends[start] - EXTENDED_TOKENS, 0) : ends[start]]
            yield Sample((before + own)[-EXTENDED_TOKENS:], min(local, EXTENDED_TOKENS))
