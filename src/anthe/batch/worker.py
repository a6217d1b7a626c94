"""What runs on a worker."""

import hashlib
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path

from anthe.batch.records import FINDING, Record
from anthe.checker import Checker
from anthe.engines import SHIPPED, SHIPPED_FOLDER, load_engine
from anthe.engines.folder import Manifest
from anthe.errors import AntheError
from anthe.finding import Level
from anthe.settings import Settings

_loading = threading.Lock()


def digest(files: Iterable[Path]) -> str:
    """A SHA-256 of the files' contents."""
    whole = hashlib.sha256()
    for file in files:
        with file.open("rb") as stream:
            whole.update(hashlib.file_digest(stream, "sha256").digest())
    return whole.hexdigest()


@dataclass(frozen=True)
class Engine:
    """An engine, told apart from any other that a worker may have under the same name."""

    name: str
    digest: str
    anthe: str

    @classmethod
    def find(cls, name: str) -> "Engine":
        folder = SHIPPED_FOLDER if name == SHIPPED else Path(name).resolve()
        Manifest.read(folder)
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        return cls(SHIPPED if name == SHIPPED else str(folder), digest(files), version("anthe"))


@dataclass(frozen=True)
class Recipe:
    """All that decides what becomes of a text."""

    engine: Engine
    settings: Settings
    level: Level
    input_format: str
    with_findings: bool


def fix_records(recipe: Recipe, records: list[Record]) -> list[Record]:
    with _loading:
        checker = _load(recipe.engine).with_settings(recipe.settings)
    return [_fix(checker, recipe, record) for record in records]


@lru_cache(maxsize=1)
def _load(engine: Engine) -> Checker:
    """Once a process, with one thread: the cluster is what runs in parallel."""
    if Engine.find(engine.name) != engine:
        raise AntheError(f"a worker has another {engine.name!r}, or not anthe {engine.anthe}")
    checker = Checker(load_engine(engine.name, threads=1))
    checker.check("A damaged engine must fail here, and not in every record.")
    return checker


def _fix(checker: Checker, recipe: Recipe, record: Record) -> Record:
    if record.text is None:
        return record
    input_format, level = recipe.input_format, recipe.level
    try:
        fixed = checker.fix(record.text, input_format=input_format, level=level)
        if not recipe.with_findings:
            return Record(record.line, fixed)
        findings = checker.check(record.text, input_format=input_format, level=level)
    except AntheError as error:
        return Record(record.line, None, problem=str(error))
    except Exception as error:  # one record in a billion must not stop the others
        return Record(record.line, None, problem=f"a bug in anthe, please report it: {error!r}")
    rows = [{name: getattr(finding, name) for name in FINDING.names} for finding in findings]
    return Record(record.line, fixed, rows)
