"""The thesis's feature sets (§3.2). A feature is "name=value"; a set of words gives several.

They are drawn from records that hold no article, and none reads a label.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from anthe.gaps import Article
from anthe.research.records import Document, Phrase, Sentence, iter_phrases
from anthe.research.resources import wordnet
from anthe.research.thesis.countability import countability
from anthe.research.thesis.extras import EXTRA_NAMES, context_gains, extra_features
from anthe.research.thesis.generation import Restraint, Slots, generate
from anthe.research.thesis.knowledge import Knowledge
from anthe.research.thesis.mentions import Mentions, iter_mentions
from anthe.research.tokens import tokenize

_LISTS = (
    "words before head",
    "words after head",
    "tags before head",
    "tags after head",
    "words before phrase",
    "words after phrase",
)
_SEQUENCES = frozenset(f"{name} in order" for name in _LISTS)
_REPLACED_BY_EXT = frozenset({"head tag", "referent"})
_NAMES = {
    "Orig": {"head", "number", "parent", "determiner", "hypernym", *_REPLACED_BY_EXT, *_LISTS},
    "Seq": _SEQUENCES,  # the part of Ext that the thesis credits with most of its gain
    "Ext": {"simple head tag", "proper", "referent so far", "postmodifier", *_SEQUENCES}
    | {"object of verb", "object of preposition"},
    "Cnt": {"countability"},
    "Emb": set(),  # not named features: see `encoding.Design`
    "LM": {"language model"},
    "Extra": EXTRA_NAMES,
}
_SINGULAR_TAGS = {"NNS": "NN", "NNPS": "NNP"}
_DETERMINER_TAGS = frozenset({"DT", "PDT", "WDT"})
_REFERENT_SENTENCES = 5

Features = dict[str, float]


def feature_names(sets: Collection[str]) -> set[str]:
    names = {name for chosen in sets for name in _NAMES[chosen]}
    return names - _REPLACED_BY_EXT if "Ext" in sets else names


def name_of(feature: str) -> str:
    return feature.partition("=")[0]


@lru_cache(maxsize=200_000)
def hypernyms(lemma: str) -> tuple[str, ...]:
    """Of the noun's first sense."""
    senses = wordnet().synsets(lemma, "n")[:1]
    found = (h for sense in senses for h in sense.hypernyms() + sense.instance_hypernyms())
    return tuple(sorted(hypernym.lemma_names()[0] for hypernym in found))


def _lists(sentence: Sentence, phrase: Phrase) -> Iterable[tuple[str, Sequence[str]]]:
    before, after = slice(phrase.start, phrase.head), slice(phrase.head + 1, phrase.end)
    lemmas, tags = sentence.lemmas, sentence.tags
    preceding = lemmas[max(phrase.start - 2, 0) : phrase.start]
    following = lemmas[phrase.end : phrase.end + 2]
    lists = (lemmas[before], lemmas[after], tags[before], tags[after], preceding, following)
    return zip(_LISTS, lists, strict=True)


def original_features(sentence: Sentence, phrase: Phrase, mentions: Mentions) -> Iterator[str]:
    """Orig: Lee's features (§3.2.1)."""
    head, tag = sentence.lemmas[phrase.head], sentence.tags[phrase.head]
    number = "plural" if tag in _SINGULAR_TAGS else "singular" if tag[:2] == "NN" else "none"
    yield f"head={head}"
    yield f"head tag={_SINGULAR_TAGS.get(tag, tag)}"
    yield f"number={number}"
    yield f"parent={phrase.parent}"
    yield f"referent={mentions.in_earlier_sentences(head, _REFERENT_SENTENCES)}"
    yield from (f"hypernym={hypernym}" for hypernym in hypernyms(head))
    for name, values in _lists(sentence, phrase):
        yield from (f"{name}={value}" for value in values)
    for index in range(phrase.start, phrase.end):
        if sentence.tags[index] in _DETERMINER_TAGS:
            yield f"determiner={sentence.lemmas[index]}"


def extended_features(sentence: Sentence, phrase: Phrase, mentions: Mentions) -> Iterator[str]:
    """Ext (§3.2.2)."""
    head, tag = sentence.lemmas[phrase.head], sentence.tags[phrase.head]
    known = mentions.in_earlier_sentences(head, _REFERENT_SENTENCES)
    yield f"simple head tag={'NN' if tag.startswith('NN') else tag}"
    yield f"proper={tag.startswith('NNP')}"
    yield f"referent so far={known or mentions.in_this_sentence(head, phrase.head)}"
    for name, values in _lists(sentence, phrase):
        yield f"{name} in order={' '.join(values)}"
    if phrase.sibling:
        yield f"postmodifier={phrase.sibling}"
    if phrase.governor is not None:
        kind = "verb" if phrase.parent == "VP" else "preposition"
        yield f"object of {kind}={sentence.lemmas[phrase.governor]}"


def _phrase_slots(sentence: Sentence) -> Slots:
    parts = [tokenize(word) for word in sentence.words]
    starts = [0, *accumulate(map(len, parts))]
    tokens = [token for part in parts for token in part]
    return Slots(tokens, [starts[phrase.slot] for phrase in sentence.phrases])


def _language_model_features(
    documents: Sequence[Document], knowledge: Knowledge, sets: Collection[str]
) -> Iterator[Features]:
    """LM (§3.2.5), and for Extra the scores behind it."""
    model = knowledge.language_model
    slots = [_phrase_slots(sentence) for document in documents for sentence in document.sentences]
    chosen, gains = generate(model, slots, Restraint())
    scores = context_gains(model, list(iter_phrases(documents)), gains) if "Extra" in sets else None
    for article in chosen.tolist():
        choice = {f"language model={Article(article).name.lower()}": 1.0}
        yield choice | next(scores) if scores else choice


def extract(
    documents: Sequence[Document], knowledge: Knowledge, sets: Collection[str]
) -> Iterator[Features]:
    """Each phrase's features. They may go beyond `sets`: a model selects its own."""
    from_language_model = _language_model_features(documents, knowledge, sets)
    for sentence, phrase, mentions in iter_mentions(documents):
        found = [
            *original_features(sentence, phrase, mentions),
            *extended_features(sentence, phrase, mentions),
        ]
        if "Cnt" in sets:
            found.append(f"countability={countability(knowledge.decision_lists, sentence, phrase)}")
        if "Extra" in sets:
            found += extra_features(sentence, phrase, mentions)
        yield dict.fromkeys(found, 1.0) | (next(from_language_model) if "LM" in sets else {})
