"""A real editor window for the benchmarks, with settings of its own and the user's downloaded models."""

import os
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest

from lexassist.gui.app import make_application
from lexassist.gui.window import MainWindow
from lexassist.session.jobs import join_threads
from lexassist.storage.folders import downloads_folder
from lexassist.storage.settings import Settings, save_settings
from lexassist.text.spans import Span


@contextmanager
def editor(document, **settings):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:  # a recovery copy may be under way
        downloads_folder().mkdir(parents=True, exist_ok=True)
        (Path(home) / "models").symlink_to(downloads_folder())
        os.environ["LEXASSIST_HOME"] = home
        save_settings(Settings(tour_seen=True, definitions_declined=True, **settings))
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        application = make_application()
        window = MainWindow(document)
        window.show()
        application.processEvents()
        try:
            yield window
        finally:
            window.parts.worker.stop()
            join_threads(60)


def pause(seconds):
    """Run the event loop, as the editor does between events."""
    loop = QEventLoop()
    timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(round(1000 * seconds))
    loop.exec()


def seconds_until(window, condition):
    began = time.perf_counter()
    while not condition():
        for topic in ("engine", "model"):
            if banner := window.parts.banners.shown.get(topic):
                raise SystemExit(banner.text.text())
        pause(0.004)
    return time.perf_counter() - began


def click(window, offset):
    """Click the word at this offset, and return the seconds until the panel has the answer."""
    page, answers = window.parts.page, []
    page.select(Span(offset, offset))
    connection = window.word.answered.connect(lambda: answers.append(time.perf_counter()))
    began = time.perf_counter()
    QTest.mouseClick(page.viewport(), Qt.MouseButton.LeftButton, pos=page.cursorRect().center())
    seconds_until(window, lambda: answers or not window.word.subject)
    window.word.answered.disconnect(connection)
    return answers[0] - began if answers else None
