"""Workflow commands, which GitHub Actions shows as annotations on a pull request."""

from collections.abc import Iterable, Iterator

from anthe.finding import Finding, Level
from anthe.reports import FileReport
from anthe.reports.wording import change, end_position, harmless

_COMMANDS = {Level.CERTAIN: "error", Level.LIKELY: "warning", Level.POSSIBLE: "notice"}


def render(reports: Iterable[FileReport]) -> Iterator[str]:
    for report in reports:
        for finding in report.findings:
            properties = {"file": report.path, **_place(finding), "title": f"anthe {finding.code}"}
            listed = ",".join(f"{key}={_property(str(value))}" for key, value in properties.items())
            message = _escaped(f"{finding.message} ({change(finding)})")
            yield f"::{_COMMANDS[finding.level]} {listed}::{message}\n"


def _place(finding: Finding) -> dict[str, int]:
    """GitHub accepts columns only within one line."""
    line, column = end_position(finding)
    if line > finding.line:
        return {"line": finding.line, "endLine": line}
    return {"line": line, "col": finding.column, "endColumn": column - 1}


def _escaped(text: str) -> str:
    return harmless(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _escaped(text).replace(":", "%3A").replace(",", "%2C")
