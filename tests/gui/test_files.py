"""No text is lost, and nothing is overwritten silently."""

import os
import signal
import subprocess
import sys

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from lexassist.gui.dialogs.export import ExportDialog
from lexassist.storage.folders import data_folder


def recovery_copies():
    return list(data_folder().glob("recovery/*/draft.json"))


def test_closing_with_changes_asks_and_can_be_cancelled(write, tmp_path):
    writer = write("text")
    writer.type("new ")
    writer.will_answer("Cancel")
    assert not writer.window.close()
    writer.will_answer("Save")
    assert writer.window.close()
    assert (tmp_path / "draft.txt").read_text() == "new text"
    assert not recovery_copies()


def test_an_untitled_document_is_saved_under_a_new_name_and_becomes_recent(start, tmp_path):
    writer = start()
    writer.type("First words")
    writer.will_answer(tmp_path / "first")
    writer.command("Save")
    assert (tmp_path / "first.txt").read_text() == "First words"
    assert not writer.window.isWindowModified()
    writer.command("New")
    writer.window.menus.recent.aboutToShow.emit()
    writer.window.menus.recent.actions()[0].trigger()
    assert writer.text == "First words"


def test_a_failed_save_says_so_and_keeps_the_window_open(write, tmp_path):
    (tmp_path / "folder").mkdir()
    writer = write("text", "folder/draft.txt")
    writer.type("new ")
    (tmp_path / "folder/draft.txt").unlink()
    (tmp_path / "folder").rmdir()
    writer.will_answer("Save", "OK")
    assert not writer.window.close()
    assert "draft.txt" in writer.questions[1]
    assert writer.text == "new text"


def test_two_windows_on_one_file_never_overwrite_each_other_silently(write, start, tmp_path):
    path, first = tmp_path / "draft.txt", write("text")
    first.type("first ")
    second = start(path)
    second.type("second ")
    second.command("Save")
    assert "changed" in first.banner("disk")
    first.will_answer("Cancel")
    first.command("Save")
    assert path.read_text() == "second text"
    first.will_answer("Overwrite")
    first.command("Save")
    assert path.read_text() == "first text"
    second.answer_banner("disk", "Reload")
    assert second.text == "first text"


def test_a_character_that_the_encoding_lacks_leads_to_an_offer_of_utf8(write, tmp_path):
    writer = write("The café is open.".encode("windows-1252"))
    writer.paste("→ ")
    writer.will_answer("Cancel")
    writer.command("Save")
    assert (tmp_path / "draft.txt").read_bytes() == "The café is open.".encode("windows-1252")
    writer.will_answer("Use UTF-8")
    writer.command("Save")
    assert (tmp_path / "draft.txt").read_text("utf-8-sig") == "→ The café is open."


def test_a_dropped_file_opens_and_a_binary_one_is_refused(write, tmp_path):
    writer = write("text")

    def drop(name, data):
        (tmp_path / name).write_bytes(data)
        mime = QMimeData()
        mime.setUrls([QUrl.fromLocalFile(tmp_path / name)])
        buttons = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        writer.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, mime, *buttons))

    writer.will_answer("OK")
    drop("picture.txt", bytes(range(256)))
    assert "picture.txt" in writer.questions[0]
    assert writer.text == "text"
    drop("other.txt", b"other")
    assert writer.text == "other"


def test_changes_are_reviewed_before_a_report_is_exported(write, tmp_path):
    writer = write("A <b> tag & a small word.")
    writer.select("small")
    writer.type("tiny")
    writer.command("Review and Export")
    dialog = writer.dialog(ExportDialog)
    assert [(row.before, row.removed, row.added) for row in dialog.list.rows] == [("A <b> tag & a ", "small", "tiny")]
    dialog.kind.setCurrentIndex(dialog.kind.findData("report"))
    writer.will_answer(tmp_path / "report")
    dialog.accept()
    assert "&lt;b&gt;" in (tmp_path / "report.html").read_text()
    assert (tmp_path / "draft.txt").read_text() == "A <b> tag & a small word."


KILLED_WHILE_TYPING = """
import os, signal, sys
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from lexassist.formats import open_document
from lexassist.gui.app import make_application
from lexassist.gui.window import MainWindow
from lexassist.storage.folders import data_folder

application = make_application()
window = MainWindow(open_document(sys.argv[1]))
QTest.keyClicks(window.parts.page, "unsaved ")
timer = QTimer(interval=50)
timer.timeout.connect(lambda: any(data_folder().glob("recovery/*/draft.json")) and os.kill(os.getpid(), signal.SIGTERM))
timer.start()
application.exec()
"""


def test_unsaved_work_is_recovered_after_a_kill(start, tmp_path, is_private):
    path = tmp_path / "draft.txt"
    path.write_bytes(b"text\r\n")
    start().quit()
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_TYPING, path], env=os.environ, timeout=120)
    assert abs(killed.returncode) == signal.SIGTERM  # nothing handles it, and Windows has no SIGKILL
    assert is_private(recovery_copies()[0])

    putting_off = start()
    putting_off.answer_banner("recovery", "Later")
    putting_off.quit()
    writer = start()
    assert "draft.txt" in writer.banner("recovery")
    writer.answer_banner("recovery", "Recover")
    assert writer.window.isWindowModified()
    writer.command("Save")
    assert path.read_bytes() == b"unsaved text\r\n"
    writer.until(lambda: not recovery_copies())


def test_a_version_that_is_kept_counts_as_unsaved(write, tmp_path):
    writer = write("mine")
    (tmp_path / "draft.txt").write_text("theirs")
    writer.answer_banner("disk", "Keep my version")
    writer.until(recovery_copies)
    writer.will_answer("Save", "Overwrite")
    assert writer.window.close()
    assert (tmp_path / "draft.txt").read_text() == "mine"


def test_an_unforeseen_failure_to_save_says_so_and_keeps_the_window_open(write, monkeypatch):
    writer = write("text")
    writer.type("new ")
    monkeypatch.setattr(writer.parts.buffer.document, "to_bytes", lambda **_: [][0])
    writer.will_answer("Save", "OK")
    assert not writer.window.close()
    assert "IndexError" in writer.questions[1]


def test_a_file_that_vanishes_while_it_is_open_is_reported_until_it_is_back(write, tmp_path):
    writer = write("Some text.")
    moved = (tmp_path / "draft.txt").rename(tmp_path / "moved.txt")
    assert "renamed" in writer.banner("disk")
    moved.rename(tmp_path / "draft.txt")
    writer.until(lambda: "disk" not in writer.parts.banners.shown)
