"""De Felice's (2008) logistic regression, with the ten types of feature that the slides list."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import softmax

from anthe.errors import AntheError
from anthe.gaps import Article
from anthe.research.records import Document, Phrase, Sentence, iter_phrases, labels_of
from anthe.research.resources import wordnet
from anthe.research.slides.samples import View, opening, own_tokens, tokens_between

_WINDOW = 3
_GRADES = {"JJ": "base", "JJR": "comparative", "JJS": "superlative"}
_NUMBERS = {"NN": "singular", "NNP": "singular", "NNS": "plural", "NNPS": "plural"}
_PREPOSITIONS = frozenset({"IN", "TO"})


@lru_cache(maxsize=100_000)
def _categories(noun: str) -> tuple[str, ...]:
    """WordNet's lexicographer files: "apple" is a food and a plant."""
    senses = wordnet().synsets(noun, "n")
    return tuple(sorted({sense.lexname().removeprefix("noun.") for sense in senses}))


def _nearby_tags(sentence: Sentence, phrase: Phrase, view: View) -> Iterator[str]:
    start, noun = opening(sentence, phrase), sentence.noun(phrase)
    before = tokens_between(sentence, max(start - _WINDOW, 0), start, view)
    before += own_tokens(sentence, phrase, view)[:-1]
    after = tokens_between(sentence, noun + 1, noun + 1 + _WINDOW, view)
    for sign, tokens in (("-", before[::-1]), ("+", after)):
        tags = [tag for _, tag in tokens] + ["edge"] * _WINDOW
        yield from (f"tag{sign}{step + 1}={tags[step]}" for step in range(_WINDOW))


def features(
    sentence: Sentence, phrase: Phrase, view: View, noun_types: Mapping[str, str]
) -> list[str]:
    """`noun_types` says of a lemma whether it is "count" or "mass"."""
    lemmas, tags, noun = sentence.lemmas, sentence.tags, sentence.noun(phrase)
    modified = phrase.sibling == "PP" and phrase.end < len(lemmas)
    governor = phrase.governor if phrase.parent == "PP" else None
    if governor is None and phrase.start and tags[phrase.start - 1] in _PREPOSITIONS:
        governor = phrase.start - 1  # "on [[tree] of life]"
    adjectives = [index for index in range(phrase.start, noun) if tags[index] in _GRADES]
    found = [
        f"head={lemmas[noun]}",
        f"number={_NUMBERS.get(tags[noun], 'none')}",
        f"type={noun_types.get(lemmas[noun], 'unknown')}",
        f"entity={sentence.is_named_entity(phrase)}",
        *(f"category={category}" for category in _categories(lemmas[noun])),
        f"modified={modified}",
        *([f"modified by={lemmas[phrase.end]}"] if modified else ()),
        f"object={governor is not None}",
        *([f"object of={lemmas[governor]}"] if governor is not None else ()),
        f"adjective={bool(adjectives)}",
        *(f"adjective is={lemmas[index]}" for index in adjectives),
        *(f"grade={_GRADES[tags[index]]}" for index in adjectives),
        *_nearby_tags(sentence, phrase, view),
    ]
    return list(dict.fromkeys(found))


def _matrix(rows: Iterable[Sequence[str]], columns: Mapping[str, int]) -> sparse.csr_array:
    indices, ends = [], [0]
    for row in rows:
        indices += [columns[name] for name in row if name in columns]
        ends.append(len(indices))
    places = np.array(indices, np.int32), np.array(ends, np.int32)
    return sparse.csr_array((np.ones(len(indices)), *places), (len(ends) - 1, len(columns)))


@dataclass
class DeFeliceClassifier:
    view: View
    noun_types: Mapping[str, str]
    columns: Mapping[str, int]
    weights: NDArray[np.float32]  # (columns + 1, 3), the intercepts last

    @classmethod
    def train(
        cls, view: View, training: Sequence[Document], noun_types: Mapping[str, str]
    ) -> "DeFeliceClassifier":
        from sklearn.linear_model import LogisticRegression

        labels = labels_of(training)
        if len(np.unique(labels)) < len(Article):
            raise AntheError(
                'the training text needs phrases with "a", with "the" and with neither'
            )
        rows = [features(*pair, view, noun_types) for pair in iter_phrases(training)]
        counts = Counter(name for row in rows for name in row)
        columns = {name: n for n, name in enumerate(n for n in counts if counts[n] > 1)}
        model = LogisticRegression(max_iter=1000).fit(_matrix(rows, columns), labels)
        weights = np.vstack([model.coef_.T, model.intercept_]).astype(np.float32)
        return cls(view, noun_types, columns, weights)

    def __call__(self, documents: Sequence[Document]) -> NDArray[np.float32]:
        rows = (features(*pair, self.view, self.noun_types) for pair in iter_phrases(documents))
        logits = _matrix(rows, self.columns) @ self.weights[:-1] + self.weights[-1]
        return np.asarray(softmax(logits, axis=1), np.float32)

    def save(self, folder: Path) -> None:
        stored = {
            "view": self.view._asdict(),
            "noun_types": self.noun_types,
            "features": list(self.columns),
        }
        (folder / "model.json").write_text(json.dumps(stored))
        np.save(folder / "weights.npy", self.weights)

    @classmethod
    def load(cls, folder: Path) -> "DeFeliceClassifier":
        stored = json.loads((folder / "model.json").read_bytes())
        columns = {name: number for number, name in enumerate(stored["features"])}
        weights = np.load(folder / "weights.npy").reshape(len(columns) + 1, len(Article))
        return cls(View(**stored["view"]), stored["noun_types"], columns, weights)
