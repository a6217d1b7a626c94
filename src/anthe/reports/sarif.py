"""SARIF 2.1.0, for code scanning services and editors."""

import json
import os
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from anthe.checks.rules import RULES
from anthe.finding import Finding, Level
from anthe.reports import FileReport
from anthe.reports.wording import change, end_position

_Object = dict[str, Any]
_LEVELS = {Level.CERTAIN: "error", Level.LIKELY: "warning", Level.POSSIBLE: "note"}


def render(reports: Iterable[FileReport]) -> Iterator[str]:
    rules = [
        {
            "id": code,
            "shortDescription": {"text": rule.title},
            "fullDescription": {"text": rule.explanation},
            "help": {"text": rule.explanation},
        }
        for code, rule in RULES.items()
    ]
    run = {
        "tool": {"driver": {"name": "anthe", "version": version("anthe"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [
            _result(report.path, finding) for report in reports for finding in report.findings
        ],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    yield json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _result(path: str, finding: Finding) -> _Object:
    artifact = {"uri": _uri(Path(path))}
    result = {
        "ruleId": finding.code,
        "level": _LEVELS[finding.level],
        "message": {"text": f"{finding.message} ({change(finding)})"},
        "properties": {"level": finding.level, "confidence": finding.confidence},
    }
    if finding.part:  # a Word file has no lines for a viewer to show or to patch
        paragraph = {"fullyQualifiedName": f"{finding.part}, paragraph {finding.paragraph}"}
        location = _location(artifact, {"startLine": 1}) | {"logicalLocations": [paragraph]}
        return result | {"locations": [location]}
    line, column = end_position(finding)
    region = {
        "startLine": finding.line,
        "startColumn": finding.column,
        "endLine": line,
        "endColumn": column,
    }
    return result | {
        "locations": [_location(artifact, region | {"snippet": {"text": finding.original}})],
        "relatedLocations": [
            _location(artifact, {"startLine": span.line, "startColumn": span.column})
            for span in finding.related
        ],
        "fixes": [_fix(artifact, region, replacement) for replacement in finding.replacements],
    }


def _location(artifact: _Object, region: _Object) -> _Object:
    return {"physicalLocation": {"artifactLocation": artifact, "region": region}}


def _fix(artifact: _Object, region: _Object, text: str) -> _Object:
    replacement = {"deletedRegion": region, "insertedContent": {"text": text}}
    return {
        "description": {"text": f'Write "{text}"'},
        "artifactChanges": [{"artifactLocation": artifact, "replacements": [replacement]}],
    }


def _uri(path: Path) -> str:
    return path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
