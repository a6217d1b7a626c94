"""Why extended context gets a phrase right that local context gets wrong: the slides' groups."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from anthe.gaps import Article
from anthe.research.records import Document, Phrase, Sentence, iter_phrases
from anthe.research.resources import wordnet
from anthe.research.slides.printed import GAIN_GROUPS
from anthe.research.slides.samples import EXTENDED_TOKENS

FIXED, DUPLICATE, SYNONYM, UNDERSTANDING = GAIN_GROUPS
_FIXED_COUNT = 3
_FIXED_SHARE = 0.9

Expression = tuple[str, ...]


def _expression(sentence: Sentence, phrase: Phrase) -> Expression:
    """The word before the phrase, and the phrase up to its head noun."""
    return sentence.lemmas[max(phrase.start - 1, 0) : sentence.noun(phrase) + 1]


def fixed_expressions(training: Iterable[Document]) -> dict[Expression, Article]:
    """The expressions that recur and almost always take one article, or none."""
    seen: defaultdict[Expression, Counter[Article]] = defaultdict(Counter)
    for sentence, phrase in iter_phrases(training):
        seen[_expression(sentence, phrase)][phrase.label] += 1
    return {
        expression: label
        for expression, labels in seen.items()
        for label, count in labels.items()
        if count >= max(_FIXED_COUNT, _FIXED_SHARE * labels.total())
    }


def _with_earlier_nouns(
    documents: Iterable[Document],
) -> Iterator[tuple[Sentence, Phrase, set[str]]]:
    for document in documents:
        nouns: list[str] = []  # for each word so far, its lemma if it is a noun
        for sentence in document.sentences:
            first = len(nouns)
            pairs = zip(sentence.lemmas, sentence.tags, strict=True)
            nouns += (lemma if tag.startswith("NN") else "" for lemma, tag in pairs)
            for phrase in sentence.phrases:
                start = max(first + sentence.noun(phrase) + 1 - EXTENDED_TOKENS, 0)
                yield sentence, phrase, set(nouns[start : first + phrase.start])


def _synonyms(noun: str) -> set[str]:
    return {name.lower() for sense in wordnet().synsets(noun, "n") for name in sense.lemma_names()}


def group_phrases(
    documents: Iterable[Document], chosen: Sequence[bool], fixed: dict[Expression, Article]
) -> Iterator[str]:
    """The group of each chosen phrase: the first rule that applies."""
    phrases = zip(_with_earlier_nouns(documents), chosen, strict=True)
    for sentence, phrase, earlier in (phrase for phrase, wanted in phrases if wanted):
        noun = sentence.lemmas[sentence.noun(phrase)]
        usual = fixed.get(_expression(sentence, phrase))
        if sentence.is_named_entity(phrase) or usual is phrase.label:
            yield FIXED
        elif noun in earlier:
            yield DUPLICATE
        else:
            yield SYNONYM if earlier & _synonyms(noun) else UNDERSTANDING
