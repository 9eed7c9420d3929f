import io
import re
import zipfile

import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHelpEvent, QTextCharFormat
from PySide6.QtWidgets import QApplication, QInputDialog, QToolTip

from lexassist.formats import open_document
from lexassist.storage.settings import load_settings

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
BODY = """<w:p><w:commentRangeStart w:id="1"/><w:r><w:t>We put 10</w:t></w:r>
<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>6</w:t></w:r><w:commentRangeEnd w:id="1"/>
<w:r><w:commentReference w:id="1"/></w:r><w:r><w:t> cells in </w:t></w:r>
<w:r><w:drawing/></w:r><w:r><w:t>.</w:t></w:r></w:p>
<w:p><w:r><w:t>They </w:t></w:r><w:del w:id="2" w:author="Ben"><w:r><w:delText>never </w:delText></w:r></w:del>
<w:ins w:id="3" w:author="Ben"><w:r><w:t>soon </w:t></w:r></w:ins><w:r><w:t>grew.</w:t></w:r></w:p>
<w:p><w:r><w:t>Then we left.</w:t></w:r></w:p>"""
COMMENT = '<w:comment w:id="1" w:author="Ben"><w:p><w:r><w:t>Is &lt;b&gt;this right?</w:t></w:r></w:p></w:comment>'
TEXT = "We put 106 cells in ￼.\nThey soon grew.\nThen we left."
MOVED = "They soon grew.\nWe put 106 cells in ￼.\nThen we left."


def package(settings):
    def relations(**targets):
        entries = (
            f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{to}"/>' for kind, to in targets.items()
        )
        return f"<Relationships>{''.join(entries)}</Relationships>"

    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr("_rels/.rels", relations(officeDocument="document.xml"))
        archive.writestr("_rels/document.xml.rels", relations(settings="settings.xml", comments="comments.xml"))
        archive.writestr("document.xml", f"<w:document {WORD}><w:body>{BODY}</w:body></w:document>")
        archive.writestr("comments.xml", f"<w:comments {WORD}>{COMMENT}</w:comments>")
        archive.writestr("settings.xml", f"<w:settings {WORD}>{settings}</w:settings>")
    return output.getvalue()


@pytest.fixture
def paper(write):
    return lambda settings="", **preferences: write(package(settings), "paper.docx", **preferences)


def saved(writer):
    writer.press("Ctrl+S")
    return open_document(writer.parts.buffer.document.path)


def remarks(document, author):
    return [(each.kind, each.text) for each in document.remarks() if each.author == author]


def will_give_name(writer, name):
    def answer():
        dialog = writer.dialog(QInputDialog)
        dialog.setTextValue(name or "")
        dialog.done(name is not None)

    QTimer.singleShot(0, writer.window, answer)


def drop(writer, data, offset, action=Qt.DropAction.MoveAction):
    point = writer.page.cursorRect(writer.parts.buffer.cursor((offset, offset))).center()
    state = (action, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for event in (QDragEnterEvent(QPointF(point), *state), QDropEvent(QPointF(point), *state)):
        QApplication.sendEvent(writer.page.viewport(), event)


def test_tracking_starts_as_the_document_has_it_and_the_name_is_asked_for_once(paper):
    writer = paper("<w:trackRevisions/>")
    assert writer.window.menus.actions["Track Changes"].isChecked()
    assert writer.parts.status.tracking.text() == "Track Changes: on"
    writer.select("left")
    writer.type("went")
    will_give_name(writer, None)
    assert saved(writer).text == TEXT and writer.window.isWindowModified()
    writer.come_back()
    will_give_name(writer, " Ana Ruiz ")
    assert remarks(saved(writer), "Ana Ruiz") == [("deletion", "left"), ("insertion", "went")]
    writer.come_back()
    writer.type(" home")
    assert remarks(saved(writer), "Ana Ruiz")[1] == ("insertion", "went home")
    assert load_settings().author == "Ana Ruiz"


def test_the_switch(paper, write):
    writer = paper(author="Ana")
    switch = writer.window.menus.actions["Track Changes"]
    assert (switch.isChecked(), writer.parts.status.tracking.text()) == (False, "Track Changes: off")
    writer.press("Ctrl+Shift+T")
    assert switch.isChecked() and writer.window.isWindowModified()
    writer.type("So ")
    assert saved(writer).track_changes and remarks(saved(writer), "Ana") == [("insertion", "So ")]
    assert not write("Plain text.").window.menus.actions["Track Changes"].isEnabled()


def test_protection_is_respected(paper):
    writer = paper('<w:documentProtection w:edit="trackedChanges" w:enforcement="1"/>')
    writer.command("Track Changes")
    assert writer.window.menus.actions["Track Changes"].isChecked()
    assert "every change is tracked" in writer.parts.status.currentMessage()
    writer = paper('<w:documentProtection w:edit="readOnly" w:enforcement="1"/>')
    assert "read-only" in writer.banner("protection")
    writer.select("grew")
    writer.press("Ctrl+X")
    writer.type("x")
    assert (writer.text, writer.page.toPlainText()) == (TEXT, TEXT.replace("￼", "▣"))


def test_the_page_shows_formatting_changes_and_comments(paper):
    writer = paper()
    first, second = (writer.page.document().findBlockByNumber(number).layout() for number in (0, 1))
    raised = QTextCharFormat.VerticalAlignment.AlignSuperScript
    writer.until(lambda: (9, raised) in [(each.start, each.format.verticalAlignment()) for each in first.formats()])
    assert [(each.start, each.length, each.format.fontUnderline()) for each in second.formats()] == [(5, 5, True)]
    writer.put_caret(writer.span("soon").start)
    assert re.search("Ben deleted: never.*Ben inserted: soon", writer.parts.status.currentMessage())
    writer.put_caret(3)
    point = writer.page.cursorRect().center()
    QApplication.sendEvent(writer.page.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, point))
    assert "Ben commented</b><br>Is &lt;b&gt;this right?" in QToolTip.text()
    QToolTip.hideText()
    writer.put_caret(20)
    writer.press("Ctrl+Shift+C")
    listing = writer.parts.remark_list.list
    assert listing.model().stringList() == [
        "Ben commented: Is <b>this right?",
        "Ben deleted: never",
        "Ben inserted: soon",
    ]
    writer.press("Home")
    assert writer.page.selection().of(writer.text) == "We put 106"


@pytest.mark.parametrize("way", ["keys", "menu", "drag"])
def test_a_paragraph_moves_whole_and_undo_puts_it_back(paper, way):
    writer = paper()
    original = writer.parts.buffer.document.to_bytes()
    writer.select("We put 106 cells in ￼.\n")
    if way == "drag":
        drop(writer, writer.page.createMimeDataFromSelection(), writer.span("Then").start)
    else:
        writer.press("Ctrl+X") if way == "keys" else writer.command("Cut")
        writer.put_caret(writer.span("Then").start)
        writer.press("Ctrl+V")
    steps = writer.parts.buffer.history.count()
    for _ in range(2):
        document = saved(writer)
        assert document.text == MOVED == writer.page.toPlainText().replace("▣", "￼")
        assert [style.span.of(MOVED) for style in document.styles() if style.kind == "superscript"] == ["6"]
        assert document.remarks()[-1].span.of(MOVED) == "We put 106"
        writer.press(*["Ctrl+Z"] * steps)
        assert writer.parts.buffer.document.to_bytes() == original
        for _ in range(steps):
            writer.command("Redo")


def test_a_cut_that_would_break_a_comment_is_refused_and_leaves_the_clipboard(paper):
    writer = paper()
    QApplication.clipboard().setText("earlier")
    writer.select("106 cells")
    writer.press("Ctrl+X")
    assert (writer.text, QApplication.clipboard().text()) == (TEXT, "earlier")
    assert "comment" in writer.parts.status.currentMessage()


def test_paste_as_plain_text(paper):
    writer = paper()
    writer.select("106 cells in ￼")
    writer.press("Ctrl+C", "Ctrl+End", "Ctrl+Shift+V")
    assert writer.text.endswith("left.106 cells in ")
    assert sum(style.kind == "superscript" for style in saved(writer).styles()) == 1


def test_dragging_in_a_text_file_and_dropping_a_file(write, tmp_path):
    writer = write("one two three ")
    writer.select("one ")
    drop(writer, writer.page.createMimeDataFromSelection(), 8)
    assert (writer.text, writer.page.selection()) == ("two one three ", (4, 8))
    drop(writer, writer.page.createMimeDataFromSelection(), 14, Qt.DropAction.CopyAction)
    assert writer.text == "two one three one "
    writer.press("Ctrl+Z", "Ctrl+Z")
    (tmp_path / "other.txt").write_text("Another file.")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "other.txt")])
    drop(writer, data, 0, Qt.DropAction.CopyAction)
    assert writer.text == "Another file."
