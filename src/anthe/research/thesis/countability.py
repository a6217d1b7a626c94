"""Mass or count? Nagata and others' decision lists, as the thesis gives them (§3.2.3)."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby

from anthe.gaps import Article
from anthe.research.records import Document, Phrase, Sentence, iter_phrases

COUNT, MASS, UNKNOWN = "count", "mass", "unknown"
DEFAULT = "default"
"""The rule that applies in every context."""

_ALPHA = 0.5
_WINDOW = 3
_COUNT_MODIFIERS = frozenset({"another", "one", "each", "every", "either", "neither"})
_MASS_MODIFIERS = frozenset({"much", "less", "enough", "sufficient"})
_UNINFORMATIVE_TAGS = frozenset({"DT", "PDT", "PRP$", "POS", "CD", "WDT", "WP$"})
_CONTENT_TAGS = ("NN", "VB", "JJ", "RB")
_FUNCTION_WORDS = frozenset({"be", "have", "do", "not", "n't"})

DecisionList = dict[str, float]
"""For each rule, the log-likelihood ratio of count over mass: a negative one says mass."""


def evident_countability(sentence: Sentence, phrase: Phrase) -> str:
    """What a phrase's form shows of its head. It reads the article: for learning only."""
    modifiers = set(sentence.lemmas[phrase.start : phrase.head])
    tag = sentence.tags[phrase.head]
    if not tag.startswith("NN"):
        return UNKNOWN
    if tag.endswith("S"):
        return COUNT
    if phrase.label is Article.A:
        return UNKNOWN if "little" in modifiers else COUNT  # "a little water", "a little dog"
    if modifiers & _COUNT_MODIFIERS:
        return COUNT
    if modifiers & _MASS_MODIFIERS:
        return MASS
    determined = _UNINFORMATIVE_TAGS.intersection(sentence.tags[phrase.start : phrase.head])
    return UNKNOWN if phrase.label is Article.THE or determined else MASS


def _window(indices: range, articles: Collection[int]) -> Iterator[int]:
    """The nearest of `indices`. An article on the way takes one of the window's places."""
    room = _WINDOW
    for index in indices:
        room -= 1 + (index + (indices.step < 0) in articles)
        if room < 0:
            return
        yield index


def contexts(sentence: Sentence, phrase: Phrase, articles: Collection[int] = ()) -> set[str]:
    """The content words before (-3), within (np) and after (+3) a phrase."""
    places = {
        "-3": _window(range(phrase.start - 1, -1, -1), articles),
        "np": (index for index in range(phrase.start, phrase.end) if index != phrase.head),
        "+3": _window(range(phrase.end, len(sentence.words)), articles),
    }
    return {
        f"{kind} {sentence.lemmas[index]}"
        for kind, indices in places.items()
        for index in indices
        if sentence.tags[index].startswith(_CONTENT_TAGS)
        and sentence.lemmas[index] not in _FUNCTION_WORDS
    }


def learn_decision_lists(documents: Iterable[Document]) -> dict[str, DecisionList]:
    """A list for each noun, without the rules that are weaker than its default."""
    seen: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for sentence, phrase in iter_phrases(documents):
        if (label := evident_countability(sentence, phrase)) != UNKNOWN:
            rules = contexts(sentence, phrase, sentence.articles.keys() - {phrase.slot})
            seen[sentence.lemmas[phrase.head]].update((rule, label) for rule in (DEFAULT, *rules))
    return {noun: _decision_list(counts) for noun, counts in seen.items()}


def _decision_list(counts: Counter[tuple[str, str]]) -> DecisionList:
    """Equations 3.1 to 3.4, whose denominators cancel."""
    ratios = {
        rule: round(math.log((counts[rule, COUNT] + _ALPHA) / (counts[rule, MASS] + _ALPHA)), 6)
        for rule, _ in sorted(counts)
    }
    return {rule: ratio for rule, ratio in ratios.items() if abs(ratio) >= abs(ratios[DEFAULT])}


def decide(rules: Mapping[str, float], context: Iterable[str]) -> str:
    """The strongest rule that applies. Equal rules vote; in a tie with the default, it wins."""
    default = rules[DEFAULT]
    applicable = sorted((rules[rule] for rule in context if rule in rules), key=abs, reverse=True)
    for strength, tied in groupby(applicable, key=abs):
        if strength <= abs(default):
            break
        if votes := sum(1 if ratio > 0 else -1 for ratio in tied):
            return COUNT if votes > 0 else MASS
    return COUNT if default >= 0 else MASS


def countability(lists: Mapping[str, DecisionList], sentence: Sentence, phrase: Phrase) -> str:
    rules = lists.get(sentence.lemmas[phrase.head])
    return decide(rules, contexts(sentence, phrase)) if rules else UNKNOWN
