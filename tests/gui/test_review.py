"""Marks: finding them, deciding about them, and having the decisions remembered."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from lexassist.engine.results import FindingKind
from lexassist.gui.dialogs.proposals import ProposalsDialog
from lexassist.gui.dialogs.remembered import RememberedDialog
from lexassist.gui.mark_looks import LOOKS
from lexassist.storage.marks import load_always_ignored

SLIPS = "We recieve the post at noon.\n\nThey keep seperate rooms.\n\nIt was a beautifull day.\n\nI definately agree.\n"
ONLY_SPELLING = {"hidden_kinds": tuple(kind.value for kind in FindingKind if kind != FindingKind.SPELLING)}


def words(writer):
    return [word for word, _ in writer.marked()]


def test_a_whole_review_needs_no_mouse_and_its_decisions_survive_a_restart(write, start, tmp_path):
    writer = write(SLIPS, **ONLY_SPELLING)
    writer.wait_for_marks()
    assert words(writer) == ["recieve", "seperate", "beautifull", "definately"]
    writer.press("F8")
    writer.wait_for_list()
    writer.press("1")
    assert "We receive" in writer.text
    assert writer.page.selection() == writer.span("seperate")
    writer.press("K", "I", "A")
    assert words(writer) == []
    writer.press("Esc")
    assert writer.page.hasFocus()
    writer.select("rooms")
    writer.press("Ctrl+Shift+M", "Ctrl+S")
    writer.quit()

    path = tmp_path / "draft.txt"
    path.write_text("A seperate, beautifull start, written elsewhere.\n\n" + path.read_text())
    again = start(path)
    again.wait_for_marks()
    assert [mark.span for mark in again.marks.all()] == [again.span("seperate"), again.span("rooms")]
    other = write(SLIPS, "other.txt")
    other.wait_for_marks()
    assert words(other) == ["recieve", "seperate", "beautifull"]


def test_choices_follow_a_file_that_is_saved_under_a_new_name_and_then_moved(write, start, tmp_path):
    writer = write(SLIPS, **ONLY_SPELLING)
    writer.wait_for_marks()
    writer.press("F8", "K", "I")
    writer.select("rooms")
    writer.press("Ctrl+Shift+M")
    writer.will_answer(tmp_path / "second.txt")
    writer.command("Save As")
    writer.quit()
    (tmp_path / "final").mkdir()
    moved = (tmp_path / "second.txt").rename(tmp_path / "final/letter.txt")
    moved.write_text("A start, written elsewhere.\n\n" + SLIPS)
    for path in (moved, tmp_path / "draft.txt"):
        again = start(path)
        again.wait_for_marks()
        assert words(again) == ["rooms", "beautifull", "definately"]


def test_ignored_words_can_be_reviewed_and_checked_again(write):
    writer = write(SLIPS, **ONLY_SPELLING)
    writer.wait_for_marks()
    writer.press("F8", "K", "I", "A")
    assert words(writer) == ["definately"]
    writer.command("Marked and Ignored Words")
    dialog = writer.dialog(RememberedDialog)
    assert [dialog.table.topLevelItem(row).text(1) for row in range(dialog.table.topLevelItemCount())] == [
        "Ignored once",
        "Ignored in this document",
        "Ignored always",
    ]
    dialog.table.selectAll()
    dialog.remove_button.click()
    assert len(words(writer)) == 4


def test_undo_takes_back_a_decision_made_with_a_wrong_key(write):
    writer = write(SLIPS, **ONLY_SPELLING)
    writer.wait_for_marks()
    writer.select("recieve")
    writer.press("Ctrl+Shift+M", "Ctrl+J")
    marked = writer.marked()
    writer.press("K", "I", "A")
    assert words(writer) == ["definately"]
    writer.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert writer.marked() == marked
    assert writer.page.selection() == writer.span("recieve")
    assert not load_always_ignored()


def test_undo_takes_back_an_own_mark_and_not_the_typing_before_it(write):
    writer = write("the old mill")
    writer.type("By ")
    writer.select("old mill")
    writer.press("Ctrl+Shift+M")
    writer.select("mill")
    writer.press("Ctrl+Shift+M", "Ctrl+Z")
    assert ("old mill", None) in writer.marked()
    writer.press("Ctrl+Z")
    assert ("old mill", None) not in writer.marked()
    assert writer.text == "By the old mill"


def test_a_document_opens_where_it_was_left(write, start, tmp_path):
    writer = write("A line.\n" * 100 + "The place.\n" + "A line.\n" * 100)
    writer.put_caret(writer.span("place").start)
    writer.quit()
    again = start(tmp_path / "draft.txt")
    assert again.page.selection().start == again.span("place").start
    assert again.page.visible_span().contains(again.span("place"))


def test_marks_follow_edits_before_the_engine_answers(write):
    writer = write(SLIPS, **ONLY_SPELLING)
    writer.wait_for_marks()
    writer.select("at noon")
    writer.press("Ctrl+Shift+M")
    writer.put_caret(writer.span("noon").start)
    writer.type("high ")
    writer.put_caret(0)
    writer.paste("🙂 ")
    assert words(writer) == ["recieve", "at high noon", "seperate", "beautifull", "definately"]
    writer.select("at high noon")
    writer.press("Del")
    assert "at high noon" not in words(writer)
    writer.press("Ctrl+Z")
    assert "at high noon" in words(writer)


def test_a_mark_is_painted_under_its_word(write):
    writer = write("🙂🙂🙂 " + SLIPS, **ONLY_SPELLING)
    writer.wait_for_marks()
    left, right = (writer.page.cursorRect(writer.parts.buffer.cursor((at, at))) for at in writer.span("recieve"))
    image = writer.page.viewport().grab().toImage()
    pixels = (
        (x, image.pixelColor(x, y)) for x in range(image.width()) for y in range(left.center().y(), left.bottom() + 4)
    )
    red = [x for x, colour in pixels if colour.red() - colour.green() > 70 and abs(colour.green() - colour.blue()) < 9]
    red = [x for x in red if x > left.x() - 20]  # the emoji have colours of their own
    assert abs(min(red) - left.x()) <= 3
    assert abs(max(red) - right.x()) <= 4


def test_kinds_of_mark_differ_in_shape():
    assert set(LOOKS) == {None, *FindingKind}
    assert len({look.shape for look in LOOKS.values()}) == len(LOOKS)


def test_the_overview_and_the_strip_lead_to_marks(write):
    writer = write(SLIPS, **ONLY_SPELLING)
    writer.wait_for_marks()
    writer.command("Overview of Marks")
    model = writer.parts.overview.list.model()
    assert model.stringList() == ["Spelling (4)", "recieve", "seperate", "beautifull", "definately"]
    writer.parts.overview.list.setCurrentIndex(model.index(1))
    writer.press("Down", "Return")
    assert writer.window.word.subject.span == writer.span("seperate")
    strip = writer.page.strip
    QTest.mouseClick(strip, Qt.MouseButton.LeftButton, pos=QPoint(5, strip.height() - 1))
    assert writer.page.selection() == writer.span("definately")


def test_improve_all_previews_and_applies_the_ticked_changes_as_one_step(write):
    writer = write(SLIPS, **ONLY_SPELLING)
    writer.wait_for_marks()
    writer.command("Improve All Marked Words")
    dialog = writer.dialog(ProposalsDialog)
    assert writer.text == SLIPS
    dialog.none_button.click()
    assert not dialog.ticked()
    dialog.all_button.click()
    dialog.list.item(1).setCheckState(Qt.CheckState.Unchecked)
    dialog.accept()
    assert words(writer) == ["seperate"]
    assert all("dictionary" in change.reason for change in writer.parts.buffer.document.changes())
    writer.command("Undo")
    assert writer.text == SLIPS


def test_an_inconsistency_is_settled_in_one_step(write):
    text = "The colour of the door is red. We like that colour. Both colours fade. The color of the roof is dull."
    writer = write(text)
    writer.wait_for_marks()
    assert ("color", FindingKind.INCONSISTENT) in writer.marked()
    writer.click_word("color")
    writer.wait_for_list()
    writer.view.settle_menu.aboutToShow.emit()
    assert [action.text() for action in writer.view.settle_menu.actions()] == [
        "Use “colour” throughout…",
        "Use “color” throughout…",
    ]
    writer.view.settle_menu.actions()[1].trigger()
    writer.dialog(ProposalsDialog).accept()
    assert writer.text == text.replace("colour", "color")
    writer.command("Undo")
    assert writer.text == text


def test_text_in_another_language_has_no_marks_and_the_status_says_why(write):
    writer = write("Der Zug fährt am Morgen in die Stadt, und die Kinder sehen aus dem Fenster auf die Felder hinaus.")
    writer.wait_for_marks()
    assert not writer.marked()
    assert "not English" in writer.parts.status.activity.text()
