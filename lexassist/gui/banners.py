"""Messages above the page. They never take the focus or stop the writer from typing."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton, QWidget

from lexassist.gui.controls import button, column, label, named, row

Choices = Mapping[str, Callable[[], object] | None]


class Banner(QFrame):
    def __init__(self, text: str, choices: Choices, dismiss: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self.setAccessibleName(text)
        self.text = label(text)
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self._bar.setFixedWidth(160)
        self._bar.hide()
        self.buttons: dict[str, QPushButton] = {}
        for name, action in choices.items():
            self.buttons[name] = button(name, dismiss)
            if action:
                self.buttons[name].clicked.connect(lambda _=False, action=action: action())
        layout = row(self.text, self._bar, *self.buttons.values())
        layout.setContentsMargins(16, 7, 12, 7)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_progress(self, text: str, done: int, total: int) -> None:
        self.text.setText(text)
        self._bar.setRange(0, 1000 if total else 0)
        self._bar.setValue(1000 * done // total if total else 0)
        self._bar.show()


class Banners(QWidget):
    """One banner for each topic. Any of its buttons dismisses it."""

    focus_freed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[str, Banner] = {}
        self._layout = column()
        self._layout.setSpacing(0)
        self.setLayout(self._layout)

    def post(self, topic: str, text: str, choices: Choices | None = None) -> Banner:
        self.dismiss(topic)
        self.shown[topic] = Banner(text, choices or {"OK": None}, lambda: self.dismiss(topic))
        self._layout.addWidget(self.shown[topic])
        return self.shown[topic]

    def dismiss(self, topic: str) -> None:
        if banner := self.shown.pop(topic, None):
            if banner.isAncestorOf(self.window().focusWidget() or self):
                self.focus_freed.emit()
            banner.hide()
            banner.deleteLater()
