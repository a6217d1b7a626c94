"""A document that is open in the editor: its format, its settings and its findings."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from anthe import formats
from anthe.checker import Checker
from anthe.files.walk import is_excluded_by
from anthe.finding import Finding, Level
from anthe.limits import check_file_size
from anthe.lsp.recheck import Recheck
from anthe.prose import Document
from anthe.settings import Settings
from anthe.settings_file import find_settings, load_settings

# What editors call the languages, for a file whose name does not tell.
_LANGUAGES = {
    "txt": ("plaintext", "text", "mail", "gitcommit", "git-commit"),
    "md": ("markdown", "mdx", "markdown.mdx", "gfm", "quarto", "rmd", "pandoc"),
    "tex": ("latex", "tex", "plaintex"),
    "rst": ("restructuredtext", "rst"),
    "html": ("html", "xhtml"),
}


@dataclass(frozen=True)
class Options:
    """What the command line says. It goes before the settings and the file's name."""

    config: Path | None = None
    level: Level | None = None
    input_format: str | None = None


def format_for(name: str, language: str) -> str | None:
    named = formats.format_of(name)
    if named in _LANGUAGES:
        return named
    return next((own for own, names in _LANGUAGES.items() if language.lower() in names), None)


class OpenDocument:
    """An unsaved one has no `path`, and takes the settings of `folder`."""

    def __init__(
        self, checker: Checker, options: Options, input_format: str, path: Path | None, folder: Path
    ) -> None:
        self._checker = checker
        self._options = options
        self._format = input_format
        self._path = path
        self.folder = folder
        self.ignored: tuple[str, ...] = ()  # phrases, until the document is closed
        self._read: Callable[[str], Document] | None = None
        self._recheck: tuple[Settings, Recheck] | None = None

    def project_settings(self) -> Settings:
        """Read afresh, for not every editor tells when the file changes."""
        config = self._options.config
        return load_settings(config) if config else find_settings(self.folder)

    def forget_project(self) -> None:
        """Another file, which may define this one's macros, has been saved."""
        self._read = None

    def check(self, source: str, project: Settings) -> list[Finding]:
        if self._is_excluded(project):
            return []
        check_file_size(len(source))
        settings = self._own(project)
        if not self._recheck or self._recheck[0] != settings:
            self._recheck = settings, Recheck(lambda: self._checker.predictor, settings)
        return self._recheck[1].findings(self._reader()(source), settings.level)

    def fix(self, source: str, level: Level | None) -> str:
        project = self.project_settings()
        if self._is_excluded(project):
            return source
        checker = self._checker.with_settings(self._own(project))
        return checker.fix_source(source, self._reader(), level=level).text

    def _own(self, project: Settings) -> Settings:
        level = self._options.level or project.level
        return replace(project, level=level, ignore=(*project.ignore, *self.ignored))

    def _is_excluded(self, settings: Settings) -> bool:
        return self._path is not None and is_excluded_by(settings, self._path)

    def _reader(self) -> Callable[[str], Document]:
        read = self._read
        if read is None and self._format == "tex" and self._path and self._path.is_file():
            from anthe.formats.latex.project import follow_inputs

            read = self._read = follow_inputs([self._path]).readers[self._path]
        return read or partial(formats.read, input_format=self._format)
