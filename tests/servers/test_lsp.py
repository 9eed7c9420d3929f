"""`lexassist lsp` as a process, driven by pytest-lsp. One server serves all of the tests."""

import asyncio
import os
import random
import sys
from contextlib import suppress
from unittest.mock import Mock

import pytest
import pytest_asyncio
from lsprotocol import types
from pygls.exceptions import JsonRpcRequestCancelled
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

from lexassist.formats import new_document
from lexassist.servers.lsp.client_document import ClientDocument
from lexassist.servers.lsp.positions import Positions
from lexassist.session.jobs import Dispatcher
from lexassist.session.worker import Worker
from lexassist.storage.marks import load_always_ignored, load_marks, set_always_ignored
from lexassist.storage.settings import Settings, save_settings
from lexassist.text.edits import Edit, apply_edits
from lexassist.text.spans import Span

pytestmark = pytest.mark.asyncio(loop_scope="module")
CONFIG = ClientServerConfig([sys.executable, "-m", "lexassist", "lsp", "--model", "light"])


@pytest.fixture(scope="module")
def server_home(new_home):
    folder = new_home()
    CONFIG.server_env = os.environ | {"LEXASSIST_HOME": str(folder)}
    return folder


@pytest.fixture(autouse=True)
def home(server_home, monkeypatch):
    monkeypatch.setenv("LEXASSIST_HOME", str(server_home))
    save_settings(Settings())


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def client(server_home):
    client = await CONFIG.start()
    capabilities = client_capabilities("visual-studio-code")
    capabilities.general.position_encodings = ["utf-8", "utf-16"]
    result = await client.initialize_session(types.InitializeParams(capabilities))
    assert result.capabilities.position_encoding == "utf-16"
    assert result.capabilities.text_document_sync.change == types.TextDocumentSyncKind.Incremental
    yield client
    await client.shutdown_session()
    await client.stop()


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0.02)


def position_in(text, offset):
    before = text[:offset]
    return types.Position(before.count("\n"), len(before.rpartition("\n")[2].encode("utf-16-le")) // 2)


class Buffer:
    """An editor's side of one file. It counts lines and UTF-16 units by itself."""

    def __init__(self, client: LanguageClient, path, text, language="plaintext"):
        self.client, self.path, self.uri, self.text, self.version = client, path, path.as_uri(), text, 1
        self.id = types.TextDocumentIdentifier(self.uri)
        client.diagnostics.pop(self.uri, None)
        client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(self.uri, language, 1, text))
        )

    def position(self, offset):
        return position_in(self.text, offset)

    def offsets(self, place):
        ends = [self.position(offset) for offset in range(len(self.text) + 1)]
        return ends.index(place.start), ends.index(place.end)

    def caret(self, words):
        return self.position(self.text.index(words) + 1)

    def change(self, start, end, text, *, whole=False):
        place = types.Range(self.position(start), self.position(end))
        self.text, self.version = self.text[:start] + text + self.text[end:], self.version + 1
        change = (
            types.TextDocumentContentChangeWholeDocument(self.text)
            if whole
            else types.TextDocumentContentChangePartial(place, text)
        )
        target = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        self.client.diagnostics.pop(self.uri, None)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(target, [change]))

    async def marks_become(self, *words):
        def marked():
            places = (self.offsets(diagnostic.range) for diagnostic in self.client.diagnostics[self.uri])
            return tuple(self.text[start:end] for start, end in places)

        def is_expected():
            with suppress(KeyError, ValueError):  # none yet, or those of an earlier text
                return marked() == words

        await until(is_expected)

    def ask_for_actions(self, words, only=None):
        place = types.Range(self.caret(words), self.caret(words))
        return self.client.text_document_code_action_async(
            types.CodeActionParams(self.id, place, types.CodeActionContext([], only))
        )

    def apply(self, action):
        (change,) = action.edit.document_changes
        assert change.text_document.version == self.version
        (edit,) = change.edits
        self.change(*self.offsets(edit.range), edit.new_text)

    async def decide(self, words, title):
        command = next(action for action in await self.ask_for_actions(words) if title in action.title)
        await self.client.workspace_execute_command_async(
            types.ExecuteCommandParams(command.command, command.arguments)
        )

    def close(self):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.id))


@pytest.mark.parametrize(
    ("name", "language", "text", "fixed"),
    [
        (
            "a.txt",
            "plaintext",
            "\ufeff🙂 Page\x0cone\u2028here.\r\n\r\n🙂🙂 We recieve it.\r\n",
            "🙂🙂 We receive it.\r\n",
        ),
        ("a.md", "markdown", "`teh` code\n\nIt was a **excelent** plan.\n", "It was an **excellent** plan.\n"),
        ("a.tex", "plaintext", "% teh note\nIt was a~excelent plan \\cite{recieve}.\n", "It was an~excellent plan"),
        ("notes", "latex", "\\label{teh} We \\emph{recieve} it.\n", "We \\emph{receive} it."),
    ],
)
async def test_a_mark_s_first_quick_fix_changes_only_its_words(client, tmp_path, name, language, text, fixed):
    buffer, word = Buffer(client, tmp_path / name, text, language), "excelent" if "excelent" in text else "recieve"
    await buffer.marks_become(word)
    (diagnostic,) = client.diagnostics[buffer.uri]
    assert (diagnostic.code, diagnostic.source) == ("spelling", "LexAssist")
    first = (await buffer.ask_for_actions(word))[0]
    assert (first.kind, first.is_preferred) == ("quickfix", True)
    buffer.apply(first)
    assert fixed in buffer.text
    await buffer.marks_become()


async def test_any_word_has_the_engine_s_alternatives_in_order(client, tmp_path, assistant):
    text = "It was a big mistake. `code`"
    buffer = Buffer(client, tmp_path / "a.md", text, "markdown")
    actions = await buffer.ask_for_actions("big")
    expected = assistant.suggest(new_document(text, ".md").prose(), 9, 12).suggestions
    assert {action.kind for action in actions} == {"refactor.rewrite"}
    assert all(each.text in action.title for each, action in zip(expected, actions, strict=True))
    assert not await buffer.ask_for_actions("big", only=["quickfix"])
    assert not await buffer.ask_for_actions("code")
    buffer.apply(actions[0])
    assert buffer.text == apply_edits(text, [expected[0].edit])


async def test_a_hover_gives_the_reasons_as_plain_text(client, tmp_path):
    buffer = Buffer(client, tmp_path / "a.txt", "We recieve a big parcel.")
    await buffer.marks_become("recieve")
    marked, other = [
        await client.text_document_hover_async(types.HoverParams(buffer.id, buffer.caret(word)))
        for word in ("recieve", "big")
    ]
    assert marked.contents.kind == "plaintext"
    assert marked.contents.value.startswith(client.diagnostics[buffer.uri][0].message)
    assert "“receive”" in marked.contents.value
    assert buffer.offsets(other.range) == (13, 16)
    assert "%" in other.contents.value


async def test_ignores_are_stored_where_the_editor_keeps_them_and_the_editor_s_arrive(client, tmp_path):
    text = "We recieve it.\n\nThey keep seperate rooms.\n\nIt was a beautifull day.\n\nI definately agree.\n"
    buffer, other = Buffer(client, tmp_path / "a.txt", text), Buffer(client, tmp_path / "b.txt", text)
    await buffer.marks_become("recieve", "seperate", "beautifull", "definately")
    await buffer.decide("recieve", "Keep")
    await buffer.decide("seperate", "in this document")
    await buffer.decide("beautifull", "Always")
    await buffer.marks_become("definately")
    await other.marks_become("recieve", "seperate", "definately")
    stored = load_marks(buffer.path)
    assert ([place.word for place in stored.kept], stored.ignored) == (["recieve"], ("seperate",))
    assert load_always_ignored() == {"beautifull"}
    buffer.change(0, 0, "Now. ", whole=True)
    client.text_document_did_save(types.DidSaveTextDocumentParams(buffer.id))
    buffer.close()
    await buffer.marks_become()
    set_always_ignored("beautifull", False)
    await other.marks_become("recieve", "seperate", "beautifull", "definately")
    await Buffer(client, buffer.path, buffer.text).marks_become("beautifull", "definately")


async def test_the_stored_glossary_and_preferences_apply_and_are_followed(client, tmp_path):
    glossary = tmp_path / "glossary.csv"
    glossary.write_text("Word,Preferred\nparcel,package\n")
    save_settings(Settings(glossary=str(glossary), hidden_kinds=("spelling",)))
    buffer = Buffer(client, tmp_path / "a.txt", "We recieve the parcel at noon.")
    await buffer.marks_become("parcel")
    glossary.write_text("Word,Preferred\nnoon,midday\n")
    await buffer.marks_become("noon")


async def test_a_burst_of_typing_cancels_requests_and_ends_with_the_marks_of_the_last_text(client, tmp_path):
    buffer = Buffer(client, tmp_path / "a.txt", "It was a big mistake.\n")
    stale = asyncio.ensure_future(buffer.ask_for_actions("big"))
    await asyncio.sleep(0)  # lets the request go out
    for character in "🙂 They keep seperate rooms, and we recieve the post.":
        buffer.change(len(buffer.text), len(buffer.text), character)
    with suppress(JsonRpcRequestCancelled):  # unless it was answered before the first key
        assert {action.edit.document_changes[0].text_document.version for action in await stale} == {1}
    await buffer.marks_become("seperate", "recieve")


async def test_an_edit_just_after_an_answer_cancels_the_request(monkeypatch):
    item = types.TextDocumentItem("untitled:a", "plaintext", 1, "A big day.")
    document = ClientDocument(Worker(Dispatcher.immediate()), item, None, print, pytest.fail)
    monkeypatch.setattr(document._project, "ask", ask := Mock())
    request = asyncio.create_task(document.rank(Span(2, 5), 3), eager_start=True)
    _, answer, _ = ask.call_args.args
    answer("the list for the old text")
    document.change(2, [types.TextDocumentContentChangeWholeDocument("Oh. A big day.")])
    with pytest.raises(asyncio.CancelledError):
        await request


async def test_a_markup_that_is_not_read_is_refused_by_name(client, tmp_path):
    buffer = Buffer(client, tmp_path / "page.html", "<p style='color: red'>We recieve it.</p>", "html")
    assert not await buffer.ask_for_actions("recieve")
    assert any("page.html is not checked" in each.message and "HTML" in each.message for each in client.messages)


@pytest.mark.parametrize(
    ("text", "edit", "fixed"),
    [
        ("We saw the *the* sea.", Edit(10, 15, ""), "We saw the sea."),
        ("She lay *listening* the wind.", Edit(9, 18, "listening to"), "She lay *listening to* the wind."),
        ("It is important\nnews & more.", Edit(6, 6, "*big "), "It is \\*big important\nnews & more."),
    ],
)
async def test_edits_that_delete_or_insert_keep_the_markup_sound(text, edit, fixed):
    item = types.TextDocumentItem("untitled:a", "markdown", 1, text)
    document = ClientDocument(Worker(Dispatcher.immediate()), item, None, print, pytest.fail)
    made = document.text_edit(edit)
    assert apply_edits(text, [Edit(*document.positions.span(made.range), made.new_text)]) == fixed


async def test_positions_agree_with_a_fresh_count_through_edits():
    choose, text = random.Random(2), "a🙂\nb"
    positions = Positions(text)
    for _ in range(200):
        start = choose.randint(0, len(text))
        edit = Edit(start, min(start + choose.randint(0, 3), len(text)), "".join(choose.choices("a🙂\n\x0c", k=2)))
        text = apply_edits(text, [edit])
        positions.follow(edit)
        span = Span(*sorted(choose.choices(range(len(text) + 1), k=2)))
        place = types.Range(*(position_in(text, offset) for offset in span))
        assert (positions.range(span), positions.span(place)) == (place, span)
    beyond = types.Range(types.Position(0, 10_000), types.Position(10_000, 0))
    assert positions.span(beyond) == (text.index("\n"), len(text))
