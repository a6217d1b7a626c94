"""What a reproduction writes: results.json and Markdown tables."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from filelock import FileLock

from anthe.errors import AntheError


def record_results(out: Path, accuracies: Mapping[str, float]) -> None:
    """Set these systems' accuracies (in percent) in OUT/results.json, and keep the others'."""
    path = out / "results.json"
    (out / "cache").mkdir(parents=True, exist_ok=True)
    with FileLock(out / "cache" / "results.lock"):
        try:
            stored = json.loads(path.read_bytes()) if path.exists() else []
            merged = {entry["system"]: entry["accuracy"] for entry in stored} | dict(accuracies)
        except (ValueError, KeyError, TypeError) as error:
            raise AntheError(f"{path}: not a list of results; move it away") from error
        entries = [{"system": name, "accuracy": round(value, 2)} for name, value in merged.items()]
        partial = out / "cache" / "results.partial"
        partial.write_text(json.dumps(entries, indent=2) + "\n", encoding="utf-8")
        partial.replace(path)


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    cells = ([str(cell).replace("|", "\\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)
