"""Settings in `anthe.toml`, or under `[tool.anthe]` in `pyproject.toml`."""

import os
import tomllib
from dataclasses import fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from anthe.errors import AntheError
from anthe.files.storage import replace_file, write_file
from anthe.finding import Finding
from anthe.settings import Settings

FORMAT_VERSION = 1
OWN_FILE = "anthe.toml"
PYPROJECT = "pyproject.toml"
_FIELDS = {f.name.replace("_", "-"): f.name for f in fields(Settings) if f.name != "file"}


def find_settings(path: Path) -> Settings:
    """The settings nearest to a file or folder, looking upward; the defaults if there are none."""
    start = Path(os.path.realpath(path))  # `resolve` raises on a loop of links
    for folder in (start, *start.parents):
        if (own := folder / OWN_FILE).is_file():
            return load_settings(own)
        if (shared := folder / PYPROJECT).is_file() and _configures_anthe(shared):
            return load_settings(shared)
    return Settings()


def load_settings(file: Path) -> Settings:
    table = dict(_own_table(_parse(file), file) or {})
    try:
        if (version := table.pop("version", FORMAT_VERSION)) != FORMAT_VERSION:
            raise AntheError(
                f"this anthe reads settings of version {FORMAT_VERSION}, not {version!r}"
            )
        values = {_field(key): value for key, value in table.items()}
        return Settings(**values, file=file.resolve())
    except AntheError as error:
        raise AntheError(f"{file}: {error}") from error


def remember_ignored(settings: Settings, finding: Finding, folder: Path) -> Settings:
    """Add the finding's phrase to `ignore` on disk, and return the settings with it.

    Settings that came from no file go to an `anthe.toml` in `folder`.
    """
    import tomlkit  # keeps the file's comments and layout

    file = settings.file or folder.resolve() / OWN_FILE
    stored = tomlkit.parse(_read(file) if file.exists() else f"version = {FORMAT_VERSION}\n")
    table = _own_table(stored, file)
    if table is None:
        table = stored.setdefault("tool", {}).setdefault("anthe", tomlkit.table())
    phrases = table.setdefault("ignore", tomlkit.array().multiline(True))
    if finding.phrase not in phrases:
        phrases.append(finding.phrase)
    _store(file, tomlkit.dumps(stored).encode())
    return replace(settings, ignore=(*settings.ignore, finding.phrase), file=file)


def _store(file: Path, data: bytes) -> None:
    try:
        if file.exists():
            replace_file(file, file.read_bytes(), data)
        else:
            write_file(file, data)
    except OSError as error:
        raise AntheError(f"{file}: {error.strerror}") from error
    except AntheError as error:
        raise AntheError(f"{file}: {error}") from error


def _field(key: str) -> str:
    if key in _FIELDS:
        return _FIELDS[key]
    close = get_close_matches(key, _FIELDS, n=1)
    hint = f"did you mean {close[0]!r}?" if close else f"the settings are {', '.join(_FIELDS)}"
    raise AntheError(f"unknown setting {key!r}; {hint}")


def _configures_anthe(pyproject: Path) -> bool:
    # A damaged pyproject.toml that never names us is not ours to complain about.
    return "anthe" in _read(pyproject) and _own_table(_parse(pyproject), pyproject) is not None


def _own_table(stored: dict[str, Any], file: Path) -> dict[str, Any] | None:
    tools = stored.get("tool")
    if not (isinstance(tools, dict) and "anthe" in tools):
        return None if file.name == PYPROJECT else stored
    if not isinstance(table := tools["anthe"], dict):
        raise AntheError(f"{file}: tool.anthe must be a table")
    if file.name == OWN_FILE and (stray := stored.keys() - {"tool"}):
        raise AntheError(f"{file}: {min(stray)!r} stands outside [tool.anthe]; move it there")
    return table


def _parse(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(_read(file))
    except tomllib.TOMLDecodeError as error:
        raise AntheError(f"{file}: not valid TOML: {error}") from error


def _read(file: Path) -> str:
    try:
        return file.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise AntheError(f"{file}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise AntheError(f"{file}: not UTF-8 text; save it as UTF-8") from error
