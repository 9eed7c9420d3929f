"""The page and the document hold the same text, whatever is typed."""

import random
import sys

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lexassist.engine.findings.marker import Marker
from lexassist.gui.stand_ins import displayed
from lexassist.text.spans import Span

AWKWARD = "\ufeff🙂 A\u00a0cafe\u0301 𝒳\r\nline\u2028break and\u2029more\ufdd0 \ufffc\nlast 🙂 word"


def shown(writer):
    return writer.page.document().toRawText().replace("\u2029", "\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_an_edit_among_awkward_characters_changes_only_its_own_bytes(write, encoding):
    writer = write(AWKWARD.encode(encoding))
    writer.select("word")
    writer.type("term")
    writer.press("Ctrl+S")
    assert writer.parts.buffer.document.path.read_bytes() == AWKWARD.replace("word", "term").encode(encoding)


@pytest.mark.parametrize("seed", range(3))
def test_random_typing_keeps_page_and_document_in_step_and_undoes_to_the_same_bytes(write, seed):
    writer, choose = write(AWKWARD * 2), random.Random(seed)
    for _ in range(80):
        start = choose.randint(0, len(writer.text))
        writer.page.select(Span(start, min(start + choose.choice([0, 0, 1, 6]), len(writer.text))))
        action = choose.choice(["a", "Space", "Return", "Backspace", "Del", "Ctrl+X", "Ctrl+Z", "Ctrl+Shift+Z", None])
        if action:
            writer.press(action)
        else:
            writer.paste(choose.choice(["🙂🙂", "x\r\ny", "\u00a0", "\u2029"]))
        assert shown(writer) == displayed(writer.text)
    while writer.parts.buffer.history.canUndo():
        writer.press("Ctrl+Z")
    assert writer.parts.buffer.document.to_bytes() == (AWKWARD * 2).encode()
    assert not writer.window.isWindowModified()


def test_typing_is_undone_a_word_at_a_time(start):
    writer = start()
    writer.type("two words")
    writer.press("Ctrl+Z")
    assert writer.text == "two "
    writer.press("Ctrl+Shift+Z")
    assert writer.text == "two words"


def test_an_input_method_adds_only_what_it_commits(write):
    writer = write("ab\ncd")
    QApplication.sendEvent(writer.page, QInputMethodEvent("´", []))
    assert writer.text == "ab\ncd"
    commit = QInputMethodEvent()
    commit.setCommitString("é")
    QApplication.sendEvent(writer.page, commit)
    assert writer.text == shown(writer) == "éab\ncd"


def test_copying_keeps_a_no_break_space(write):
    writer = write("10\u00a0km")
    writer.press("Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text() == "10\u00a0km"


def test_shift_enter_writes_an_ordinary_line_end_in_a_text_file(start):
    writer = start()
    writer.press("Shift+Return")
    assert writer.text == "\n"


def test_a_click_between_two_lines_lands_in_the_word_beside_it(write):
    writer = write("alpha beta gamma " * 30)
    writer.put_caret(8)
    below = writer.page.cursorRect().bottomLeft() + QPoint(0, 1)
    writer.put_caret(0)
    QTest.mouseClick(writer.page.viewport(), Qt.MouseButton.LeftButton, pos=below)
    assert writer.span("beta").contains(writer.page.selection())


def test_headings_and_emphasis_are_shown_without_changing_the_document(write):
    writer = write("# Title\n\nSome **bold** words.\n", "notes.md")
    first, last = writer.page.document().firstBlock(), writer.page.document().findBlockByNumber(2)
    writer.until(lambda: first.layout().formats())
    assert any(each.format.fontPointSize() > writer.page.font().pointSize() for each in first.layout().formats())
    bold = [each for each in last.layout().formats() if each.format.font().bold()]
    assert "bold" in last.text()[bold[0].start : bold[0].start + bold[0].length]
    assert writer.parts.status.words.text() == "4 words"
    assert not writer.parts.buffer.history.canUndo()


@pytest.fixture
def docx(tmp_path):
    import zipfile

    body = "<w:p><w:r><w:t>Before</w:t></w:r><w:r><w:drawing/></w:r><w:r><w:t> and after it.</w:t></w:r></w:p>"
    main = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
    with zipfile.ZipFile(tmp_path / "paper.docx", "w") as package:
        package.writestr("[Content_Types].xml", "<Types/>")
        package.writestr(
            "_rels/.rels",
            '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
            f'<Relationship Id="a" Type="{kind}" Target="word/document.xml"/></Relationships>',
        )
        package.writestr("word/document.xml", f'<w:document xmlns:w="{main}"><w:body>{body}</w:body></w:document>')
    return tmp_path / "paper.docx"


def test_a_protected_placeholder_survives_deletion(start, docx):
    writer = start(docx)
    text = writer.text
    writer.put_caret(text.index("\ufffc") + 1)
    writer.press("Backspace")
    assert writer.text == text
    assert shown(writer) == displayed(text)
    assert writer.parts.status.currentMessage()
    assert not writer.parts.buffer.history.canUndo()
    writer.type("!")
    assert writer.text == text.replace("\ufffc", "\ufffc!")


def test_a_paragraph_that_an_internal_error_left_unchecked_is_named(write, monkeypatch, faults):
    run_rules = Marker._run_rules

    def broken(marker, index):
        if "gremlin" in marker._key(index)[1]:
            raise ValueError
        return run_rules(marker, index)

    monkeypatch.setattr(Marker, "_run_rules", broken)
    writer = write("We recieve it.\n\nThe gremlin can seperate them.")
    assert "one paragraph unchecked: “The gremlin can seperate them.”" in writer.banner("fault")
    assert [word for word, _ in writer.marked()] == ["recieve"]
    writer.select("gremlin")
    writer.type("cook")
    writer.until(lambda: "fault" not in writer.parts.banners.shown)
    assert [word for word, _ in writer.marked()] == ["recieve", "seperate"]
    faults.clear()


def test_an_undo_step_does_not_grow_with_the_edits_before_it(write):
    writer = write(b"one " * 100)
    for start in range(396, -1, -4):
        writer.page.select(Span(start, start + 1))
        writer.type("a")
    history = writer.parts.buffer.history
    first, last = (sys.getsizeof(history.command(index).difference) for index in (0, history.count() - 1))
    assert (history.count(), last) == (100, first)
