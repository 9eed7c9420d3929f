"""Running the editor."""

import gc
import os
import signal
import sys

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from lexassist.formats import Project
from lexassist.gui.window import MainWindow
from lexassist.session.jobs import join_threads

_SWITCH_SECONDS = 0.0001  # how long the worker may keep a keystroke waiting for the interpreter, each time
_CLOSING_SECONDS = 0.5
_SMALLEST_FONT = 10
_YOUNG_OBJECTS = 700  # so few that collecting them holds up no keystroke
_NEVER = 1 << 30


def make_application() -> QApplication:
    sys.setswitchinterval(_SWITCH_SECONDS)
    application = QApplication(["lexassist"])
    application.setApplicationName("LexAssist")
    application.setDesktopFileName("lexassist")
    application.setStyle("Fusion")  # the one style that takes the theme's colours on every system
    font = application.font()
    font.setPointSizeF(max(font.pointSizeF(), _SMALLEST_FONT))
    application.setFont(font)
    _collect_garbage_unseen(application)
    return application


def _collect_garbage_unseen(application: QApplication) -> None:
    """A full collection stops every thread, for a third of a second in a book. It waits until the writer looks away."""

    def collect(state: Qt.ApplicationState) -> None:
        if state != Qt.ApplicationState.ApplicationActive and gc.get_count()[2] > usual:
            gc.collect()

    _, middle, usual = gc.get_threshold()
    gc.set_threshold(_YOUNG_OBJECTS, middle, _NEVER)
    application.applicationStateChanged.connect(collect)


def run_editor(project: Project | None, *, sample: bool) -> None:
    application = make_application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # like a kill, it leaves unsaved work to be recovered
    window = MainWindow(project, sample=sample)
    window.show()
    application.exec()
    # Everything is saved. A thread inside a library cannot be stopped, and freeing the models would take seconds.
    join_threads(_CLOSING_SECONDS)
    os._exit(0)
