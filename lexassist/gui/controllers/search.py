"""Find and replace, by letters or by meaning."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeySequence, QShortcut

from lexassist.engine.results import Match
from lexassist.formats.known import is_package
from lexassist.gui.controllers.analysis import AnalysisController
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controls import count_of
from lexassist.gui.workspace import Workspace
from lexassist.session.jobs import Job
from lexassist.text.anchors import Anchors
from lexassist.text.edits import Edit
from lexassist.text.spans import Span

_PAUSE_MS = 250
_BETWEEN_WORDS = re.compile(r"(?<=[\w,;]) (?=\w)")


def pattern_for(query: str, *, match_case: bool, whole_words: bool, wraps_lines: bool) -> re.Pattern[str]:
    """A straight quotation mark finds curly ones, and a space between two words finds a line wrap.

    No other space finds a line end, or replacing it would join paragraphs.
    """
    loose = {" ": "[ \u00a0]" if query.strip() else " ", "'": "['‘’]", '"': '["“”]'}
    between_words = r"[^\S\n]*\s" if wraps_lines else r"[^\S\n]+"
    body = between_words.join(
        "".join(loose.get(character) or re.escape(character) for character in piece)
        for piece in _BETWEEN_WORDS.split(query)
    )
    return re.compile(rf"(?<!\w){body}(?!\w)" if whole_words else body, 0 if match_case else re.IGNORECASE)


class SearchController(Controller):
    def __init__(self, parts: Workspace, analysis: AnalysisController) -> None:
        super().__init__(parts)
        self._analysis, self._bar = analysis, parts.find_bar
        self._job: Job[Any] | None = None
        self._searched: tuple[object, ...] = ()
        self._pause = self.later(_PAUSE_MS, self._search_as_typed)
        bar = self._bar
        for signal in (bar.query.textChanged, bar.match_case.toggled, bar.whole_words.toggled, bar.by_meaning.toggled):
            signal.connect(self._invalidate)
        parts.buffer.edited.connect(self._invalidate)
        parts.buffer.opened.connect(bar.hide)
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
            self.parts.page.set_matches(Anchors())
            self.parts.page.setFocus()
        return False

    def _state(self) -> tuple[object, ...]:
        switches = (self._bar.match_case, self._bar.whole_words, self._bar.by_meaning)
        return (self.parts.buffer.revision, self._bar.query.text(), *(switch.isChecked() for switch in switches))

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
            self.parts.page.set_matches(Anchors())  # that search is slow, so it waits to be asked
            self._bar.count.setText("Press Enter to search")
        elif not self._bar.by_meaning.isChecked() and (spans := self._search()) and self._bar.query.hasFocus():
            start = self.parts.page.selection().start
            self._select(next((span for span in spans if span.start >= start), spans[0]), spans)

    def _search(self) -> list[Span]:
        """The current matches. Those by meaning follow edits, and are not sought again."""
        bar = self._bar
        if not bar.by_meaning.isChecked() and self._searched != self._state():
            query = bar.query.text()
            pattern = pattern_for(
                query,
                match_case=bar.match_case.isChecked(),
                whole_words=bar.whole_words.isChecked(),
                wraps_lines=not is_package(self.parts.buffer.document.suffix),
            )
            self._show([Span(*match.span()) for match in pattern.finditer(self.parts.buffer.text)] if query else [])
        return [span for span, _ in self.parts.page.matches] if self._searched[1:] == self._state()[1:] else []

    def _show(self, spans: Sequence[Span]) -> None:
        self._searched = self._state()
        self.parts.page.set_matches(Anchors((span, None) for span in spans))
        self._bar.count.setText(count_of(len(spans), "match", "matches") if self._bar.query.text() else "")

    def _go(self, *, backwards: bool) -> None:
        self._pause.stop()
        if self._bar.isHidden():
            self._bar.open("", replacing=False)
        if spans := self._search():
            here = self.parts.page.selection()
            ordered = spans[::-1] if backwards else spans
            self._select(next((s for s in ordered if (s < here if backwards else s > here)), ordered[0]), spans)
        elif self._bar.by_meaning.isChecked() and not self._job and (word := self._bar.query.text().strip()):
            self._bar.count.setText("Searching…")
            found = partial(self._found, self.parts.page.selection())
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
        if matches and self.parts.page.selection() == asked_at:  # or the writer has turned to something else
            self.find_next()

    def _select(self, span: Span, spans: list[Span]) -> None:
        self.parts.page.select(span)
        self._bar.count.setText(f"{spans.index(span) + 1:,} of {len(spans):,}")

    def _replace(self) -> None:
        here = self.parts.page.selection()

        def finish(edits: Sequence[Edit]) -> None:
            own = [edit for edit in edits if edit.span.contains(here)]
            if not own:
                self.parts.status.note("The new word does not fit here, so this match stays.")
            if self._apply(own, "Replace"):
                self.find_next()

        if here in (spans := self._search()):
            self._with_edits(spans, finish)
        else:
            self.find_next()

    def _replace_all(self) -> None:
        spans = self._search()

        def finish(edits: Sequence[Edit]) -> None:
            if self._apply(edits, "Replace All"):
                left = f". Left {len(spans) - len(edits):,} where the new word does not fit" * (len(edits) < len(spans))
                self.parts.status.note(f"Replaced {count_of(len(edits), 'match', 'matches')}{left}")

        self._with_edits(spans, finish)

    def _rewords(self) -> bool:
        return self._bar.by_meaning.isChecked() and any(map(str.isalpha, self._bar.replacement.text()))

    def _with_edits(self, spans: list[Span], then: Callable[[Sequence[Edit]], None]) -> None:
        """By letters, the new text goes in as typed. By meaning, the engine words it for each sentence."""
        new = self._bar.replacement.text()

        def done(edits: Sequence[Edit]) -> None:
            self._job = None
            then([*filter(self.parts.buffer.document.can_replace, edits)])

        if not (spans and self._rewords()):
            then([Edit(*span, new) for span in spans])
        elif not self._job:
            self._job = self._analysis.ask(lambda analysis, _: analysis.replace(spans, new), done, self._failed)

    def _apply(self, edits: Sequence[Edit], name: str) -> bool:
        buffer = self.parts.buffer
        return buffer.replace_words([(e, "") for e in edits], name) if self._rewords() else buffer.apply(edits, name)
