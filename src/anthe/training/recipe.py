"""The settings of a training run."""

import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path

from anthe.errors import AntheError


@dataclass(frozen=True)
class Recipe:
    encoder: str = "FacebookAI/roberta-base"  # a RoBERTa model: a folder, or its name on the hub
    seed: int = 0
    steps: int = 4000
    tokens_per_step: int = 400
    learning_rate: float = 6e-4
    adapter_rank: int = 16
    restore_share: float = 0.15
    drill_share: float = 0.35  # of the passages, from `first_drill_step` on
    first_drill_step: int = 2200
    paragraphs_per_source: int = 12_000
    source_weights: dict[str, float] = field(default_factory=dict)  # by file name; otherwise 1

    @classmethod
    def read(cls, path: Path) -> "Recipe":
        try:
            stored = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        except (OSError, ValueError) as error:
            raise AntheError(f"{path}: {error}") from error
        known = [setting.name for setting in fields(cls)]
        for name, value in stored.items():
            if name not in known:
                raise AntheError(f"{path}: unknown setting {name!r}; known: {', '.join(known)}")
            if not _fits(value, getattr(cls(), name)):
                raise AntheError(f"{path}: {value!r} is not a valid value of {name!r}")
        return cls(**stored)


def _fits(value: object, default: object) -> bool:
    if isinstance(default, dict):
        return isinstance(value, dict) and all(_fits(weight, 1.0) for weight in value.values())
    if isinstance(default, float):
        return isinstance(value, int | float) and value >= 0
    if isinstance(default, int):
        return isinstance(value, int) and value >= min(default, 1)
    return isinstance(value, str)
