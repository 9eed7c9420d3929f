"""A document that the client has open: kept in step with its edits, with its marks published as diagnostics."""

import asyncio
import re
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath

from lsprotocol import types
from pygls.uris import to_fs_path

from lexassist.engine.options import RankOptions
from lexassist.engine.results import Ranking
from lexassist.formats import Document
from lexassist.formats.known import suffix_of
from lexassist.formats.narrowing import shared_ends, trim
from lexassist.formats.source import unify_line_ends
from lexassist.servers.kinds import is_style
from lexassist.servers.lsp.positions import Positions
from lexassist.session.background_analysis import SweepReport
from lexassist.session.marks import Mark
from lexassist.session.open_project import OpenProject
from lexassist.session.worker import Worker
from lexassist.text.edits import Edit
from lexassist.text.patch import Patch
from lexassist.text.spans import Span

# The client's names for the markups. With any other name, the file's suffix decides.
_FORMATS = dict.fromkeys(("markdown", "gfm", "pandoc", "quarto", "rmd", "rmarkdown"), "markdown")
_FORMATS |= dict.fromkeys(("latex", "tex", "plaintex"), "latex")
_UNSTORABLE = re.compile("[\0-\x08\x0e-\x1f\ud800-\udfff]")


class ClientDocument:
    """Raises InputError for a text that LexAssist does not read."""

    def __init__(
        self,
        worker: Worker,
        item: types.TextDocumentItem,
        format: str | None,
        publish: Callable[[types.PublishDiagnosticsParams], object],
        warn: Callable[[str], object],
    ) -> None:
        self.uri, self.version = item.uri, item.version
        self._publish, self._warn, self._fault = publish, warn, ""
        self._line_end = "\r\n" if "\r\n" in item.text else "\n"
        self._published: tuple[int, list[types.Diagnostic]] | None = None
        self._waiting: set[asyncio.Future[Ranking | None]] = set()
        document = _read(item, format)
        self.positions = Positions(document.text)
        self._project = OpenProject(worker)
        self._project.store_failed.connect(warn)
        self._project.swept.connect(self._report_fault)
        self._project.load([document])
        [self.opened] = self._project.files
        self.opened.marks.changed.connect(self._publish_marks)
        self._project.analyse()

    @property
    def text(self) -> str:
        return self.opened.document.text

    def change(self, version: int, changes: Sequence[types.TextDocumentContentChangeEvent]) -> None:
        self.version = version
        self._cancel_requests()
        for change in changes:
            edit = self._edit_for(change)
            patch = Patch.of(self.text, [edit])
            self.opened.document.edit(patch.edits)
            self.positions.follow(edit)
            self._project.follow(self.opened, patch)
            self._project.look_at(patch.undoing[0].span)
        self._project.analyse()

    def close(self) -> None:
        self._cancel_requests()
        self._project.close()
        self._publish(types.PublishDiagnosticsParams(self.uri, []))

    async def rank(self, span: Span, top: int) -> Ranking | None:
        """None if there is no word of prose there. An edit cancels the call, and cancelling it drops the work."""
        future: asyncio.Future[Ranking | None] = asyncio.get_running_loop().create_future()
        options = RankOptions(top=top, level=self._project.level, details=False)

        def finish(ranking: Ranking | None) -> None:
            if not future.done():
                future.set_result(ranking)

        job = self._project.ask(lambda analysis, _: analysis.suggest(*span, options), finish, lambda _: finish(None))
        self._waiting.add(future)
        try:
            ranking = await future
            if future not in self._waiting:  # the edit came just after the answer
                raise asyncio.CancelledError
            return ranking
        finally:
            job.cancel()
            self._waiting.discard(future)

    def text_edit(self, edit: Edit) -> types.TextEdit:
        """An edit of prose, escaped for the format and cut down to the words that change."""
        edit = trim(self.text, self.opened.document.replace(edit))
        return types.TextEdit(self.positions.range(edit.span), edit.text.replace("\n", self._line_end))

    def diagnostic(self, mark: Mark) -> types.Diagnostic:
        finding, severities = mark.finding, types.DiagnosticSeverity
        if not finding:
            severity, message = severities.Hint, "You marked this as unsure."
        else:
            severity, message = severities.Information if is_style(finding.kind) else severities.Warning, finding.reason
        code = finding.kind.value if finding else "unsure"
        return types.Diagnostic(self.positions.range(mark.span), message, severity, code, source="LexAssist")

    def _edit_for(self, change: types.TextDocumentContentChangeEvent) -> Edit:
        text = _storable(change.text)
        if isinstance(change, types.TextDocumentContentChangePartial):
            span = self.positions.span(change.range)
        else:
            span = Span(0, len(self.text))
        head, tail = shared_ends(span.of(self.text), text)  # so that choices about the unchanged words stay
        return Edit(span.start + head, span.end - tail, text[head : len(text) - tail])

    def _cancel_requests(self) -> None:
        for future in self._waiting:
            future.cancel()
        self._waiting.clear()

    def _report_fault(self, sweep: SweepReport) -> None:
        """Once, until the fault has gone: a message at every key would get in the writer's way."""
        if sweep.finished:
            if sweep.fault and not self._fault:
                self._warn(sweep.fault)
            self._fault = sweep.fault

    def _publish_marks(self) -> None:
        diagnostics = [self.diagnostic(mark) for mark in self.opened.marks.all()]
        # An empty list says that the text is clean, so it waits for the end of the sweep.
        if (diagnostics or self._project.is_fresh) and (self.version, diagnostics) != self._published:
            self._published = (self.version, diagnostics)
            self._publish(types.PublishDiagnosticsParams(self.uri, diagnostics, self.version))


def _storable(text: str) -> str:
    """The text as a `Document` can hold it, with every character at the same line and column."""
    return _UNSTORABLE.sub("\ufffd", unify_line_ends(text)).replace("\ufeff", "\u2060")


def _read(item: types.TextDocumentItem, format: str | None) -> Document:
    name = to_fs_path(item.uri)  # None unless it is a file's
    path = Path(name) if name else None
    suffix, format = suffix_of(path or PurePosixPath(item.uri)), format or _FORMATS.get(item.language_id.lower())
    return Document(_storable(item.text).encode(), suffix, path, format=format, encoding="utf-8")
