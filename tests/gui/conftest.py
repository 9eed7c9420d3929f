"""A writer at the real window, with the real engine."""

from copy import copy

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox

from lexassist.formats import open_project
from lexassist.gui.window import MainWindow
from lexassist.session.jobs import join_threads
from lexassist.storage.settings import Settings, save_settings
from lexassist.text.spans import Span

PATIENCE_MS = 120_000


class Writer:
    """Acts through keys, clicks and menus, as a person would."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.parts = qtbot, window, window.parts
        self.page, self.view = self.parts.page, self.parts.word_view
        self.questions = []

    @property
    def text(self):
        return self.parts.buffer.text

    @property
    def marks(self):
        return self.parts.current.marks

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def wait_for_marks(self):
        self.until(lambda: self.window.analysis.is_fresh or "engine" in self.parts.banners.shown)
        assert "engine" not in self.parts.banners.shown, self.banner("engine")

    def wait_for_list(self):
        self.until(lambda: self.view.ranking or not self.view.verdict.verdict.text().endswith("…"))
        assert self.view.ranking, self.view.verdict.verdict.text()

    def span(self, words, after=0):
        start = self.text.index(words, after)
        return Span(start, start + len(words))

    def marked(self):
        return [(mark.span.of(self.text), mark.kind) for mark in self.marks.all()]

    def offered(self):
        return [option.suggestion.text for option in self.view.list.options]

    def put_caret(self, offset):
        self.page.select(Span(offset, offset))
        self.page.setFocus()

    def select(self, words):
        self.page.select(self.span(words))
        self.page.setFocus()

    def click_word(self, word):
        self.put_caret(self.span(word).start + 1)
        point = self.page.cursorRect().center()
        QTest.mouseClick(self.page.viewport(), Qt.MouseButton.LeftButton, pos=point)

    def row_of(self, word):
        index = self.view.list.entries.index_of(self.view.list.options[self.offered().index(word)])
        self.view.list.scrollTo(index)
        return self.view.list.visualRect(index)

    def click_suggestion(self, word, *, why=False):
        row = self.row_of(word)
        point = self.view.list.why_area(row).center() if why else row.center()
        QTest.mouseClick(self.view.list.viewport(), Qt.MouseButton.LeftButton, pos=point)

    def type(self, text):
        QTest.keyClicks(self.window.focusWidget(), text)

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(self.window.focusWidget(), QKeySequence(key))

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def command(self, name):
        self.window.menus.actions[name].trigger()

    def banner(self, topic):
        self.until(lambda: topic in self.parts.banners.shown)
        return self.parts.banners.shown[topic].text.text()

    def answer_banner(self, topic, choice):
        self.banner(topic)
        self.parts.banners.shown[topic].buttons[choice].click()

    def dialog(self, kind=QDialog):
        self.until(lambda: isinstance(QApplication.activeModalWidget(), kind))
        return QApplication.activeModalWidget()

    def come_back(self):
        """With no window manager, nothing makes the window active again after a dialog."""
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)

    def will_answer(self, *answers):
        """Answer the next message boxes with these buttons, and the next file dialogs with these paths."""
        waiting = list(answers)

        def answer():
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, QMessageBox):
                self.questions.append(dialog.text())
                text = waiting.pop(0)
                next(button for button in dialog.findChildren(QAbstractButton) if button.text() == text).click()
            elif isinstance(dialog, QFileDialog):
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(waiting.pop(0)))
                dialog.accept()
            if waiting:
                QTimer.singleShot(10, self.window, answer)

        QTimer.singleShot(10, self.window, answer)

    def quit(self):
        if self.window.isVisible() and self.parts.files.modified:
            self.will_answer("Don’t Save")
        assert self.window.close()
        assert join_threads(PATIENCE_MS / 1000)


@pytest.fixture
def start(qtbot, assistant, monkeypatch):
    """Opens a window on a file or folder, or on nothing. Keywords are settings; without them the last ones stay."""
    writers = []

    def load(model, **options):
        return copy(assistant) if model == "light" else type(assistant)(model, **options)

    monkeypatch.setattr("lexassist.engine.assistant.Assistant", load)  # the same models, without loading them again

    def start(path=None, **settings):
        if settings or not writers:
            save_settings(Settings(**{"model": "light", "tour_seen": True, "definitions_declined": True} | settings))
        window = MainWindow(open_project(path) if path else None)
        window.show()
        writers.append(Writer(qtbot, window))
        writers[-1].come_back()
        return writers[-1]

    yield start
    for writer in writers:
        writer.window.serving.close()
        writer.parts.worker.stop()
    for writer in writers:
        for dialog in writer.window.findChildren(QDialog):
            dialog.done(QDialog.DialogCode.Rejected)
        writer.window.hide()
        writer.window.training.close()
        writer.window.safety.close()
        writer.window.deleteLater()
    QApplication.clipboard().clear()  # Qt would free what Python put there after Python has ended, and crash
    assert join_threads(PATIENCE_MS / 1000)


@pytest.fixture
def write(start, tmp_path):
    """Opens a window on a new file with this text."""

    def write(text, name="draft.txt", **settings):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return start(path, **settings)

    return write


@pytest.fixture
def folder_of(tmp_path):
    """Writes texts by their names into one folder, and gives its path."""

    def folder_of(texts):
        for name, text in texts.items():
            (tmp_path / "work" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "work" / name).write_bytes(text.encode())
        return tmp_path / "work"

    return folder_of
