"""The grid search for the language model's threshold and margin (§4.3)."""

import math
from collections.abc import Sequence
from itertools import product, zip_longest

import numpy as np

from anthe.gaps import iter_gaps
from anthe.research.corpus import Text
from anthe.research.records import Document
from anthe.research.thesis.generation import Restraint, gap_slots, generate
from anthe.research.thesis.ngrams import LanguageModel

_THRESHOLDS = (100, 400, 1600, math.inf)
_MARGINS = (0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3)


def tune_restraint(model: LanguageModel, held_out: Sequence[Document], words: int) -> Restraint:
    """The pair that makes the fewest errors in the opening paragraphs of the documents."""
    in_turn = zip_longest(*(document.paragraphs for document in held_out))
    paragraphs = Text("", tuple(p for turn in in_turn for p in turn if p)).opening(words).paragraphs
    sentences = [slots for paragraph in paragraphs for slots in gap_slots(paragraph)]
    written = np.array([gap.written for paragraph in paragraphs for gap in iter_gaps(paragraph)])
    return min(
        map(Restraint._make, product(_THRESHOLDS, _MARGINS)),
        key=lambda restraint: (generate(model, sentences, restraint).articles != written).sum(),
    )
