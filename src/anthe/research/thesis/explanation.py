"""The features that decided a linear engine's predictions."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from anthe.engines import load_engine
from anthe.errors import AntheError
from anthe.gaps import Article
from anthe.research.corpus import Text
from anthe.research.parsing import parse
from anthe.research.predictor import PhrasePredictor
from anthe.research.records import iter_phrases
from anthe.research.thesis.classifier import Classifier, Encoder
from anthe.research.thesis.logistic import Regression


class Decision(NamedTuple):
    phrase: str
    chosen: Article
    probability: float
    rival: Article  # the written article, or the second best where that was chosen
    reasons: list[tuple[str, float]]  # strongest first; they sum to the score of chosen over rival


def _regression(engine: Path) -> tuple[Encoder, Regression]:
    predictor = load_engine(engine)
    classifier = predictor.classify if isinstance(predictor, PhrasePredictor) else None
    if isinstance(classifier, Classifier) and isinstance(classifier.model, Regression):
        return classifier.encoder, classifier.model
    raise AntheError(f"{engine}: not one of the thesis's regressions, such as lee or multinomial")


def explain(engine: Path, paragraphs: Sequence[str]) -> Iterator[Decision]:
    encoder, model = _regression(engine)
    documents = parse([Text("", tuple(paragraphs))])
    if not any(iter_phrases(documents)):
        return
    design = encoder.design(encoder.table(documents))
    probabilities = model.probabilities(design)
    for row, (sentence, phrase) in enumerate(iter_phrases(documents)):
        chosen, second = map(Article, np.argsort(-probabilities[row])[:2].tolist())
        rival = second if phrase.label is chosen else phrase.label
        weights, present = model.contrast(chosen, rival), design.features[[row]]
        names = [encoder.features[column] for column in present.indices]
        reasons = dict(zip(names, (present.data * weights[present.indices]).tolist(), strict=True))
        reasons["(intercept)"] = float(weights[-1])
        if "Emb" in encoder.sets:
            embedding = design.vectors[design.heads[row]]
            reasons["(embedding of the head)"] = float(
                embedding @ weights[-1 - len(embedding) : -1]
            )
        yield Decision(
            " ".join(sentence.words[phrase.start : phrase.end]),
            chosen,
            float(probabilities[row, chosen]),
            rival,
            sorted(reasons.items(), key=lambda reason: -abs(reason[1])),
        )
