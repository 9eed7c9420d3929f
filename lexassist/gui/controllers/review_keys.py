"""The keys of a review. A key either makes a decision or types a character, and never does the other by accident."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controllers.review import ReviewController
from lexassist.gui.panel.suggestion_list import DIGITS
from lexassist.gui.workspace import Workspace


class ReviewKeys(Controller):
    def __init__(self, parts: Workspace, review: ReviewController) -> None:
        super().__init__(parts)
        self._shortcut_is_held = False
        view = parts.word_view
        in_the_list: dict[str, Callable[[], object]] = {
            "Return": review.use_current,
            "Enter": review.use_current,
            "K": review.keep,
            "I": review.ignore_in_document,
            "A": review.ignore_always,
            "S": review.settle,
            "W": view.toggle_why,
            "Right": view.open_why,
            "Left": view.close_why,
            "T": view.try_own_word,
        }
        for index, digit in enumerate(DIGITS):
            in_the_list[digit] = use = partial(review.use_number, index)
            self._bind(parts.window, f"Alt+{digit}", use)
            if digit != "0":  # for a Mac, where Option and a digit types a character; Ctrl+0 resets the zoom
                self._bind(parts.window, f"Ctrl+{digit}", use)
        for key, action in in_the_list.items():
            self._bind(view.list, key, action)
        for widget in (view.list, view.message):
            self._bind(widget, "N", review.next_mark)
            self._bind(widget, "P", review.previous_mark)
        self._bind(parts.panel, "Escape", parts.page.setFocus)
        parts.window.installEventFilter(self)
        parts.page.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride and _composes_character(event):
            event.accept()  # Qt then delivers it as typing, and looks for no shortcut
            return True
        if event.type() == QEvent.Type.KeyPress and watched is self.parts.page:
            # A decision may hand the focus to the page while its key is still down, and repeating.
            self._shortcut_is_held &= event.isAutoRepeat()
            return self._shortcut_is_held
        return False

    def _bind(self, widget: QWidget, key: str, action: Callable[[], object]) -> None:
        def run() -> None:
            self._shortcut_is_held = True
            action()

        shortcut = QShortcut(QKeySequence(key), widget, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.setAutoRepeat(False)
        shortcut.activated.connect(run)


def _composes_character(event: QKeyEvent) -> bool:
    """Whether Alt is part of typing: Option+3 for # on a British Mac, or a character code on Windows' keypad."""
    modifiers, text = event.modifiers(), event.text()
    if not modifiers & Qt.KeyboardModifier.AltModifier:
        return False
    if not text:
        return bool(modifiers & Qt.KeyboardModifier.KeypadModifier) and Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9
    return text.isprintable() and not (text.isascii() and text.isalnum())
