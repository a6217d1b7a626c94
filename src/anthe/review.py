"""Runs the checks over a document and turns their suggestions into findings."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from anthe.answers import Answers
from anthe.checks.capitals import Capitals
from anthe.checks.choice import check_choice, needs_engine
from anthe.checks.doubled import check_doubled
from anthe.checks.language import is_english
from anthe.checks.names import check_names
from anthe.checks.phrases import is_ignored, phrase_at
from anthe.checks.quotations import find_quotations
from anthe.checks.sound import check_sound
from anthe.checks.suggestion import Mention, Suggestion
from anthe.edits import rewrite, splice
from anthe.engines.protocol import Predictor, Task
from anthe.finding import Finding, Level, Span
from anthe.intervals import Intervals
from anthe.layout import room_in_title
from anthe.lines import Lines
from anthe.prose import Document, Prose
from anthe.settings import Settings
from anthe.silences import Silences


class Review:
    """The checking of one text, and of the versions of it that `fix` makes."""

    def __init__(self, load: Callable[[], Predictor], settings: Settings) -> None:
        self._load = load
        self._settings = settings
        self._answers = Answers(load, Task.CORRECT)

    def findings(self, document: Document, level: Level) -> list[Finding]:
        return self.place(document, self.suggestions(document.blocks), level)

    def place(
        self, document: Document, suggestions: Iterable[list[Suggestion]], level: Level
    ) -> list[Finding]:
        """The findings for each block's suggestions, down to `level`."""
        locator = _Locator(document, self._settings)
        findings: list[Finding] = []
        for prose, own in zip(document.blocks, suggestions, strict=True):
            findings += locator.findings(
                prose, [s for s in own if self._is_wanted(prose, s, level)]
            )
        return sorted(findings, key=lambda finding: finding.start)

    def suggestions(self, blocks: Sequence[Prose]) -> Iterator[list[Suggestion]]:
        """For each block, in order of precedence: there is no point in "an" where "a" must go."""
        for prose, choices in zip(blocks, self._choices(blocks), strict=True):
            yield [
                *check_doubled(prose),
                *check_names(prose, self._settings),
                *(choice for choice in choices if choice.level is not Level.POSSIBLE),
                *check_sound(prose, self._settings),
                *(choice for choice in choices if choice.level is Level.POSSIBLE),
            ]

    def _choices(self, blocks: Sequence[Prose]) -> Iterator[list[Suggestion]]:
        if not needs_engine(self._settings):
            yield from ([] for _ in blocks)
            return
        for number, probabilities in enumerate(self._answers.about(blocks)):
            thresholds = self._load().thresholds
            yield list(check_choice(blocks, number, probabilities, thresholds, self._settings))

    def _is_wanted(self, prose: Prose, suggestion: Suggestion, level: Level) -> bool:
        return (
            level.includes(suggestion.level)
            and self._settings.reports(suggestion.codes)
            and not is_ignored(prose, suggestion.changes[0], self._settings.ignore)
            and is_english(prose.text, suggestion.start)
        )


class _Locator:
    """Places suggestions in the source of one document."""

    def __init__(self, document: Document, settings: Settings) -> None:
        self._document = document
        self._capitals = Capitals(document.blocks, settings)
        self._silences = Silences(document.ignores)

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self._document.source)

    def findings(self, prose: Prose, suggestions: Sequence[Suggestion]) -> Iterator[Finding]:
        """A finding for each suggestion that no earlier one overlaps."""
        if not suggestions:
            return
        taken: set[int] = set()
        quotations = Intervals(find_quotations(prose.text))
        room = room_in_title(self._document, self._lines, prose)
        for suggestion in suggestions:
            if self._silences.cover(prose, suggestion.start, suggestion.codes):
                continue
            # A block quote is often the writer's own note, so plain slips in it are mended.
            quoted = suggestion.start in quotations or (prose.quoted and bool(suggestion.kind))
            finding = self._finding(prose, suggestion, quoted)
            if finding and taken.isdisjoint(span := range(finding.start, finding.end)):
                taken.update(span)
                growth = len(finding.replacements[0]) - len(finding.original)
                if growth > room:
                    finding = replace(finding, fixable=False)
                elif finding.fixable:
                    room -= max(growth, 0)
                yield finding

    def _finding(self, prose: Prose, suggestion: Suggestion, quoted: bool) -> Finding | None:
        source = self._document.source
        attempts = [
            rewrite(source, prose, change, self._capitals.casing(prose, change))
            for change in suggestion.changes
        ]
        if not attempts[0] and suggestion.kind:
            return None  # the engine's reason and confidence hold for its first choice alone
        if not (rewrites := list(filter(None, attempts))):
            return None
        span = self._lines.span(min(r.start for r in rewrites), max(r.end for r in rewrites))
        replacements = (splice(source, r.edits, span.start, span.end) for r in rewrites)
        code, message, mention = suggestion.reason
        related = (self._span_of(mention),) if mention else ()
        return Finding(
            start=span.start,
            end=span.end,
            line=span.line,
            column=span.column,
            code=code,
            level=suggestion.level,
            confidence=suggestion.confidence,
            original=source[span.start : span.end],
            replacements=tuple(dict.fromkeys(replacements)),
            message=message,
            related=related,
            fixable=rewrites[0].keeps_lines and not quoted,
            phrase=phrase_at(prose, suggestion.changes[0], with_noun=bool(suggestion.kind)),
        )

    def _span_of(self, mention: Mention) -> Span:
        prose = self._document.blocks[mention.block]
        return self._lines.span(*prose.source_span(mention.start, mention.end))
