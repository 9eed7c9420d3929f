"""The base of the controllers."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from lexassist.gui.workspace import Workspace


class Controller(QObject):
    def __init__(self, parts: Workspace) -> None:
        super().__init__(parts.window)
        self.parts = parts

    def later(self, milliseconds: int, action: Callable[[], object]) -> QTimer:
        """A timer that acts once, this long after it was last started."""
        timer = QTimer(self, singleShot=True, interval=milliseconds)
        timer.timeout.connect(action)
        return timer
