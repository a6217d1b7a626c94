"""What a project can tell the checks. `settings_file` reads it from TOML."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from anthe.checks.rules import require_codes
from anthe.errors import AntheError
from anthe.finding import Level

_DIALECTS = ("any", "american", "british")
_PRONUNCIATIONS = ("a", "an", "either")
_LISTS = ("enable", "disable", "exclude", "names_without_article", "names_with_the", "ignore")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The settings of a `Checker`. A wrong value raises `AntheError`."""

    level: Level = Level.LIKELY  # of `check`
    fix_level: Level = Level.CERTAIN
    enable: Collection[str] = ()  # only these codes; none named means all
    disable: Collection[str] = ()
    exclude: Sequence[str] = ()  # patterns as in .gitignore, from the folder of `file`
    dialect: str = "any"
    pronunciations: Mapping[str, str] = field(default_factory=dict, hash=False)
    names_without_article: Collection[str] = ()
    names_with_the: Collection[str] = ()
    ignore: Collection[str] = ()  # phrases that are right as they stand
    file: Path | None = None  # where these settings were read

    def __post_init__(self) -> None:
        for name in ("level", "fix_level"):
            object.__setattr__(self, name, Level.named(getattr(self, name)))
        for name in _LISTS:
            object.__setattr__(self, name, _strings(name, getattr(self, name)))
        require_codes([*self.enable, *self.disable])
        _require_one_of("dialect", self.dialect, _DIALECTS)
        if not isinstance(self.pronunciations, Mapping):
            raise AntheError('pronunciations must be a table, such as { SQL = "a" }')
        for word, article in self.pronunciations.items():
            _require_one_of(f"the pronunciation of {word}", article, _PRONUNCIATIONS)
        if both := set(self.names_with_the) & set(self.names_without_article):
            raise AntheError(f'{min(both)!r} is listed both with "the" and without an article')

    def reports(self, codes: frozenset[str]) -> bool:
        """Whether a finding that answers to `codes` is switched on."""
        enabled = not self.enable or not codes.isdisjoint(self.enable)
        return enabled and codes.isdisjoint(self.disable)


def _strings(name: str, value: object) -> tuple[str, ...]:
    if isinstance(value, list | tuple | set | frozenset) and all(
        isinstance(item, str) and item.strip() for item in value
    ):
        return tuple(value)
    raise AntheError(f"{name.replace('_', '-')} must be a list of strings, none of them empty")


def _require_one_of(name: str, value: object, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise AntheError(f"{name} must be one of {', '.join(allowed)}, not {value!r}")
