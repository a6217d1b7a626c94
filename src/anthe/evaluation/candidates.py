"""Everything an engine doubts in learners' text, each marked right or wrong by the references."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from anthe.checker import Checker
from anthe.edits import apply_edits
from anthe.engines.protocol import Passage, Predictor, Task
from anthe.engines.thresholds import CHANGES, Curve, Thresholds, change_name
from anthe.evaluation.article_edits import article_edits
from anthe.evaluation.correction import Counts, as_one_file, count_words, wanted_edits
from anthe.evaluation.m2 import Sentence
from anthe.finding import Finding, Level
from anthe.gaps import ARTICLES, Article

if TYPE_CHECKING:
    from anthe.engines.protocol import Probabilities

_SLOPE = 0.25  # low enough that no confidence rounds to 1, so it gives back the log-odds


class Candidate(NamedTuple):
    change: str
    log_odds: float
    right: bool
    line: int


class Trial(NamedTuple):
    """The candidates of one set of sentences."""

    candidates: list[Candidate]
    errors: int  # in the references; of several, the one with the fewest
    words: int

    def counts(self, accepted: Iterable[Candidate]) -> Counts:
        outcomes = [candidate.right for candidate in accepted]
        right = sum(outcomes)
        return Counts(right, len(outcomes) - right, max(self.errors - right, 0))


class _Unguarded:
    """The same engine, with every doubt `likely`."""

    thresholds = Thresholds(dict.fromkeys(CHANGES, Curve(_SLOPE, 0)), math.inf, 0, 0)

    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor

    def predict(self, passages: Sequence[Passage], task: Task) -> "list[Probabilities]":
        return self._predictor.predict(passages, task)


def run_trial(predictor: Predictor, sentences: Sequence[Sentence]) -> Trial:
    """The doubts go through the checker, so that they are sifted just as a user's would be."""
    wanted = [wanted_edits(sentence) for sentence in sentences]
    text = as_one_file(sentences)
    candidates = []
    for finding in Checker(_Unguarded(predictor)).check(text, level=Level.LIKELY):
        line = finding.line - 1
        edits = article_edits(sentences[line].source, _mended_line(text, finding))
        if finding.level is Level.LIKELY and len(edits) == 1:
            (edit,) = edits
            change = change_name(*(ARTICLES.get(one, Article.NONE) for one in (edit.old, edit.new)))
            log_odds = math.log(finding.confidence / (1 - finding.confidence)) / _SLOPE
            right = any(edit in reference for reference in wanted[line])
            if change in CHANGES:
                candidates.append(Candidate(change, log_odds, right, line))
    errors = sum(min(map(len, references)) for references in wanted)
    return Trial(candidates, errors, count_words(sentences))


def _mended_line(text: str, finding: Finding) -> str:
    mended = apply_edits(text, [(finding, finding.replacements[0])])
    start = finding.start - finding.column + 1
    return mended[start : mended.find("\n", start)]
