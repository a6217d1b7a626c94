"""Findings as people and other programs read them.

Each format's module has `render(reports: Iterable[FileReport]) -> Iterator[str]`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from anthe.finding import Finding

REPORT_FORMATS = ("text", "json", "sarif", "github")


class FileReport(NamedTuple):
    path: str
    source: str  # the text that the findings' spans count in
    findings: Sequence[Finding]
