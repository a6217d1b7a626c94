"""The protocol's messages, each with its handler."""

import os
from pathlib import Path
from typing import NoReturn

from lsprotocol import types

from anthe.checker import Checker
from anthe.errors import AntheError
from anthe.finding import Finding, Level
from anthe.lsp import actions
from anthe.lsp.document import Options
from anthe.lsp.presentation import explanation
from anthe.lsp.server import Server
from anthe.lsp.watcher import Report
from anthe.settings_file import OWN_FILE, PYPROJECT, remember_ignored


def serve(checker: Checker, options: Options) -> NoReturn:
    """Talk on standard input and output until the editor leaves."""
    server = Server(checker, options)
    kinds = types.CodeActionOptions(code_action_kinds=[actions.QUICK_FIX, actions.FIX_ALL_KIND])
    server.feature(types.INITIALIZED)(_watch_settings)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_opened)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_changed)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(_saved)
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_settings_changed)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(_code_actions)
    server.command(actions.FIX_ALL)(_fix_all)
    server.command(actions.IGNORE)(_ignore)
    server.command(actions.IGNORE_ALWAYS)(_ignore_always)
    server.start_io()
    os._exit(0)  # a plain exit would wait for a check that nobody wants any more


def _watch_settings(ls: Server, params: types.InitializedParams) -> None:
    if ls.capability("workspace.did_change_watched_files.dynamic_registration"):
        files = [types.FileSystemWatcher(f"**/{name}") for name in (OWN_FILE, PYPROJECT)]
        registration = types.Registration(
            "settings",
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
            types.DidChangeWatchedFilesRegistrationOptions(files),
        )
        ls.client_register_capability(types.RegistrationParams([registration]))


def _opened(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    ls.open(params.text_document)


def _changed(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    uri, version = params.text_document.uri, params.text_document.version
    if watched := ls.watched.get(uri):
        watched.watcher.update(ls.workspace.get_text_document(uri).source, version)


def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.close(params.text_document.uri)


def _saved(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    ls.recheck_all()


def _settings_changed(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    ls.recheck_all()


async def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    report = await ls.report(params.text_document.uri)
    findings = _findings_in(report, types.Range(params.position, params.position)) if report else []
    if not (report and findings):
        return None
    finding, markdown = findings[-1], types.MarkupKind.Markdown
    kinds = ls.capability("text_document.hover.content_format") or ()
    text = explanation(finding, markdown if markdown in kinds else types.MarkupKind.PlainText)
    return types.Hover(text, report.positions.range(finding.start, finding.end))


async def _code_actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, only = params.text_document.uri, params.context.only
    if not (report := await ls.report(uri)):
        return []
    available, offered = ls.actions(uri, report), []
    if not only or actions.is_wanted(actions.QUICK_FIX.value, only):
        offered = list(available.on(_findings_in(report, params.range)))
    if actions.is_wanted(actions.FIX_ALL_KIND, only or ()) and (
        edits := await ls.fixes(uri, report, None)
    ):
        offered.append(available.on_save(edits))
    return offered


async def _fix_all(ls: Server, uri: str, level: str) -> None:
    if (report := await ls.report(uri)) and (
        edits := await ls.fixes(uri, report, Level.named(level))
    ):
        edit = ls.actions(uri, report).workspace_edit(edits)
        await ls.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit, "Fix articles"))


def _ignore(ls: Server, uri: str, phrase: str) -> None:
    if watched := ls.watched.get(uri):
        watched.document.ignored += (phrase,)
        watched.watcher.recheck()


async def _ignore_always(ls: Server, uri: str, phrase: str) -> None:
    report = await ls.report(uri)
    finding = next((f for f in report.findings if f.phrase == phrase), None) if report else None
    if not finding:
        return
    document = ls.watched[uri].document
    root = Path(ls.workspace.root_path or document.folder)
    folder = root if document.folder.is_relative_to(root) else document.folder
    try:
        remember_ignored(document.project_settings(), finding, folder)
    except (AntheError, OSError) as error:
        ls.show_error(str(error))
    ls.recheck_all()


def _findings_in(report: Report, selection: types.Range) -> list[Finding]:
    """A cursor at either end of a finding counts as in it."""
    start, end = map(report.positions.offset, (selection.start, selection.end))
    return [finding for finding in report.findings if finding.start <= end and start <= finding.end]
