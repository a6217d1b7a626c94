"""Precision, recall and F0.5 of a corrector's article edits."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from anthe.engines.thresholds import EditKind
from anthe.evaluation.article_edits import ArticleEdit, article_edits
from anthe.evaluation.m2 import Sentence, detokenize


@dataclass(frozen=True)
class Counts:
    """The rates are in percent."""

    right: int
    wrong: int
    missed: int

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.right + self.wrong, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.right + self.missed, 1)

    @property
    def f05(self) -> float:
        return 125 * self.right / max(1.25 * self.right + self.wrong + 0.25 * self.missed, 1)


@dataclass(frozen=True)
class CorrectionScore:
    total: Counts
    by_kind: dict[EditKind, Counts]
    words: int

    @property
    def wrong_per_1000_words(self) -> float:
        return 1000 * self.total.wrong / max(self.words, 1)


def as_one_file(sentences: Sequence[Sentence]) -> str:
    return "".join(f"{sentence.source}\n" for sentence in sentences)


def wanted_edits(sentence: Sentence) -> list[set[ArticleEdit]]:
    return [article_edits(sentence.source, reference) for reference in sentence.references]


def score_edits(
    made_and_wanted: Iterable[tuple[set[ArticleEdit], list[set[ArticleEdit]]]], words: int
) -> CorrectionScore:
    """Each sentence is held against the reference that suits its edits best, as in M2 scoring."""
    right, wrong, missed = outcomes = tuple(list[EditKind]() for _ in range(3))
    for made, references in made_and_wanted:
        wanted = max(references, key=lambda edits: (len(made & edits), -len(edits)))
        right += [edit.kind for edit in made & wanted]
        wrong += [edit.kind for edit in made - wanted]
        missed += [edit.kind for edit in wanted - made]
    by_kind = {kind: Counts(*(kinds.count(kind) for kinds in outcomes)) for kind in EditKind}
    return CorrectionScore(Counts(*map(len, outcomes)), by_kind, words)


def count_words(sentences: Sequence[Sentence]) -> int:
    return sum(len(sentence.source.split()) for sentence in sentences)


def score_corrector(sentences: Sequence[Sentence], fix: Callable[[str], str]) -> CorrectionScore:
    """Give `fix` the sentences as one file, one a line."""
    lines = fix(as_one_file(sentences)).removesuffix("\n").split("\n")
    made_and_wanted = (
        (article_edits(sentence.source, detokenize(line)), wanted_edits(sentence))
        for sentence, line in zip(sentences, lines, strict=True)
    )
    return score_edits(made_and_wanted, count_words(sentences))
