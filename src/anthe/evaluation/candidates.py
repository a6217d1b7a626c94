"""Everything an engine doubts in learners' text, each marked right or wrong by the references."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from anthe.checker import Checker
from anthe.edits import apply_edits
from anthe.engines.protocol import Passage, Predictor, Task
from anthe.engines.thresholds import CHANGES, Backs, Curve, Doubt, Thresholds, change_name
from anthe.evaluation.article_edits import ArticleEdit, article_edits
from anthe.evaluation.correction import Counts, as_one_file, count_words, score_edits, wanted_edits
from anthe.evaluation.m2 import Sentence
from anthe.finding import Finding, Level
from anthe.gaps import ARTICLES, Article, Gap

if TYPE_CHECKING:
    from anthe.engines.protocol import Probabilities


class Candidate(NamedTuple):
    change: str
    log_odds: float
    sloppiness: float
    right: bool  # by any of the references
    line: int
    edit: ArticleEdit
    backed: bool = False


class Trial(NamedTuple):
    """The candidates of one set of sentences."""

    candidates: list[Candidate]
    wanted: dict[int, list[set[ArticleEdit]]]  # each reference's edits, for the lines that have any
    words: int

    def counts(self, accepted: Iterable[Candidate]) -> Counts:
        made: dict[int, set[ArticleEdit]] = {line: set() for line in self.wanted}
        for candidate in accepted:
            made.setdefault(candidate.line, set()).add(candidate.edit)
        pairs = ((edits, self.wanted.get(line, [set()])) for line, edits in made.items())
        return score_edits(pairs, self.words).total


@dataclass(frozen=True)
class _Recording(Thresholds):
    """Keeps each doubt under its confidence, which leads from a finding to its log-odds."""

    seen: dict[float, Doubt] = field(default_factory=dict)

    def doubts(
        self, gaps: Sequence[Gap], probabilities: "Probabilities", backs: Backs | None = None
    ) -> Iterator[Doubt]:
        for doubt in super().doubts(gaps, probabilities, backs):
            self.seen[doubt.confidence] = doubt
            yield doubt


class _Unguarded:
    """The same engine, with every doubt `likely` and a curve too flat to round two into one."""

    def __init__(self, predictor: Predictor) -> None:
        self.thresholds = _Recording(dict.fromkeys(CHANGES, Curve(0.2, 0, 0.01)), math.inf, 0, 0)
        self._predictor = predictor

    def predict(self, passages: Sequence[Passage], task: Task) -> "list[Probabilities]":
        return self._predictor.predict(passages, task)


def run_trial(predictor: Predictor, sentences: Sequence[Sentence]) -> Trial:
    """The doubts go through the checker, so that they are sifted just as a user's would be."""
    wanted = [wanted_edits(sentence) for sentence in sentences]
    text = as_one_file(sentences)
    candidates = []
    unguarded = _Unguarded(predictor)
    for finding in Checker(unguarded).check(text, level=Level.LIKELY):
        if doubt := unguarded.thresholds.seen.get(finding.confidence):
            line = finding.line - 1
            for edit in article_edits(sentences[line].source, _mended_line(text, finding)):
                old, new = (ARTICLES.get(one, Article.NONE) for one in (edit.old, edit.new))
                change = change_name(old, new)
                right = any(edit in reference for reference in wanted[line])
                found = Candidate(
                    change, doubt.log_odds, doubt.sloppiness, right, line, edit, doubt.backed
                )
                candidates += [found] if change in CHANGES else []
    with_errors = {line: references for line, references in enumerate(wanted) if any(references)}
    return Trial(candidates, with_errors, count_words(sentences))


def _mended_line(text: str, finding: Finding) -> str:
    mended = apply_edits(text, [(finding, finding.replacements[0])])
    start = finding.start - finding.column + 1
    return mended[start : mended.find("\n", start)]
