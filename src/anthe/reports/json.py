"""One JSON array, with a line for each finding."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from anthe.reports import FileReport


def render(reports: Iterable[FileReport]) -> Iterator[str]:
    rows = [
        json.dumps(
            {"path": report.path, **asdict(finding), "confidence": round(finding.confidence, 4)}
        )
        for report in reports
        for finding in report.findings
    ]
    yield "[\n  " + ",\n  ".join(rows) + "\n]\n" if rows else "[]\n"
