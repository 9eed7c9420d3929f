"""The panel's first tab: one word, its list, and the reasons and meaning of the current suggestion."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QScrollArea, QStackedWidget, QWidget

from lexassist.engine.explain.explanations import Answer, Option
from lexassist.engine.results import FindingKind, Ranking
from lexassist.gui.controls import DIGIT_MODIFIER, STRETCH, column, label, named, row
from lexassist.gui.panel.list_tools import ListTools
from lexassist.gui.panel.meaning_view import MeaningView
from lexassist.gui.panel.preview import Preview
from lexassist.gui.panel.suggestion_list import SuggestionList
from lexassist.gui.panel.verdict import VerdictView
from lexassist.gui.panel.why_view import WhyView
from lexassist.session.marks import Mark
from lexassist.text.edits import Edit

_INVITATION = "Click any word, or select a phrase,\nto see what else could go there.\n\nF8 goes to the next mark."
_KEYS_IN_LIST = "1–9 use · W why · K keep · I ignore · N next · Esc back"
_KEYS_ELSEWHERE = f"{DIGIT_MODIFIER}+1–9 use a word · Ctrl+J to this list · F8 next mark"


class WordView(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self._answer: Answer | None = None
        self._option: Option | None = None  # the one that is previewed and explained
        self._text = ""
        self.message = label(_INVITATION, "muted")
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setMargin(32)
        self.mark_button = named(QPushButton("Mark as unsure"), "Mark as unsure")
        self.mark_button.setProperty("role", "link")
        self.keep_button = named(QPushButton("Keep"), "Keep this word here")
        self.ignore_button = named(QPushButton("Ignore"), "Ignore this word")
        self.ignore_menu = QMenu(self.ignore_button)
        self.ignore_button.setMenu(self.ignore_menu)
        self.settle_button = named(QPushButton("Settle"), "Settle on one word throughout")
        self.settle_menu = QMenu(self.settle_button)
        self.settle_button.setMenu(self.settle_menu)
        self.problem = label(role="error")
        self._keys = label(_KEYS_ELSEWHERE, "muted")
        self.verdict = VerdictView(row(self.mark_button, self.settle_button, self.keep_button, self.ignore_button))
        self.preview, self.list, self.tools = Preview(), SuggestionList(), ListTools()
        self.why, self.meanings = WhyView(), MeaningView()
        self._explanation, self._details = QWidget(), QWidget()
        self._explanation.setLayout(column(self.why, self.meanings, STRETCH))
        self.scroller = named(QScrollArea(widgetResizable=True), "Reasons and meanings")
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setWidget(self._explanation)
        members = (self.verdict, self.preview, self.list, self.scroller, self.problem, self.tools, self._keys)
        layout = column(*members)
        layout.setContentsMargins(12, 8, 12, 4)
        layout.setSpacing(5)
        # Fixed shares, so that the list does not move under the mouse when the explanation changes.
        layout.setStretchFactor(self.list, 1)
        layout.setStretchFactor(self.scroller, 2)
        self._details.setLayout(layout)
        self.addWidget(self.message)
        self.addWidget(self._details)
        self.list.pointed_at.connect(self._point_at)
        self.list.focused.connect(lambda focused: self._keys.setText(_KEYS_IN_LIST if focused else _KEYS_ELSEWHERE))
        self.why.opened.connect(self._keep_focus)

    @property
    def ranking(self) -> Ranking | None:
        return self._answer.ranking if self._answer else None

    def show_message(self, message: str = _INVITATION) -> None:
        self._forget()
        self.message.setText(message)
        self.setCurrentWidget(self.message)

    def show_word(self, word: str, mark: Mark | None, waiting: str) -> None:
        self._forget()
        self.verdict.show_word(word, waiting)
        self.show_mark(mark)
        self.setCurrentWidget(self._details)

    def show_mark(self, mark: Mark | None) -> None:
        self.verdict.show_mark(mark)
        self.settle_button.setVisible(mark is not None and mark.kind == FindingKind.INCONSISTENT)
        self.keep_button.setVisible(mark is not None)
        self.ignore_button.setVisible(mark is not None and mark.finding is not None)
        self.mark_button.setVisible(mark is None)

    def show_answer(self, answer: Answer, text: str) -> None:
        self._answer, self._text = answer, text
        self.verdict.show_ranking(answer.ranking)
        self.list.show_options(answer.options, answer.ranking.word)
        self._show_option(self.list.current())

    def show_own_word(self, place: int, option: Option) -> None:
        """The typed word joins the list at its rank, and becomes current."""
        assert self._answer
        options = [other for other in self._answer.options if other.suggestion.text != option.suggestion.text]
        options.insert(place - 1, option)
        self.problem.hide()
        self.list.show_options(options, self._answer.ranking.word, option)
        self.list.setFocus()

    def show_problem(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.show()

    def open_why(self) -> None:
        self.why.set_open(self.list.current() is not None)

    def close_why(self) -> None:
        self.why.set_open(False)

    def toggle_why(self) -> None:
        (self.close_why if self.why.is_open else self.open_why)()

    def try_own_word(self) -> None:
        self.tools.own_word.setFocus()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:  # rich text holds the old theme's colours
            self._show_option(self.list.current())

    def _forget(self) -> None:
        self._answer = self._option = None
        self.list.show_options([])
        self.preview.clear()
        self.problem.hide()
        self.tools.own_word.clear()
        self._explanation.hide()
        self.close_why()

    def _point_at(self, option: Option | None) -> None:
        if option is not self._option:
            self._show_option(option)

    def _show_option(self, option: Option | None) -> None:
        if not self._answer:
            return
        ranking, self._option = self._answer.ranking, option
        edit = option.suggestion.edit if option else Edit(*ranking.span, ranking.word)
        self.preview.show_edit(self._text, ranking.sentence, edit)
        self.why.setVisible(option is not None)
        if option:
            self.why.explain(option, ranking.written, self.list.options)
        self.meanings.show_meanings(option.meaning if option else None, self._answer.meaning)
        self._explanation.show()

    def _keep_focus(self, is_open: bool) -> None:
        """Closing the reasons may hide the control that has the keyboard."""
        if not is_open and self.why.isAncestorOf(self.focusWidget() or self):
            self.list.setFocus()
