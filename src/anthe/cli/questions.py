"""The questions of `fix --interactive`. Each answer is saved at once, so stopping loses nothing."""

import sys
from pathlib import Path

from anthe.checker import Checker
from anthe.cli.inputs import Input
from anthe.cli.run import Run
from anthe.content import check_content, edit_content
from anthe.files.storage import replace_file, require_writable
from anthe.files.walk import repository_of
from anthe.finding import Finding, Level
from anthe.reports.text import describe
from anthe.reports.wording import quoted
from anthe.settings_file import remember_ignored

_SKIP, _IGNORE, _QUIT = "n", "i", "q"
_SYNONYMS = {"y": "1", "yes": "1", "no": _SKIP, "s": _SKIP, "ignore": _IGNORE, "quit": _QUIT}


class Interview:
    def __init__(self, run: Run, level: Level | None) -> None:
        self._run = run
        self._level = level
        self._ignored: set[str] = set()
        self.accepted = 0
        self.skipped = 0
        self.unasked: list[Finding] = []  # less sure than the level
        self.has_quit = False

    def review(self, checker: Checker, source: Input, data: bytes) -> None:
        assert source.path
        wanted = self._level or source.settings.fix_level
        looked_for = Level.LIKELY if wanted is Level.CERTAIN else wanted
        text, findings = check_content(
            checker, data, source.input_format, level=looked_for, read=source.read
        )
        self.unasked += (finding for finding in findings if not wanted.includes(finding.level))
        asked = [finding for finding in findings if wanted.includes(finding.level)]
        if asked:
            require_writable(source.path)
        edits: list[tuple[Finding, str]] = []
        saved = data
        for number, finding in enumerate(asked, 1):
            if finding.phrase.casefold() in self._ignored:
                continue
            self._run.echo(describe(source.name, text, finding))
            answer = self._ask(finding, f"({number}/{len(asked)})")
            if answer == _QUIT:
                self.has_quit = True
                return
            if answer == _IGNORE:
                self._ignore(source, source.path, finding)
            if answer in (_IGNORE, _SKIP):
                self.skipped += 1
                continue
            edits.append((finding, finding.replacements[int(answer) - 1]))
            edited = edit_content(data, source.input_format, edits)
            replace_file(source.path, saved, edited)
            saved = edited
            self.accepted += 1

    def _ask(self, finding: Finding, counter: str) -> str:
        """A replacement's number, or one of the letters. The end of input quits."""
        offers = {str(number): quoted(text) for number, text in enumerate(finding.replacements, 1)}
        others = "".join(f"[{key}] {text}, " for key, text in offers.items() if key != "1")
        while True:
            self._run.echo(f"{counter} Fix it? [y]es, {others}[n]o, always [i]gnore, [q]uit: ")
            try:
                typed = (sys.stdin.readline() or _QUIT).strip().lower()
            finally:
                self._run.echo("\n")
            if (answer := _SYNONYMS.get(typed, typed)) in (*offers, _SKIP, _IGNORE, _QUIT):
                return answer

    def _ignore(self, source: Input, path: Path, finding: Finding) -> None:
        settings = remember_ignored(source.settings, finding, _project_folder(path.resolve()))
        self._ignored.add(finding.phrase.casefold())
        self._run.note(f'Added "{finding.phrase}" to `ignore` in {settings.file}.')


def _project_folder(path: Path) -> Path:
    """Where new settings go, so that the next run finds them from this file."""
    here = Path.cwd().resolve()
    return repository_of(path.parent) or (here if path.is_relative_to(here) else path.parent)
