import asyncio
import sys
from ast import literal_eval
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

import pytest
import pytest_asyncio
from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client

from anthe.lines import LINE_END

pytestmark = pytest.mark.asyncio(loop_scope="module")
PATIENCE = 120  # seconds
NAMES = count()
FAKE_SERVER = str(Path(__file__).with_name("fake_server.py"))


class Editor:
    """Holds one document's text, as an editor would, in a project folder of its own."""

    def __init__(self, client, root):
        self.client, self.root = client, root
        self.folder = root / f"project{next(NAMES)}"
        self.folder.mkdir()
        self.version = self._seen = 0

    def open(self, text, name="notes.md", language="markdown", uri=None):
        self.text, self.uri = text, uri or (self.folder / name).as_uri()
        self.id = types.TextDocumentIdentifier(self.uri)
        item = types.TextDocumentItem(self.uri, language, self.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, text):
        self.text, self.version = text, self.version + 1
        target = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(target, [change]))

    def save(self):
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(self.id))

    async def hover(self, line=0, column=0):
        params = types.HoverParams(self.id, types.Position(line, column))
        return await asyncio.wait_for(self.client.text_document_hover_async(params), PATIENCE)

    async def diagnostics(self):
        await self.hover()  # answered only once the check of this text is published
        return list(self.client.diagnostics.get(self.uri, []))

    async def underlined(self):
        return [self.text[slice(*self._span(d.range))] for d in await self.diagnostics()]

    async def actions(self, line=0, column=0, only=None):
        cursor = types.Position(line, column)
        context = types.CodeActionContext([], only)
        params = types.CodeActionParams(self.id, types.Range(cursor, cursor), context)
        return {a.title: a for a in await self.client.text_document_code_action_async(params)}

    async def choose(self, action):
        edit = getattr(action, "edit", None)
        if not edit:
            command = literal_eval(action.command)  # lsprotocol reads this kind as a bare command
            params = types.ExecuteCommandParams(command["command"], command["arguments"])
            await self.client.workspace_execute_command_async(params)
            edit = self.client.edits.pop() if self.client.edits else None
        if edit:
            (change,) = edit.document_changes
            assert change.text_document.version == self.version
            for own in reversed(change.edits):
                start, end = self._span(own.range)
                self.text = self.text[:start] + own.new_text + self.text[end:]
            self.type(self.text)

    def asked(self):
        """The paragraphs that the engine was given since the last call."""
        log = self.root / "asked"
        lines = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
        new, self._seen = lines[self._seen :], len(lines)
        return new

    def _span(self, where):
        starts = [0, *(end.end() for end in LINE_END.finditer(self.text))]
        for position in (where.start, where.end):
            units = self.text[starts[position.line] :].encode("utf-16-le")
            yield starts[position.line] + len(units[: 2 * position.character].decode("utf-16-le"))


@asynccontextmanager
async def connected(root, *arguments):
    client = make_test_lsp_client()
    client.edits, client.watched = [], []

    @client.feature(types.WORKSPACE_APPLY_EDIT)
    def apply_edit(params):
        client.edits.append(params.edit)
        return types.ApplyWorkspaceEditResult(applied=True)

    @client.feature(types.CLIENT_REGISTER_CAPABILITY)
    def register(params):
        client.watched += params.registrations[0].register_options["watchers"]

    await client.start_io(sys.executable, *arguments)
    try:
        capabilities = client_capabilities("visual-studio-code")
        await client.initialize_session(
            types.InitializeParams(capabilities, root_uri=root.as_uri())
        )
        yield client
    finally:
        await client.shutdown_session()
        await client.stop()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def session(tmp_path_factory):
    root = tmp_path_factory.mktemp("workspace")
    async with connected(root, FAKE_SERVER, str(root)) as client:
        yield client, root


@pytest_asyncio.fixture(loop_scope="module")
async def editor(session):
    editor = Editor(*session)
    editor.client.messages.clear()
    editor.asked()
    yield editor
    editor.client.text_document_did_close(types.DidCloseTextDocumentParams(editor.id))


async def test_diagnostics_follow_the_text(editor):
    editor.open("It is a error near moon, not `a error`.")
    certain, likely = await editor.diagnostics()
    assert (certain.code, certain.source) == ("sound", "anthe")
    assert certain.severity < likely.severity
    editor.type("It is an error.")
    assert await editor.diagnostics() == []


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
async def test_ranges_after_emoji_and_odd_separators(editor, end):
    text = f"\ufeffOne.\fTwo.\u2028Three.{end}{end}🙂 We saw 🙂 {{}}sun and it was fine.{end}"
    editor.open(text.format(""), "notes.txt")
    (diagnostic,) = await editor.diagnostics()
    assert diagnostic.range.start == types.Position(2, 13)
    await editor.choose((await editor.actions(2, 14))['Change to "the sun"'])
    assert editor.text == text.format("the ")


async def test_both_articles_are_offered_and_the_likelier_is_preferred(editor):
    editor.open("We saw dog.")
    offered = [*(await editor.actions(0, 8)).values()][:2]
    assert [(a.title, a.is_preferred) for a in offered] == [
        ('Change to "a dog"', True),
        ('Change to "the dog"', False),
    ]
    assert await editor.actions(0, 1) == {}


@pytest.mark.parametrize(
    ("title", "only", "moon"),
    [
        ("Fix all certain article errors", None, "moon"),
        ("Fix all certain and likely article errors", None, "the moon"),
        ("Fix all article errors", ["source.fixAll"], "moon"),
    ],
)
async def test_fix_all_leaves_quotations_alone(editor, title, only, moon):
    editor.open('A 🙂 or a owl saw moon.\r\n\r\nHe said "it is a error" to *sun*.')
    await editor.choose((await editor.actions(0, 8, only))[title])
    assert editor.text == f'A 🙂 or an owl saw {moon}.\r\n\r\nHe said "it is a error" to the *sun*.'


async def test_hover_explains(editor):
    editor.open("It is a error.")
    hover = await editor.hover(0, 6)
    assert '"a" -> "an"' in hover.contents.value.replace("\\", "")
    assert "vowel sound" in hover.contents.value
    assert await editor.hover(0, 1) is None


async def test_an_ignored_phrase_is_neither_shown_nor_fixed(editor):
    editor.open("A owl is a error.")
    await editor.choose((await editor.actions(0, 9))['Ignore "a error" in this document'])
    assert await editor.underlined() == ["A"]
    await editor.choose((await editor.actions())["Fix all certain article errors"])
    assert editor.text == "An owl is a error."


async def test_always_ignore_goes_into_the_settings(editor):
    settings = editor.folder / "anthe.toml"
    settings.write_text("# ours\n")
    editor.open("It is a error.")
    await editor.choose((await editor.actions(0, 6))['Always ignore "a error" in this project'])
    assert await editor.diagnostics() == []
    assert '"a error"' in settings.read_text()


async def test_a_burst_of_edits_is_checked_once_and_only_where_it_changed(editor):
    lines = [
        f"Paragraph {number} has a error." + " It goes on and on." * 12 for number in range(50)
    ]
    editor.open("\n\n".join(lines))
    await editor.diagnostics()
    editor.asked()
    for number in range(20):
        editor.type("\n\n".join([*lines[:-1], f"Version {number} is fine."]))
    assert len(await editor.diagnostics()) == 49
    asked = editor.asked()
    assert asked[-1] == "Version 19 is fine."
    assert sum(text.startswith("Version") for text in asked) < 20
    assert not set(asked) & set(lines[:40])


async def test_a_check_that_the_text_outran_is_not_published(editor):
    hold = editor.root / "hold"
    hold.touch()
    editor.open("It is a error.")
    while not editor.asked():
        await asyncio.sleep(0.01)
    outrun = asyncio.create_task(editor.actions(0, 6))
    await asyncio.sleep(0.05)
    editor.type("Now it is an error.")
    unwatched = types.HoverParams(
        types.TextDocumentIdentifier("file:///none"), types.Position(0, 0)
    )
    await editor.client.text_document_hover_async(unwatched)  # the change has arrived
    hold.unlink()
    while editor.uri not in editor.client.diagnostics:
        await editor.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert not editor.client.diagnostics[editor.uri]
    assert await outrun == {}


async def test_closing_clears_the_diagnostics(editor):
    editor.open("It is a error.")
    assert await editor.diagnostics()
    editor.client.text_document_did_close(types.DidCloseTextDocumentParams(editor.id))
    assert await editor.diagnostics() == []


@pytest.mark.parametrize(
    ("setting", "underlined"),
    [
        ('disable = ["sound"]', ["moon"]),
        ('level = "certain"', ["a"]),
        ('exclude = ["notes.*"]', []),
    ],
)
async def test_changed_settings_take_effect(editor, setting, underlined):
    editor.open("It is a error near moon.")
    assert await editor.underlined() == ["a", "moon"]
    assert {"globPattern": "**/anthe.toml"} in editor.client.watched
    settings = editor.folder / "anthe.toml"
    settings.write_text(setting)
    event = types.FileEvent(settings.as_uri(), types.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    assert await editor.underlined() == underlined


async def test_broken_settings_are_shown_once(editor):
    settings = editor.folder / "anthe.toml"
    settings.write_text('levle = "certain"')
    editor.open("It is a error.")
    await editor.diagnostics()
    editor.type("It is a error again.")
    assert await editor.diagnostics() == []
    (shown,) = editor.client.messages
    assert "anthe.toml" in shown.message
    assert "levle" in shown.message
    settings.unlink()
    editor.save()
    assert await editor.underlined() == ["a"]


async def test_a_half_typed_ignore_comment_is_a_diagnostic(editor):
    editor.open("<!-- anthe: ign -->\n\nIt is a error.")
    (diagnostic,) = await editor.diagnostics()
    assert "unknown action 'ign'" in diagnostic.message
    assert editor.client.messages == []


@pytest.mark.parametrize(
    ("document", "underlined"),
    [
        ({"name": "my paper é.tex", "language": "plaintext"}, ["A"]),
        ({"uri": "untitled:Untitled-1", "language": "latex"}, ["A"]),
        ({"name": "COMMIT_EDITMSG", "language": "gitcommit"}, ["A", "a"]),
        ({"name": "code.py", "language": "python"}, []),
    ],
)
async def test_the_name_or_else_the_language_gives_the_format(editor, document, underlined):
    editor.open("A error came. % It is a error.", **document)
    assert await editor.underlined() == underlined


async def test_the_command_shows_a_bad_engine_as_a_message(tmp_path):
    options = "--stdio", "--level", "certain", "--input-format", "md", "--engine", str(tmp_path)
    async with connected(tmp_path, "-m", "anthe", "lsp", *options) as client:
        editor = Editor(client, tmp_path)
        editor.open("It is a error.", "notes.unknown", "unknown")
        assert await editor.diagnostics() == []
        assert "not an engine folder" in client.messages[0].message


async def test_the_server_does_not_outlive_the_editor_for_a_check(tmp_path):
    (tmp_path / "hold").touch()
    async with asyncio.timeout(PATIENCE), connected(tmp_path, FAKE_SERVER, str(tmp_path)) as client:
        editor = Editor(client, tmp_path)
        editor.open("It is a error.")
        while not editor.asked():
            await asyncio.sleep(0.01)
    assert client._server.returncode == 0
