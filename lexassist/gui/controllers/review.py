"""Going from mark to mark, and deciding about each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from lexassist.engine.results import FindingKind, Suggestion
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controllers.word import Subject, WordController
from lexassist.gui.controls import one_line
from lexassist.gui.editing.history import Decision
from lexassist.gui.panel.groups import Option
from lexassist.gui.panel.suggestion_list import DIGITS
from lexassist.gui.workspace import Workspace
from lexassist.session.marks import Mark
from lexassist.text.spans import Span

_NAME_A_BETTER_WORD = (FindingKind.DOUBTFUL, FindingKind.PLAIN)


def reason_for(suggestion: Suggestion, mark: Mark | None) -> str:
    """What the report of changes says: why the word was marked, unless that is about another replacement."""
    finding = mark.finding if mark else None
    if finding and (finding.kind not in _NAME_A_BETTER_WORD or f"“{suggestion.text}”" in finding.reason):
        return finding.reason
    reasons = [reason for reason in suggestion.reasons if reason.detail]
    return max(reasons, key=lambda reason: reason.contribution).detail if reasons else "A suggested word."


class ReviewController(Controller):
    """A decision about a mark that is made with the list's keys goes on to the next mark."""

    decided = Signal()

    def __init__(self, parts: Workspace, word: WordController) -> None:
        super().__init__(parts)
        self._word, self._view = word, parts.word_view
        view = self._view
        view.list.chosen.connect(self.use)
        view.keep_button.clicked.connect(self.keep)
        view.mark_button.clicked.connect(lambda: self._toggle_own(word.subject))
        view.ignore_menu.addAction("Once, here", self.keep)
        view.ignore_menu.addAction("In this document", self.ignore_in_document)
        view.ignore_menu.addAction("Always", self.ignore_always)
        parts.page.strip.mark_clicked.connect(self.go_to)
        parts.overview.mark_opened.connect(self.go_to)
        parts.overview.mark_shown.connect(lambda mark: parts.page.select(mark.span))
        for index, digit in enumerate(DIGITS):
            _bind(view.list, digit, partial(self._then_next, partial(self._use_number, index)))
            _bind(parts.window, f"Alt+{digit}", partial(self._use_number, index))
        decisions = {"K": self.keep, "I": self.ignore_in_document, "A": self.ignore_always}
        for key, decision in (decisions | dict.fromkeys(("Return", "Enter"), self._use_current)).items():
            _bind(view.list, key, partial(self._then_next, decision))
        moves = {"N": self.next_mark, "P": self.previous_mark, "W": view.toggle_why, "T": view.try_own_word}
        for key, move in (moves | {"Right": view.open_why, "Left": view.close_why, "S": self._settle}).items():
            _bind(view.list, key, move)
        _bind(parts.panel, "Escape", parts.page.setFocus)

    def next_mark(self) -> None:
        self.go_to(self.parts.marks.after(self._position()))

    def previous_mark(self) -> None:
        self.go_to(self.parts.marks.after(self._position(), backwards=True))

    def go_to(self, mark: Mark | None) -> None:
        if mark:
            self.parts.page.select(mark.span)
            self._word.open(Subject(mark.span, mark))
        else:
            self._word.clear()
            self.parts.page.setFocus()
            self.parts.status.note("There are no more marks.")

    def use(self, option: Option) -> bool:
        subject, ranking, suggestion = self._word.subject, self._view.ranking, option.suggestion
        if not subject or not ranking:
            return False
        name = f"“{one_line(ranking.word, 20)}” → “{one_line(suggestion.text, 20)}”"
        if not self.parts.buffer.replace_words([(suggestion.edit, reason_for(suggestion, subject.mark))], name):
            return False
        self.parts.status.note(f"Replaced {name}")
        self.parts.page.setFocus()
        self.decided.emit()
        return True

    def keep(self) -> bool:
        return self._decide("Keep “{}” here", lambda mark, on: self.parts.marks.set_kept(mark.span, on))

    def ignore_in_document(self) -> bool:
        return self._decide(
            "Ignore “{}” in this document", lambda mark, on: self.parts.marks.set_ignored(self._text_of(mark), on)
        )

    def ignore_always(self) -> bool:
        return self._decide(
            "Always ignore “{}”", lambda mark, on: self.parts.current.store.set_always_ignored(self._text_of(mark), on)
        )

    def toggle_own_mark(self) -> None:
        self._toggle_own(self._subject())

    def _toggle_own(self, subject: Subject | None) -> None:
        if not subject:
            return self.parts.status.note("Put the caret in a word, or select a short phrase, to mark it.")
        span, marks = subject.span, self.parts.marks
        removed = marks.own_over(span)

        def make(made: bool) -> None:
            for each in removed or [span]:
                marks.set_own(each, made != bool(removed))

        name = f"{'Unmark' if removed else 'Mark'} “{one_line(span.of(self.parts.buffer.text), 30)}”"
        self.parts.buffer.history.push(Decision(name, make))
        self._word.show(self._word.about(span))

    def _subject(self) -> Subject | None:
        """The panel's word, unless the writer has since moved the caret elsewhere on the page."""
        subject, page = self._word.subject, self.parts.page
        return (
            subject
            if subject and (not page.hasFocus() or subject.span.contains(page.selection()))
            else self._word.at_caret()
        )

    def _position(self) -> Span:
        subject, selection = self._word.subject, self.parts.page.selection()
        return subject.mark.span if subject and subject.mark and subject.span.contains(selection) else selection

    def _text_of(self, mark: Mark) -> str:
        return mark.finding.word if mark.finding else mark.span.of(self.parts.buffer.text)

    def _decide(self, name: str, ignore: Callable[[Mark, bool], None]) -> bool:
        """Clear the word of its marks, as an undo step: its finding is ignored, and the writer's own mark goes."""
        subject = self._subject()
        if not subject or not subject.mark:
            return False
        span, name = subject.mark.span, name.format(one_line(self._text_of(subject.mark), 30))
        marks = self.parts.marks.at(span)

        def make(decided: bool) -> None:
            for mark in marks:
                if mark.finding:
                    ignore(mark, decided)
                else:
                    self.parts.marks.set_own(mark.span, not decided)
            self._word.clear()
            self.parts.page.select(Span(span.end, span.end) if decided else span)
            self.parts.page.setFocus()

        self.parts.buffer.history.push(Decision(name, make))
        self.parts.status.note(f"{name}: done. Undo takes it back.")
        self.decided.emit()
        return True

    def _use_number(self, index: int) -> bool:
        options = self._view.list.options
        return index < len(options) and self.use(options[index])

    def _use_current(self) -> bool:
        option = self._view.list.current()
        return option is not None and self.use(option)

    def _then_next(self, decision: Callable[[], bool]) -> None:
        reviewing = self._word.subject is not None and self._word.subject.mark is not None
        if decision() and reviewing:
            self.next_mark()

    def _settle(self) -> None:
        if self._view.settle_button.isVisible():
            self._view.settle_button.showMenu()


def _bind(widget: QWidget, key: str, action: Callable[[], object]) -> None:
    shortcut = QShortcut(QKeySequence(key), widget, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
    shortcut.setAutoRepeat(False)
    shortcut.activated.connect(action)
