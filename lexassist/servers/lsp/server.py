"""The protocol's messages, joined to the session."""

import asyncio
import logging
from collections.abc import Callable, Generator, Mapping
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from lexassist import __version__
from lexassist.errors import InputError
from lexassist.servers.lsp import suggestions
from lexassist.servers.lsp.client_document import ClientDocument
from lexassist.servers.preferences import StoredPreferences
from lexassist.session.jobs import Dispatcher
from lexassist.session.worker import Worker
from lexassist.text.spans import Span

_REFRESH_SECONDS = 2.0  # between looks at the stored preferences and ignores
_SYNCHRONISING = (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE)


class _Protocol(LanguageServerProtocol):
    def _register_builtin_features(self) -> None:
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        for method in _SYNCHRONISING:  # pygls would keep a second copy of each text, and rebuild it at every key
            del self.fm.builtin_features[method]

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(self, params: types.InitializeParams) -> Generator[Any, Any, types.InitializeResult]:
        if params.capabilities.general:  # or pygls would agree to the client's favourite in place of UTF-16
            params.capabilities.general.position_encodings = None
        return (yield from super().lsp_initialize(params))


class LexAssistServer(LanguageServer):
    def __init__(self, overrides: Mapping[str, Any], format: str | None) -> None:
        super().__init__("LexAssist", __version__, protocol_cls=_Protocol)
        self.documents: dict[str, ClientDocument] = {}
        self.format, self.was_shut_down = format, False
        self.worker = Worker(Dispatcher(lambda call: self._loop.call_soon_threadsafe(call)))
        self._overrides = overrides

    def start_session(self) -> None:
        self._loop = asyncio.get_running_loop()
        # A request must read its positions at once. Otherwise the next message may change the text first.
        self._loop.set_task_factory(asyncio.eager_task_factory)
        self.worker.failed.connect(self.warn)
        self.preferences = StoredPreferences(self.worker, self._overrides, self.warn)
        self.worker.start()
        self._refresh()

    def warn(self, message: str) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, f"LexAssist: {message}"))

    def _refresh(self) -> None:
        self._loop.call_later(_REFRESH_SECONDS, self._refresh)
        self.preferences.refresh()
        for document in self.documents.values():
            document.opened.store.catch_up()


def _initialize(server: LexAssistServer, _: types.InitializeParams) -> None:
    server.start_session()


def _shut_down(server: LexAssistServer, _: None) -> None:
    server.was_shut_down = True
    server.worker.stop()


def _open(server: LexAssistServer, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    if earlier := server.documents.pop(item.uri, None):
        earlier.close()
    server.preferences.refresh()
    try:
        document = ClientDocument(
            server.worker, item, server.format, server.text_document_publish_diagnostics, server.warn
        )
    except InputError as error:
        server.warn(f"{item.uri.rpartition('/')[2]} is not checked. {error}")
    else:
        server.documents[item.uri] = document


def _change(server: LexAssistServer, params: types.DidChangeTextDocumentParams) -> None:
    if document := server.documents.get(params.text_document.uri):
        document.change(params.text_document.version, params.content_changes)


def _save(server: LexAssistServer, params: types.DidSaveTextDocumentParams) -> None:
    if document := server.documents.get(params.text_document.uri):
        document.opened.store.text_saved()


def _close(server: LexAssistServer, params: types.DidCloseTextDocumentParams) -> None:
    if document := server.documents.pop(params.text_document.uri, None):
        document.close()


async def _hover(server: LexAssistServer, params: types.HoverParams) -> types.Hover | None:
    document = server.documents.get(params.text_document.uri)
    return await suggestions.hover(document, params.position) if document else None


async def _code_actions(
    server: LexAssistServer, params: types.CodeActionParams
) -> list[types.CodeAction | types.Command]:
    document, workspace = server.documents.get(params.text_document.uri), server.client_capabilities.workspace
    versioned = bool(workspace and workspace.workspace_edit and workspace.workspace_edit.document_changes)
    return await suggestions.code_actions(document, params, versioned=versioned) if document else []


def _keep(server: LexAssistServer, uri: str, start: int, word: str) -> None:
    span = Span(start, start + len(word))
    if (document := server.documents.get(uri)) and start >= 0 and span.of(document.text) == word:
        document.opened.marks.set_kept(span, True)


def _ignore_in_document(server: LexAssistServer, uri: str, _start: int, word: str) -> None:
    if document := server.documents.get(uri):
        document.opened.marks.set_ignored(word, True)


def _ignore_always(server: LexAssistServer, uri: str, _start: int, word: str) -> None:
    if document := server.documents.get(uri):
        document.opened.store.set_always_ignored(word, True)
        for other in server.documents.values():
            other.opened.store.catch_up()


_FEATURES: dict[str, Callable[..., object]] = {
    types.INITIALIZE: _initialize,
    types.SHUTDOWN: _shut_down,
    types.TEXT_DOCUMENT_DID_OPEN: _open,
    types.TEXT_DOCUMENT_DID_CHANGE: _change,
    types.TEXT_DOCUMENT_DID_SAVE: _save,
    types.TEXT_DOCUMENT_DID_CLOSE: _close,
    types.TEXT_DOCUMENT_HOVER: _hover,
}
_COMMANDS = {
    suggestions.KEEP: _keep,
    suggestions.IGNORE_IN_DOCUMENT: _ignore_in_document,
    suggestions.IGNORE_ALWAYS: _ignore_always,
}


def run_language_server(overrides: Mapping[str, Any], format: str | None, reader: BinaryIO, writer: BinaryIO) -> int:
    """Serve until the client exits or goes away, and return the exit status that the protocol asks for."""
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # its error messages quote the writer's text
    server = LexAssistServer(overrides, format)
    for method, handler in _FEATURES.items():
        server.feature(method)(handler)
    kinds = types.CodeActionOptions([suggestions.FIX, suggestions.REWRITE])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(_code_actions)
    for name, command in _COMMANDS.items():
        server.command(name)(command)
    server.start_io(reader, writer)
    server.worker.stop()
    return 0 if server.was_shut_down else 1
