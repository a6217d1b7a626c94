"""The check of the choice between "a", "the" and nothing: the engine's doubts, sifted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from anthe.checks.explanations import explain, rule_backs
from anthe.checks.grammar import permitted_choices
from anthe.checks.names import listed_article
from anthe.checks.roles import may_omit_articles
from anthe.checks.rules import RULES
from anthe.checks.sound import sound_at
from anthe.checks.suggestion import Change, Suggestion
from anthe.checks.usage import BRITISH_PHRASES, phrase_made
from anthe.engines.thresholds import Doubt, EditKind
from anthe.finding import Level
from anthe.gaps import Article, Gap, find_gaps

if TYPE_CHECKING:
    from anthe.engines.protocol import Probabilities
    from anthe.engines.thresholds import Thresholds
    from anthe.prose import Prose
    from anthe.settings import Settings


def needs_engine(settings: Settings) -> bool:
    """Whether the settings leave on any finding that an engine makes."""
    reasons = RULES.keys() - {"sound", "doubled", *EditKind}
    return any(
        settings.reports(frozenset({code, kind})) for kind in EditKind for code in {kind, *reasons}
    )


def check_choice(
    blocks: Sequence[Prose],
    number: int,
    probabilities: Probabilities,
    thresholds: Thresholds,
    settings: Settings,
) -> Iterator[Suggestion]:
    """Suggestions for the block of that number. The earlier ones may explain them."""
    prose = blocks[number]
    doubts = thresholds.doubts(find_gaps(prose.text), probabilities, partial(rule_backs, prose))
    sifted = (own for doubt in doubts if (own := _sift(prose, doubt, settings)))
    for doubt in _without_rivals(prose.text, sifted):
        changes = tuple(change_for(prose, doubt.gap, choice, settings) for choice in doubt.choices)
        reason = explain(blocks, number, doubt.gap, changes)
        yield Suggestion(changes, reason, doubt.level, doubt.confidence, doubt.kind.value)


def change_for(prose: Prose, gap: Gap, article: Article, settings: Settings) -> Change:
    if article is Article.A:
        spelled = sound_at(prose, gap.word_start, settings).articles[0]
    else:
        spelled = "the" if article is Article.THE else ""
    return Change(gap.start, gap.word_start, spelled)


def _sift(prose: Prose, doubt: Doubt, settings: Settings) -> Doubt | None:
    gap = doubt.gap
    # Engines learn from sentences, so in a fragment only their surest doubts count.
    trusted = doubt.kind is not EditKind.MISSING and doubt.level is Level.CERTAIN
    if not trusted and may_omit_articles(prose, gap.start):
        return None
    if listed_article(prose.text, gap.word_start, settings) is not None:
        return None
    may_be_british = settings.dialect != "american" and not gap.written
    if may_be_british and phrase_made(BRITISH_PHRASES, prose.text, gap, ""):
        return None
    choices = permitted_choices(prose.text, gap, doubt.choices)
    return doubt._replace(choices=choices) if choices[:1] == doubt.choices[:1] else None


def _without_rivals(text: str, doubts: Iterator[Doubt]) -> list[Doubt]:
    """Where an article could go before either of two neighbouring words, keep the likelier."""
    kept: list[Doubt] = []
    for doubt in doubts:
        if not kept or not _are_rivals(text, kept[-1], doubt):
            kept.append(doubt)
        elif doubt.confidence > kept[-1].confidence:
            kept[-1] = doubt
    return kept


def _are_rivals(text: str, first: Doubt, second: Doubt) -> bool:
    both_missing = first.kind is second.kind is EditKind.MISSING
    return both_missing and not text[first.gap.word_end : second.gap.start].strip()
