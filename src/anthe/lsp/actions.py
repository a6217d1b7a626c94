"""What the writer can do about findings: mend one, mend all, or ignore."""

from collections.abc import Iterable, Iterator

from lsprotocol import types

from anthe.edits import Edit
from anthe.finding import Finding, Level
from anthe.lsp.presentation import diagnostic
from anthe.lsp.watcher import Report

FIX_ALL = "anthe.fixAll"
IGNORE = "anthe.ignore"
IGNORE_ALWAYS = "anthe.ignoreAlways"
QUICK_FIX = types.CodeActionKind.QuickFix
FIX_ALL_KIND = "source.fixAll.anthe"


class Actions:
    """The actions on one version of a document."""

    def __init__(self, uri: str, report: Report, *, versioned: bool) -> None:
        self._uri = uri
        self._report = report
        self._versioned = versioned

    def on(self, findings: list[Finding]) -> Iterator[types.CodeAction]:
        for finding in findings:
            yield from self._replacements(finding)
        if findings:
            yield from self._fixes_of_all()
        for phrase in dict.fromkeys(finding.phrase for finding in findings):
            yield self._command(f'Ignore "{phrase}" in this document', IGNORE, phrase)
            yield self._command(f'Always ignore "{phrase}" in this project', IGNORE_ALWAYS, phrase)

    def on_save(self, edits: Iterable[Edit]) -> types.CodeAction:
        title = "Fix all article errors"
        return types.CodeAction(title, kind=FIX_ALL_KIND, edit=self.workspace_edit(edits))

    def workspace_edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        """With its version, where the editor takes one: it then refuses an edit that is late."""
        positions = self._report.positions
        changes = [types.TextEdit(positions.range(start, end), text) for start, end, text in edits]
        if not self._versioned:
            return types.WorkspaceEdit(changes={self._uri: changes})
        target = types.OptionalVersionedTextDocumentIdentifier(self._uri, self._report.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(target, changes)])

    def _replacements(self, finding: Finding) -> Iterator[types.CodeAction]:
        for replacement in finding.replacements:
            yield types.CodeAction(
                f'Change to "{" ".join(replacement.split())}"',
                kind=QUICK_FIX,
                diagnostics=[diagnostic(finding, self._uri, self._report.positions)],
                is_preferred=finding.fixable and replacement == finding.replacements[0],
                edit=self.workspace_edit([Edit(finding.start, finding.end, replacement)]),
            )

    def _fixes_of_all(self) -> Iterator[types.CodeAction]:
        """Commands, not edits: the engine has to read the mended text, and a menu cannot wait."""
        present = {finding.level for finding in self._report.findings if finding.fixable}
        for level in filter(present.__contains__, Level):
            names = " and ".join(own for own in Level if own in present and level.includes(own))
            yield self._command(f"Fix all {names} article errors", FIX_ALL, level.value)

    def _command(self, title: str, name: str, argument: str) -> types.CodeAction:
        command = types.Command(title, name, arguments=[self._uri, argument])
        return types.CodeAction(title, kind=QUICK_FIX, command=command)


def is_wanted(kind: str, only: Iterable[str]) -> bool:
    """Kinds form a tree: to ask for `source` is to ask for `source.fixAll` too."""
    return any(f"{kind}.".startswith(f"{wanted}.") for wanted in only)
