"""What `anthe evaluate` prints for one file."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from anthe.checker import Checker
from anthe.engines.thresholds import EditKind
from anthe.errors import AntheError
from anthe.evaluation.correction import Counts, score_corrector
from anthe.evaluation.m2 import read_m2, read_text
from anthe.evaluation.restoration import score_restoration, strip_articles
from anthe.finding import Level


def evaluate_file(checker: Checker, path: Path, level: Level) -> dict[str, Any]:
    is_m2 = path.suffix.lower() == ".m2"
    scores = _correction(checker, path, level) if is_m2 else _restoration(checker, path)
    return {"path": str(path), **scores}


def _correction(checker: Checker, path: Path, level: Level) -> dict[str, Any]:
    score = score_corrector(read_m2(path), partial(checker.fix, level=level))
    return {
        "task": "correct",
        "level": level.value,
        "all": _with_rates(score.total),
        **{kind.value: _with_rates(counts) for kind, counts in score.by_kind.items()},
        "wrong_per_1000_words": score.wrong_per_1000_words,
    }


def _with_rates(counts: Counts) -> dict[str, float]:
    rates = {"precision": counts.precision, "recall": counts.recall, "f05": counts.f05}
    return rates | asdict(counts)


def _restoration(checker: Checker, path: Path) -> dict[str, Any]:
    original = read_text(path)
    if not original.split():
        raise AntheError(f"{path}: holds no text")
    score = score_restoration(original, checker.restore(strip_articles(original)))
    return {
        "task": "restore",
        "accuracy": score.accuracy,
        "errors": score.errors,
        "errors_per_100_words": score.errors_per_100_words,
        **asdict(score),
    }


def as_text(result: dict[str, Any]) -> str:
    if result["task"] == "restore":
        return (
            "  accuracy {accuracy:.1f}% of {gaps} gaps; {errors_per_100_words:.2f} errors per 100 "
            "words\n  {errors} errors: {swaps} swaps, {insertions} insertions, "
            "{deletions} deletions"
        ).format_map(result)
    row = "P {precision:.1f}  R {recall:.1f}  F0.5 {f05:.1f}  "
    row += "(right {right}, wrong {wrong}, missed {missed})"
    lines = [f"  {kind:<12} {row.format_map(result[kind])}" for kind in ("all", *EditKind)]
    return "\n".join([*lines, f"  {result['wrong_per_1000_words']:.2f} wrong per 1,000 words"])
