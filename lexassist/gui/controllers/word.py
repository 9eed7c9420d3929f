"""The word that the panel is about."""

import re
from dataclasses import dataclass, replace

from PySide6.QtCore import Signal

from lexassist.engine.by_file import answer_in_file, option_in_file
from lexassist.engine.explain.explanations import Answer, Option
from lexassist.engine.options import RankOptions
from lexassist.gui.controllers.analysis import AnalysisController
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.workspace import Workspace
from lexassist.session.jobs import Job
from lexassist.session.marks import Mark
from lexassist.text.spans import Span

_LONGEST_PHRASE = 80
_LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u00ad])+"
_WORD = re.compile(rf"{_LETTERS}(?:-{_LETTERS})*")


@dataclass(frozen=True)
class Subject:
    span: Span
    mark: Mark | None


class WordController(Controller):
    """Any edit ends the subject, so a suggestion on show always fits the text."""

    answered = Signal()  # with a ranking or a refusal

    def __init__(self, parts: Workspace, analysis: AnalysisController) -> None:
        super().__init__(parts)
        self.subject: Subject | None = None
        self._analysis, self._view = analysis, parts.word_view
        self._job: Job[Answer] | None = None
        parts.project.edited.connect(lambda *_: self.clear())
        parts.files.rearranged.connect(self.refresh)
        parts.buffer.opened.connect(self.clear)
        parts.marks.changed.connect(self._update_mark)
        parts.page.word_clicked.connect(self._clicked)
        self._view.tools.options_changed.connect(self.refresh)
        self._view.tools.word_entered.connect(self._try_word)
        self._view.why.jump_wanted.connect(parts.page.select)

    def at_caret(self) -> Subject | None:
        """The selected phrase, or else the mark or word at the caret."""
        span, text = self.parts.page.selection(), self.parts.buffer.text
        if span.end - span.start > _LONGEST_PHRASE:
            return None
        selected = span.of(text)
        start = span.end - len(selected.lstrip())
        span = Span(start, start + len(selected.strip()))
        if span.start < span.end:
            return self.about(span)
        if marks := self.parts.marks.at(span):
            return Subject(marks[0].span, marks[0])
        near = _WORD.finditer(text, max(span.start - _LONGEST_PHRASE, 0), span.end + _LONGEST_PHRASE)
        return next((Subject(Span(*word.span()), None) for word in near if Span(*word.span()).contains(span)), None)

    def about(self, span: Span) -> Subject:
        marks = (mark for mark in self.parts.marks.touching(span) if mark.span.overlaps(span))
        return Subject(span, next(marks, None))

    def show(self, subject: Subject | None) -> None:
        self.clear()
        if not subject:
            return
        self.subject, span, options = subject, subject.span, self._options()
        waiting = "Looking for alternatives…" if self._analysis.sweep else "Waiting for the language models…"
        self._view.show_word(span.of(self.parts.buffer.text), subject.mark, waiting)
        self.parts.page.set_focus_span(span)
        span = self.parts.files.in_work(span)
        self._job = self._analysis.ask(lambda analysis, _: analysis.explain(*span, options), self._answer, self._refuse)

    def refresh(self) -> None:
        if self.subject:
            self.show(self.about(self.subject.span))

    def open(self, subject: Subject | None) -> None:
        """Show it, and take the keyboard to the list."""
        self.show(subject)
        self.parts.show_tab(self._view)
        (self._view.list if subject else self.parts.page).setFocus()

    def clear(self) -> None:
        if self._job:
            self._job.cancel()
        if self.subject:
            self.subject = None
            self.parts.page.set_focus_span(None)
            self._view.show_message()

    def _options(self) -> RankOptions:
        return self._view.tools.options(self.parts.project.level)

    def _update_mark(self) -> None:
        """A word can be asked about before the sweep has reached it, and can lose its mark to another setting."""
        if self.subject and self.subject.mark not in self.parts.marks.touching(self.subject.span):
            self.subject = self.about(self.subject.span)
            self._view.show_mark(self.subject.mark)

    def _clicked(self) -> None:
        subject = self.at_caret()
        if subject and (subject.mark or self.parts.panel.isVisible()):
            self.parts.show_tab(self._view)
        if self._view.isVisible() and (subject != self.subject or not self._view.ranking):
            self.show(subject)

    def _answer(self, answer: Answer) -> None:
        assert self.subject
        answer = answer_in_file(self.parts.project.offsets, answer)
        self.subject = replace(self.subject, span=answer.ranking.span)
        self.parts.page.set_focus_span(answer.ranking.span)
        self._view.show_answer(answer, self.parts.buffer.text)
        self.answered.emit()

    def _refuse(self, problem: str) -> None:
        self._view.verdict.verdict.setText(problem)
        self.answered.emit()

    def _try_word(self, word: str) -> None:
        ranking, options = self._view.ranking, self._options()
        if not ranking:
            return

        def done(result: tuple[int, Option]) -> None:
            if self._view.ranking is ranking:
                self._view.show_own_word(result[0], option_in_file(self.parts.project.offsets, result[1]))

        span = self.parts.files.in_work(ranking.span)
        self._analysis.ask(
            lambda analysis, _: analysis.explain_word(*span, word, options), done, self._view.show_problem
        )
