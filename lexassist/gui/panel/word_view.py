"""The panel's first tab: one word, its alternatives and their reasons."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget, QWidget

from lexassist.engine.results import FindingKind, Ranking
from lexassist.gui.controls import DIGIT_MODIFIER, STRETCH, column, label, named, row
from lexassist.gui.panel.groups import Group, Option, grouped
from lexassist.gui.panel.list_tools import ListTools
from lexassist.gui.panel.preview import Preview
from lexassist.gui.panel.suggestion_list import SuggestionList
from lexassist.gui.panel.verdict import VerdictView
from lexassist.gui.panel.why_view import WhyView
from lexassist.session.marks import Mark
from lexassist.session.questions import Answer
from lexassist.text.edits import Edit

_INVITATION = "Click any word, or select a phrase,\nto see what else could go there.\n\nF8 goes to the next mark."
_KEYS_IN_LIST = "1–9 use · W why · K keep · I ignore · N next · Esc back"
_KEYS_ELSEWHERE = f"{DIGIT_MODIFIER}+1–9 use a word · Ctrl+J to this list · F8 next mark"


class WordView(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.ranking: Ranking | None = None
        self._text = ""
        self._groups: list[Group] = []
        self.message = label(_INVITATION, "muted")
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setMargin(32)
        self.mark_button = named(QPushButton("Mark as unsure"), "Mark as unsure")
        self.mark_button.setProperty("role", "link")
        self.verdict, self.preview, self.list = VerdictView(self.mark_button), Preview(), SuggestionList()
        self.tools, self.why = ListTools(), WhyView()
        self.keep_button = named(QPushButton("Keep"), "Keep this word here")
        self.ignore_button = named(QPushButton("Ignore"), "Ignore this word")
        self.ignore_menu = QMenu(self.ignore_button)
        self.ignore_button.setMenu(self.ignore_menu)
        self.settle_button = named(QPushButton("Settle"), "Settle on one word throughout")
        self.settle_menu = QMenu(self.settle_button)
        self.settle_button.setMenu(self.settle_menu)
        self.problem = label(role="error")
        self._keys = label(_KEYS_ELSEWHERE, "muted")
        self._details = QWidget()
        buttons = row(self.settle_button, self.keep_button, self.ignore_button, STRETCH)
        members = (self.verdict, buttons, self.preview, self.list, self.problem, self.why, self.tools, self._keys)
        layout = column(*members, margin=12)
        layout.setStretchFactor(self.list, 2)
        layout.setStretchFactor(self.why, 5)
        self._details.setLayout(layout)
        self.addWidget(self.message)
        self.addWidget(self._details)
        self.list.pointed_at.connect(self._preview)
        self.list.selectionModel().currentChanged.connect(self._explain)
        self.list.focused.connect(lambda focused: self._keys.setText(_KEYS_IN_LIST if focused else _KEYS_ELSEWHERE))
        self.list.why_wanted.connect(self.open_why)
        self.why.close_wanted.connect(self.close_why)
        self.close_why()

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
        self.ranking, self._text = answer.ranking, text
        self._groups = grouped(answer, fit_only=self.tools.fit_only.isChecked())
        self.verdict.show_ranking(answer.ranking)
        self.list.show_groups(self._groups)
        self._preview(self.list.current())
        if not self._groups:
            self.close_why()

    def show_own_word(self, place: int, option: Option) -> None:
        self.problem.hide()
        self.list.show_groups([Group(f"Your own word would be number {place}", (option,)), *self._groups])
        self.open_why()
        self.list.setFocus()

    def show_problem(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.show()

    def open_why(self) -> None:
        if self.list.current():
            self.tools.hide()
            self.why.show()
            self._explain()
            self._details.layout().activate()  # type: ignore[union-attr]
            self.list.scrollTo(self.list.currentIndex())

    def close_why(self) -> None:
        if self.why.isAncestorOf(self.focusWidget() or self):
            self.list.setFocus()
        self.why.hide()
        self.tools.show()

    def toggle_why(self) -> None:
        (self.open_why if self.why.isHidden() else self.close_why)()

    def try_own_word(self) -> None:
        self.close_why()
        self.tools.own_word.setFocus()

    def _forget(self) -> None:
        self.ranking, self._groups = None, []
        self.list.show_groups([])
        self.preview.clear()
        self.problem.hide()
        self.tools.own_word.clear()
        self.close_why()

    def _preview(self, option: Option | None) -> None:
        if self.ranking:
            edit = option.suggestion.edit if option else Edit(*self.ranking.span, self.ranking.word)
            self.preview.show_edit(self._text, self.ranking.sentence, edit)

    def _explain(self) -> None:
        if self.ranking and not self.why.isHidden() and (option := self.list.current()):
            self.why.explain(option, self.ranking.written, self.list.options)
