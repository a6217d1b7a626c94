"""The language server's state: the open documents, and what is published about them."""

import logging
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from anthe.alignment import least_edits
from anthe.checker import Checker
from anthe.edits import Edit
from anthe.errors import AntheError
from anthe.finding import Level
from anthe.lsp.actions import Actions
from anthe.lsp.document import OpenDocument, Options, format_for
from anthe.lsp.positions import Positions
from anthe.lsp.presentation import diagnostic, refusal
from anthe.lsp.watcher import Report, Watcher, in_background


class Watched(NamedTuple):
    document: OpenDocument
    watcher: Watcher


class Server(LanguageServer):
    def __init__(self, checker: Checker, options: Options) -> None:
        # Whole texts, for pygls would misplace a partial change after a form feed or U+2028.
        super().__init__("anthe", version("anthe"), types.TextDocumentSyncKind.Full)
        self._checker = checker
        self._options = options
        self._troubles: dict[str, str | None] = {}
        self.watched: dict[str, Watched] = {}

    def open(self, item: types.TextDocumentItem) -> None:
        """Start to watch a document, unless it is in no format of ours."""
        self.close(item.uri)
        path = Path(name) if (name := to_fs_path(item.uri)) else None
        input_format = self._options.input_format or format_for(name or item.uri, item.language_id)
        if input_format:
            folder = path.parent if path else Path(self.workspace.root_path or "")
            document = OpenDocument(self._checker, self._options, input_format, path, folder)
            watcher = Watcher(partial(self._check, document), partial(self._publish, item.uri))
            watcher.update(item.text, item.version)
            self.watched[item.uri] = Watched(document, watcher)

    def close(self, uri: str) -> None:
        if watched := self.watched.pop(uri, None):
            watched.watcher.close()
            self._troubles.pop(uri, None)
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def recheck_all(self) -> None:
        for document, watcher in self.watched.values():
            document.forget_project()
            watcher.recheck()

    async def report(self, uri: str) -> Report | None:
        return await self.watched[uri].watcher.report() if uri in self.watched else None

    async def fixes(self, uri: str, report: Report, level: Level | None) -> list[Edit]:
        """The edits of `anthe fix`; none if the text changes while they are worked out."""
        if report.refusal or report.trouble or uri not in self.watched:
            return []
        document, watcher = self.watched[uri]
        fixed = await in_background(document.fix, report.source, level)
        return list(least_edits(report.source, fixed)) if watcher.is_current(report) else []

    def actions(self, uri: str, report: Report) -> Actions:
        versioned = bool(self.capability("workspace.workspace_edit.document_changes"))
        return Actions(uri, report, versioned=versioned)

    def capability(self, path: str) -> Any:
        """One of the editor's capabilities by its dotted name, or None."""
        value: object = self.client_capabilities
        for name in path.split("."):
            value = getattr(value, name, None)
        return value

    def show_error(self, message: str) -> None:
        params = types.ShowMessageParams(types.MessageType.Error, f"anthe: {message}")
        self.window_show_message(params)

    def _check(self, document: OpenDocument, source: str, version: int) -> Report:
        report = partial(Report, source, version, Positions(source, self.workspace.position_codec))
        try:
            settings = document.project_settings()
            self._checker.predictor  # noqa: B018 (a bad engine is no fault of the document's)
        except (AntheError, OSError) as error:
            return report(trouble=str(error))
        try:
            return report(document.check(source, settings))
        except AntheError as error:
            return report(refusal=error)
        except Exception as error:  # the next version of the text deserves its check
            logging.getLogger(__name__).exception("The check failed")
            return report(trouble=f"a bug in anthe, please report it: {error!r}")

    def _publish(self, uri: str, report: Report) -> None:
        if report.trouble and report.trouble not in self._troubles.values():
            self.show_error(report.trouble)
        self._troubles[uri] = report.trouble
        diagnostics = [diagnostic(finding, uri, report.positions) for finding in report.findings]
        if report.refusal:
            diagnostics.append(refusal(report.refusal))
        params = types.PublishDiagnosticsParams(uri, diagnostics, report.version)
        self.text_document_publish_diagnostics(params)
