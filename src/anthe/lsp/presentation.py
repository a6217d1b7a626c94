"""Findings as an editor shows them."""

import re

from lsprotocol import types

from anthe.checks.rules import RULES
from anthe.errors import AntheError
from anthe.finding import Finding, Level
from anthe.lsp.positions import Positions
from anthe.reports.wording import change

SOURCE = "anthe"
_SEVERITIES = {
    Level.CERTAIN: types.DiagnosticSeverity.Warning,
    Level.LIKELY: types.DiagnosticSeverity.Information,
    Level.POSSIBLE: types.DiagnosticSeverity.Hint,
}
_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>&$~|]")


def diagnostic(finding: Finding, uri: str, positions: Positions) -> types.Diagnostic:
    mentions = [
        types.DiagnosticRelatedInformation(
            types.Location(uri, positions.range(span.start, span.end)), "Mentioned here"
        )
        for span in finding.related
    ]
    return types.Diagnostic(
        range=positions.range(finding.start, finding.end),
        message=f"{change(finding)}: {finding.message}",
        severity=_SEVERITIES[finding.level],
        code=finding.code,
        source=SOURCE,
        related_information=mentions or None,
    )


def refusal(error: AntheError) -> types.Diagnostic:
    """Why a document is not checked. A pop-up would come back with every keystroke."""
    return types.Diagnostic(
        range=types.Range(types.Position(0, 0), types.Position(1, 0)),
        message=f"Not checked: {error}",
        severity=types.DiagnosticSeverity.Error,
        source=SOURCE,
    )


def explanation(finding: Finding, kind: types.MarkupKind) -> types.MarkupContent:
    """The reason for a finding, then its rule with examples."""
    rule = RULES[finding.code]
    examples = (f"- {example.wrong} → {example.right}" for example in rule.examples)
    reason, title = f"{change(finding)}: {finding.message}", f"{rule.title} ({finding.code})"
    if kind is types.MarkupKind.Markdown:
        reason, title = _MARKDOWN_SIGN.sub(r"\\\g<0>", reason), f"**{title}**"
    paragraphs = reason, title, rule.explanation, "\n".join(examples)
    return types.MarkupContent(kind, "\n\n".join(paragraphs))
