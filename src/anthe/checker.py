"""The one way in for every front end: text goes in, findings or mended text come out."""

from __future__ import annotations

import copy
import threading
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from anthe.errors import AntheError
from anthe.finding import Finding, Level
from anthe.settings import Settings

if TYPE_CHECKING:
    from anthe.engines.protocol import Predictor
    from anthe.fixing import Fixed
    from anthe.prose import Document
    from anthe.review import Review


class Checker:
    """Keeps an engine and settings. It loads the engine at first use, and threads may share it.

    `engine` is an engine's name or folder. With `cache`, its answers are kept on disk.
    """

    def __init__(
        self,
        engine: str | Path | Predictor | None = None,
        settings: Settings | None = None,
        *,
        cache: bool = False,
    ) -> None:
        self._engine = _LazyEngine(engine, cache)
        self.settings = settings or Settings()

    @property
    def predictor(self) -> Predictor:
        return self._engine.load()

    def with_settings(self, settings: Settings) -> Checker:
        """A checker with other settings and the same engine."""
        other = copy.copy(self)
        other.settings = settings
        return other

    def check(
        self, text: str, *, input_format: str = "txt", level: Level | str | None = None
    ) -> list[Finding]:
        """The article errors of `text`, in order."""
        return self.check_document(_read(text, input_format), level=level)

    def fix(self, text: str, *, input_format: str = "txt", level: Level | str | None = None) -> str:
        """`text` with its article errors mended."""
        return self.fix_source(text, partial(_read, input_format=input_format), level=level).text

    def restore(self, text: str) -> str:
        """`text`, which has no articles, with the best one in every gap."""
        from anthe.restoring import restore

        return restore(_read(text, "txt"), self._engine.load, self.settings)

    def check_document(
        self, document: Document, *, level: Level | str | None = None
    ) -> list[Finding]:
        return self._review().findings(document, Level.named(level or self.settings.level))

    def fix_source(
        self, source: str, read: Callable[[str], Document], *, level: Level | str | None = None
    ) -> Fixed:
        """Mend `source`, and say what was done and what is left, down to `likely` at least."""
        from anthe.fixing import Fixed, settle

        wanted = Level.named(level or self.settings.fix_level)
        review, read_once = self._review(), lru_cache(maxsize=1)(read)
        text, applied = settle(source, lambda text: review.findings(read_once(text), wanted))
        shown = Level.LIKELY if wanted is Level.CERTAIN else wanted
        return Fixed(text, applied, review.findings(read_once(text), shown))

    def _review(self) -> Review:
        from anthe.review import Review  # compiling the checks' patterns would slow `import anthe`

        return Review(self._engine.load, self.settings)


class _LazyEngine:
    def __init__(self, engine: str | Path | Predictor | None, cache: bool) -> None:
        self._engine = engine
        self._cache = cache
        self._lock = threading.Lock()

    def load(self) -> Predictor:
        from anthe.engines import SHIPPED, load_engine

        with self._lock:
            if self._engine is None or isinstance(self._engine, str | Path):
                self._engine = load_engine(self._engine or SHIPPED, cache=self._cache)
            return self._engine


def _read(text: object, input_format: str) -> Document:
    from anthe import formats

    if not isinstance(text, str):
        raise AntheError(f"the text must be a str, not {type(text).__name__}")
    return formats.read(text, input_format)
