"""Extra: features that the thesis does not have. Systems that use them say so in their name.

Its features ignore which word opens a phrase, and keep only the language model's verdict. These
add the positions, and the model's scores in several widths of context.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from anthe.research.records import Phrase, Sentence
from anthe.research.thesis.generation import article_gains
from anthe.research.thesis.mentions import Mentions
from anthe.research.thesis.ngrams import BREAK, END, START, Ids, LanguageModel
from anthe.research.tokens import tokenize

_EDGE = "<edge>"
_GAIN_SCALE = 0.5  # brings the scores near the size of the other features

_WORD_FEATURES = (
    *("first word", "first tag", "previous word", "previous tag", "next word", "next tag"),
    *("noun", "noun tag", "noun ending", "previous word and noun", "noun and next word"),
    *("phrase tags", "length", "capitals", "noun last seen", "first word last seen"),
)
# From (previous word, first word, noun, next word), the words left and right of the article.
_CONTEXTS: dict[str, Callable[[Ids], tuple[Ids, Ids]]] = {
    "before first word": lambda words: (words[:, :0], words[:, [1]]),
    "after previous word": lambda words: (words[:, [0]], words[:, [1]]),
    "before noun": lambda words: (words[:, :0], words[:, [2]]),
    "before noun and next word": lambda words: (words[:, :0], words[:, [2, 3]]),
    "between previous word and noun": lambda words: (words[:, [0]], words[:, [2, 3]]),
    "before phrase": lambda words: (words[:, :0], words[:, 4:]),
}
_GAINS = [
    f"gain of {article} {context}"
    for context in ("in sentence", *_CONTEXTS)
    for article in ("the", "a", "the over a")
]
EXTRA_NAMES = frozenset({*_WORD_FEATURES, *_GAINS})
_PHRASE_TOKENS = 4


def _last_seen(mentions: Mentions, lemma: str, index: int) -> str:
    if mentions.in_this_sentence(lemma, index):
        return "this sentence"
    distance = mentions.sentences_since(lemma)
    if distance is None:
        return "never"
    return next((f"within {reach}" for reach in (1, 4, 16, 64) if distance <= reach), "long ago")


def extra_features(sentence: Sentence, phrase: Phrase, mentions: Mentions) -> Iterator[str]:
    def word_and_tag(index: int) -> tuple[str, str]:
        inside = 0 <= index < len(sentence.words)
        return (sentence.words[index].lower(), sentence.tags[index]) if inside else (_EDGE, _EDGE)

    noun = sentence.noun(phrase)
    first, previous, following, head = map(
        word_and_tag, (phrase.start, phrase.start - 1, phrase.end, noun)
    )
    capitals = "".join("X" if sentence.words[i][0].isupper() else "x" for i in (phrase.start, noun))
    values = (
        *(*first, *previous, *following, *head, head[0][-3:]),
        f"{previous[0]} {head[0]}",
        f"{head[0]} {following[0]}",
        " ".join(sentence.tags[phrase.start : phrase.end]),
        min(phrase.end - phrase.start, 6),
        "acronym" if len(head[0]) > 1 and sentence.words[noun].isupper() else capitals,
        _last_seen(mentions, sentence.lemmas[noun], noun),
        _last_seen(mentions, sentence.lemmas[phrase.start], phrase.start),
    )
    return (f"{name}={value}" for name, value in zip(_WORD_FEATURES, values, strict=True))


def _key_words(model: LanguageModel, sentence: Sentence, phrase: Phrase) -> list[int]:
    """The previous word, the first, the noun, the next, and then the phrase's opening words."""

    def encode(start: int, end: int) -> list[int]:
        return model.encode(tokenize(" ".join(sentence.words[max(start, 0) : end])))

    noun = sentence.noun(phrase)
    opening = [*encode(phrase.slot, phrase.end + 1), *[BREAK] * _PHRASE_TOKENS][:_PHRASE_TOKENS]
    return [
        [START, *encode(phrase.slot - 1, phrase.slot)][-1],
        opening[0],
        [BREAK, *encode(noun, noun + 1)][-1],
        [*encode(phrase.end, phrase.end + 1), END][0],
        *opening,
    ]


def context_gains(
    model: LanguageModel,
    phrases: Sequence[tuple[Sentence, Phrase]],
    in_sentence: NDArray[np.float64],
) -> Iterator[dict[str, float]]:
    """How much likelier "the" and "a" make each context of each phrase."""
    words = np.array([_key_words(model, *phrase) for phrase in phrases], dtype=np.int64)
    gains = [in_sentence, *(article_gains(model, *cut(words)) for cut in _CONTEXTS.values())]
    columns = [c for gain in gains for c in (gain[:, 1], gain[:, 2], gain[:, 1] - gain[:, 2])]
    for row in _GAIN_SCALE * np.column_stack(columns):
        yield dict(zip(_GAINS, row.tolist(), strict=True))
