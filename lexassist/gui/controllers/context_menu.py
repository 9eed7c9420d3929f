"""The page's context menu. It opens at once, and its alternatives fill in when the engine answers."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controllers.review import ReviewController
from lexassist.gui.controllers.word import WordController
from lexassist.gui.controls import literal, scaled
from lexassist.gui.workspace import Workspace

_OFFERED = 5


class ContextMenu(Controller):
    def __init__(self, parts: Workspace, word: WordController, review: ReviewController, editing: Sequence[QAction]):
        super().__init__(parts)
        self._word, self._review, self._editing = word, review, editing
        self._waiting: tuple[QMenu, QAction] | None = None
        parts.page.menu_wanted.connect(self._open)
        word.answered.connect(self._fill)

    def _open(self, position: QPoint) -> None:
        menu, review = QMenu(self.parts.page), self._review
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        subject = self._word.at_caret()
        self._word.show(subject)
        if subject:
            waiting = menu.addAction("Looking for alternatives…")
            waiting.setEnabled(False)
            self._waiting = (menu, waiting)
            menu.aboutToHide.connect(self._forget)
            menu.addAction("All Alternatives, and Why", partial(self._word.open, subject))
            menu.addSeparator()
            if subject.mark and subject.mark.finding:
                menu.addAction("Keep Here", review.keep)
                menu.addAction("Ignore in This Document", review.ignore_in_document)
                menu.addAction("Ignore Always", review.ignore_always)
            own = self.parts.marks.own_over(subject.span)
            menu.addAction("Remove My Mark" if own else "Mark as Unsure", review.toggle_own_mark)
            menu.addSeparator()
        menu.addActions(self._editing)
        menu.popup(position)

    def _forget(self) -> None:
        self._waiting = None

    def _fill(self) -> None:
        if not self._waiting:
            return
        (menu, waiting), self._waiting = self._waiting, None
        options = self.parts.word_view.list.options[:_OFFERED]
        for option in options:
            action = QAction(literal(option.suggestion.text or "Delete the Word"), menu)
            action.setFont(scaled(menu.font(), bold=True))
            action.triggered.connect(lambda _=False, option=option: self._review.use(option))
            menu.insertAction(waiting, action)
        waiting.setText("No alternatives")
        waiting.setVisible(not options)
