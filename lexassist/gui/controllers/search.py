"""Find and replace, by letters or by meaning, in every file of the work. Spans count in its joined text."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut

from lexassist.engine.results import Match
from lexassist.gui.controllers.analysis import AnalysisController
from lexassist.gui.controllers.changes import can_replace, files_reached, in_files, make_changes, preview
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controls import count_of
from lexassist.gui.dialogs.proposals import Proposal
from lexassist.gui.matches import FoundMatches
from lexassist.gui.workspace import Workspace
from lexassist.session.jobs import Job
from lexassist.text.edits import Edit
from lexassist.text.spans import Span

_PAUSE_MS = 250


class SearchController(Controller):
    def __init__(self, parts: Workspace, analysis: AnalysisController) -> None:
        super().__init__(parts)
        self._analysis, self._bar = analysis, parts.find_bar
        self._matches = FoundMatches(parts)
        self._job: Job[Any] | None = None
        self._searched: tuple[object, ...] = ()
        self._pause = self.later(_PAUSE_MS, self._search_as_typed)
        bar = self._bar
        for signal in (bar.query.textChanged, bar.match_case.toggled, bar.whole_words.toggled, bar.by_meaning.toggled):
            signal.connect(self._invalidate)
        parts.project.edited.connect(lambda *_: self._invalidate())
        parts.files.rearranged.connect(self._invalidate)
        parts.files.opened.connect(bar.hide)
        for signal in (bar.query.returnPressed, bar.next_button.clicked):
            signal.connect(self.find_next)
        for signal in (bar.replacement.returnPressed, bar.replace_button.clicked):
            signal.connect(self._replace)
        bar.previous_button.clicked.connect(self.find_previous)
        bar.replace_all_button.clicked.connect(self._replace_all)
        within = Qt.ShortcutContext.WidgetWithChildrenShortcut
        QShortcut(QKeySequence("Shift+Return"), bar, context=within).activated.connect(self.find_previous)
        for widget in (bar, parts.page):
            QShortcut(QKeySequence("Escape"), widget, context=within).activated.connect(bar.hide)
        bar.installEventFilter(self)

    def open(self, *, replacing: bool = False) -> None:
        selected = self.parts.page.selection().of(self.parts.buffer.text)
        self._bar.open(selected if len(selected) < 80 and "\n" not in selected else "", replacing=replacing)
        self._invalidate()

    def find_next(self) -> None:
        self._go(backwards=False)

    def find_previous(self) -> None:
        self._go(backwards=True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.HideToParent:
            self._invalidate()
            self._searched = ()
            self._matches.set([])
            self.parts.page.setFocus()
        return False

    def _state(self) -> tuple[object, ...]:
        switches = (self._bar.match_case, self._bar.whole_words, self._bar.by_meaning)
        return (self.parts.project.revision, self._bar.query.text(), *(switch.isChecked() for switch in switches))

    def _invalidate(self) -> None:
        if self._job:
            self._job.cancel()
            self._job = None
        if not self._bar.isHidden():
            self._pause.start()

    def _search_as_typed(self) -> None:
        if self._bar.isHidden():
            return
        if self._bar.by_meaning.isChecked() and self._searched[1:] != self._state()[1:]:
            self._matches.set([])  # that search is slow, so it waits to be asked
            self._bar.count.setText("Press Enter to search")
        elif not self._bar.by_meaning.isChecked() and (spans := self._search()) and self._bar.query.hasFocus():
            # Only Next and Previous turn to another file.
            page, start = self.parts.files.in_work(Span(0, len(self.parts.buffer.text))), self._here().start
            if own := [span for span in spans if page.contains(span)]:
                self._select(next((span for span in own if span.start >= start), own[0]), spans)

    def _search(self) -> list[Span]:
        """The current matches. Those by meaning follow edits, and are not sought again."""
        bar = self._bar
        if not bar.by_meaning.isChecked() and self._searched != self._state():
            query, case, whole = bar.query.text(), bar.match_case.isChecked(), bar.whole_words.isChecked()
            self._show(self._matches.by_letters(query, match_case=case, whole_words=whole) if query else [])
        return self._matches.spans() if self._searched[1:] == self._state()[1:] else []

    def _show(self, spans: Sequence[Span]) -> None:
        self._searched = self._state()
        self._matches.set(spans)
        count = count_of(len(spans), "match", "matches") + in_files(self._matches.file_count)
        self._bar.count.setText(count if self._bar.query.text() else "")

    def _here(self) -> Span:
        return self.parts.files.in_work(self.parts.page.selection())

    def _go(self, *, backwards: bool) -> None:
        self._pause.stop()
        if self._bar.isHidden():
            self._bar.open("", replacing=False)
        if spans := self._search():
            here = self._here()
            ordered = spans[::-1] if backwards else spans
            self._select(next((s for s in ordered if (s < here if backwards else s > here)), ordered[0]), spans)
        elif self._bar.by_meaning.isChecked() and not self._job and (word := self._bar.query.text().strip()):
            self._bar.count.setText("Searching…")
            found = partial(self._found, self._here())
            self._job = self._analysis.ask(
                lambda analysis, progress: analysis.find(word, progress), found, self._failed, self._report
            )

    def _report(self, _task: str, done: int, total: int) -> None:
        self._bar.count.setText(f"Searching… {done / total:.0%}" if total else "Searching…")

    def _failed(self, problem: str) -> None:
        self._job = None
        self._bar.count.clear()
        self.parts.status.note(problem)

    def _found(self, asked_at: Span, matches: Sequence[Match]) -> None:
        self._job = None
        self._show([Span(match.start, match.end) for match in matches])
        if matches and self._here() == asked_at:  # or the writer has turned to something else
            self.find_next()

    def _select(self, span: Span, spans: list[Span]) -> None:
        index, own = self.parts.project.offsets.to_part(span)
        self.parts.files.show(self.parts.files.all[index])
        self.parts.page.select(own)
        self._bar.count.setText(f"{spans.index(span) + 1:,} of {len(spans):,}{in_files(self._matches.file_count)}")

    def _replace(self) -> None:
        here = self._here()

        def finish(edits: Sequence[Edit]) -> None:
            own = [Proposal(edit, "") for edit in edits if edit.span.contains(here)]
            if not own:
                self.parts.status.note("The new word does not fit here, so this match stays.")
            if self._apply(own, "Replace"):
                self.find_next()

        if here in (spans := self._search()):
            self._with_edits(spans, finish)
        else:
            self.find_next()

    def _replace_all(self) -> None:
        """A change to files that are not on the page is previewed first."""
        spans, page = self._search(), self.parts.files.in_work(Span(0, len(self.parts.buffer.text)))

        def make(proposals: Sequence[Proposal], unfit: int) -> None:
            made = count_of(len(proposals), "match", "matches") + in_files(files_reached(self.parts, proposals))
            if self._apply(proposals, "Replace All"):
                left = f". Left {unfit:,} where the new word does not fit" * (unfit > 0)
                self.parts.status.note(f"Replaced {made}{left}")

        def finish(edits: Sequence[Edit]) -> None:
            proposals, then = [Proposal(edit, "") for edit in edits], partial(make, unfit=len(spans) - len(edits))
            if all(page.contains(edit.span) for edit in edits):
                then(proposals)
            else:
                preview(self.parts, "Replace All", proposals, then)

        self._with_edits(spans, finish)

    def _rewords(self) -> bool:
        return self._bar.by_meaning.isChecked() and any(map(str.isalpha, self._bar.replacement.text()))

    def _with_edits(self, spans: list[Span], then: Callable[[Sequence[Edit]], None]) -> None:
        """By letters, the new text goes in as typed. By meaning, the engine words it for each sentence."""
        new = self._bar.replacement.text()

        def done(edits: Sequence[Edit]) -> None:
            self._job = None
            then([edit for edit in edits if can_replace(self.parts, edit)])

        if not (spans and self._rewords()):
            then([Edit(*span, new) for span in spans])
        elif not self._job:
            self._job = self._analysis.ask(lambda analysis, _: analysis.replace(spans, new), done, self._failed)

    def _apply(self, proposals: Sequence[Proposal], name: str) -> bool:
        return make_changes(self.parts, name, proposals, as_words=self._rewords())
