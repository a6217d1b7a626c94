"""Findings as LanguageTool's matches, whose offsets count UTF-16 units."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from anthe.checks.rules import RULES
from anthe.finding import Finding, Level
from anthe.sentences import sentence_spans
from anthe.server.languagetool.query import CATEGORY

Match = dict[str, Any]

_CONTEXT_REACH = 40  # characters to either side
_SENTENCE_REACH = 500
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_LINE_BREAKS = str.maketrans("\r\n\t", "   ")


def rule_id(code: str) -> str:
    return "ANTHE_" + code.upper().replace("-", "_")


def _units(text: str) -> int:
    return len(text) + len(_ASTRAL.findall(text))


def to_matches(source: str, findings: Sequence[Finding]) -> list[Match]:
    astral = [character.start() for character in _ASTRAL.finditer(source)]
    sentences = sentence_spans(source) if findings else []
    return [
        {
            "message": finding.message,
            "shortMessage": RULES[finding.code].title,
            "replacements": [{"value": value} for value in finding.replacements],
            "offset": finding.start + bisect_left(astral, finding.start),
            "length": _units(finding.original),
            "context": _context(source, finding),
            "sentence": _sentence(source, sentences, finding),
            "type": {"typeName": "Hint" if finding.level is Level.POSSIBLE else "Other"},
            "rule": {
                "id": rule_id(finding.code),
                "description": RULES[finding.code].title,
                "issueType": "grammar",
                "category": {"id": CATEGORY, "name": "Grammar"},
            },
            "ignoreForIncompleteSentence": False,
            "contextForSureMatch": 0,
        }
        for finding in findings
    ]


def _context(source: str, finding: Finding) -> dict[str, Any]:
    start, end = max(finding.start - _CONTEXT_REACH, 0), finding.end + _CONTEXT_REACH
    before = ("..." if start else "") + source[start : finding.start]
    after = source[finding.end : end] + ("..." if end < len(source) else "")
    text = (before + finding.original + after).translate(_LINE_BREAKS)
    return {"text": text, "offset": _units(before), "length": _units(finding.original)}


def _sentence(source: str, sentences: Sequence[tuple[int, int]], finding: Finding) -> str:
    start, end = sentences[bisect_right(sentences, finding.start, key=lambda span: span[0]) - 1]
    start = max(start, finding.start - _SENTENCE_REACH)
    return source[start : min(end, finding.end + _SENTENCE_REACH)].strip()


def merged(source: str, theirs: Sequence[Match], ours: Sequence[Match]) -> list[Match]:
    """Both in the text's order, without those of ours that say what one of theirs says."""
    units = source.encode("utf-16-le")
    theirs_at = defaultdict(list)
    for match in theirs:
        if match["replacements"]:
            for offset in _span(match):
                theirs_at[offset].append(match)

    def is_new(own: Match) -> bool:
        overlapping = (other for offset in _span(own) for other in theirs_at.get(offset, ()))
        return not any(_same_outcome(units, own, other) for other in overlapping)

    return sorted([*theirs, *filter(is_new, ours)], key=lambda match: match["offset"])


def _span(match: Match) -> range:
    return range(match["offset"], match["offset"] + match["length"])


def _same_outcome(units: bytes, first: Match, second: Match) -> bool:
    """Two spans may differ and still make one edit: "a" to "an", and "a hour" to "an hour"."""
    start = min(_span(first).start, _span(second).start)
    stop = max(_span(first).stop, _span(second).stop)

    def outcome(match: Match) -> bytes:
        value: str = match["replacements"][0]["value"]
        before = units[2 * start : 2 * _span(match).start]
        return before + value.encode("utf-16-le") + units[2 * _span(match).stop : 2 * stop]

    return outcome(first) == outcome(second)
