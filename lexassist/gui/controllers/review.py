"""Going from mark to mark, and deciding about each."""

from collections.abc import Callable

from PySide6.QtCore import Signal

from lexassist.engine.explain.explanations import Option, main_reason
from lexassist.engine.results import FindingKind, Suggestion
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controllers.word import Subject, WordController
from lexassist.gui.controls import one_line
from lexassist.gui.editing.history import Decision
from lexassist.gui.workspace import Workspace
from lexassist.session.marks import Mark
from lexassist.text.spans import Span

_NAME_A_BETTER_WORD = (FindingKind.DOUBTFUL, FindingKind.PLAIN)
_NO_MARKS = "There are no more marks."


def reason_for(suggestion: Suggestion, mark: Mark | None) -> str:
    """What the report of changes says: why the word was marked, unless that is about another replacement."""
    finding = mark.finding if mark else None
    if finding and (finding.kind not in _NAME_A_BETTER_WORD or f"“{suggestion.text}”" in finding.reason):
        return finding.reason
    return main_reason(suggestion)


class ReviewController(Controller):
    """A review starts when a mark is opened, and lasts until the writer takes the focus out of the panel.

    Each decision goes on to the next mark. The focus never returns to the page by itself, even after the last mark,
    because the writer's next key would then be typed into the text.
    """

    decided = Signal()

    def __init__(self, parts: Workspace, word: WordController) -> None:
        super().__init__(parts)
        self._word, self._view = word, parts.word_view
        self._started = False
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
        parts.page.word_clicked.connect(self._end)
        parts.page.menu_wanted.connect(lambda _: self._end())
        parts.buffer.opened.connect(self._end)
        # Deferred, so that a decision which changes the marks has finished first.
        self._marks_changed = self.later(0, self._keep_to_a_mark)
        parts.project.marks_changed.connect(lambda _: self._marks_changed.start())

    def open_at_caret(self) -> None:
        """Ask about the word at the caret, and take the keyboard to the list."""
        subject = self._word.at_caret()
        self._started = subject is not None and subject.mark is not None
        self._word.open(subject)

    def next_mark(self) -> None:
        self._go_on(backwards=False)

    def previous_mark(self) -> None:
        self._go_on(backwards=True)

    def go_to(self, mark: Mark | None) -> None:
        self._started = True
        if mark:
            self.parts.page.select(mark.span)
            self._word.open(Subject(mark.span, mark))
        else:
            self._word.clear()
            self.parts.show_tab(self._view)
            self._view.show_message(f"{_NO_MARKS}\n\nEsc goes back to the page.")
            self._view.message.setFocus()
            self.parts.status.note(_NO_MARKS)

    def carry_on(self) -> None:
        """After a decision: to the next mark in a review, and otherwise back to the page."""
        if self._is_reviewing:
            self.next_mark()
        else:
            self.parts.page.setFocus()

    def use_number(self, index: int) -> None:
        if index < len(options := self._view.list.options):
            self.use(options[index])

    def use_current(self) -> None:
        if option := self._view.list.current():
            self.use(option)

    def use(self, option: Option) -> None:
        subject, ranking, suggestion = self._word.subject, self._view.ranking, option.suggestion
        if not subject or not ranking:
            return
        old, new = f"“{one_line(ranking.word, 20)}”", f"“{one_line(suggestion.text, 20)}”"
        name, done = (
            (f"{old} → {new}", f"Replaced {old} → {new}") if suggestion.text else (f"Delete {old}", f"Deleted {old}")
        )
        if not self.parts.buffer.replace_words([(suggestion.edit, reason_for(suggestion, subject.mark))], name):
            return
        self.parts.status.note(done)
        self.carry_on()
        self.decided.emit()

    def keep(self) -> None:
        self._decide("Keep “{}” here", lambda mark, on: self.parts.current.marks.set_kept(mark.span, on))

    def ignore_in_document(self) -> None:
        self._decide(
            "Ignore “{}” in this document",
            lambda mark, on: self.parts.project.set_ignored(self.parts.current, self._text_of(mark), on),
        )

    def ignore_always(self) -> None:
        self._decide(
            "Always ignore “{}”",
            lambda mark, on: self.parts.project.set_always_ignored(self.parts.current, self._text_of(mark), on),
        )

    def settle(self) -> None:
        if self._view.settle_button.isVisible():
            self._view.settle_button.showMenu()

    def toggle_own_mark(self) -> None:
        self._toggle_own(self._subject())

    def _go_on(self, *, backwards: bool) -> None:
        found = self.parts.project.mark_after(self.parts.current, self._position(), backwards=backwards)
        file, mark = found or (self.parts.current, None)
        self.parts.files.show(file)
        self.go_to(mark)

    def _toggle_own(self, subject: Subject | None) -> None:
        if not subject:
            return self.parts.status.note("Put the caret in a word, or select a short phrase, to mark it.")
        span, file = subject.span, self.parts.current
        removed = file.marks.own_over(span)

        def make(made: bool) -> None:
            self.parts.files.show(file)
            for each in removed or [span]:
                file.marks.set_own(each, made != bool(removed))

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

    def _decide(self, name: str, ignore: Callable[[Mark, bool], None]) -> None:
        """Clear the word of its marks, as an undo step: its finding is ignored, and the writer's own mark goes."""
        subject = self._subject()
        if not subject or not subject.mark:
            return
        span, name = subject.mark.span, name.format(one_line(self._text_of(subject.mark), 30))
        file, marks = self.parts.current, self.parts.marks.at(span)
        file.is_touched = True

        def make(decided: bool) -> None:
            was_reviewing = self._is_reviewing
            self.parts.files.show(file)
            for mark in marks:
                if mark.finding:
                    ignore(mark, decided)
                else:
                    self.parts.current.marks.set_own(mark.span, not decided)
            self._word.clear()
            self.parts.page.select(Span(span.end, span.end) if decided else span)
            if not decided and was_reviewing:
                self.go_to(marks[0])

        self.parts.buffer.history.push(Decision(name, make))
        self.carry_on()
        self.parts.status.note(f"{name}: done. Undo takes it back.")
        self.decided.emit()

    @property
    def _has_focus(self) -> bool:
        return self._view.isAncestorOf(self.parts.window.focusWidget() or self.parts.window)

    @property
    def _is_reviewing(self) -> bool:
        return self._started and self._has_focus

    def _end(self) -> None:
        self._started = False

    def _keep_to_a_mark(self) -> None:
        """A fix can remove the mark that the review went on to, or bring a new one after the last."""
        subject, marks = self._word.subject, self.parts.marks
        is_at_list = self.parts.window.focusWidget() in (self._view.list, self._view.message)  # not typing a word
        if self._started and is_at_list and not (subject and subject.mark):
            if here := marks.at(self._position()):
                self.go_to(here[0])
            elif subject or any(file.marks.count() for file in self.parts.files.all):
                self.next_mark()
