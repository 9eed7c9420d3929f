"""A review key never becomes text, and a typed character is never taken for a review key."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lexassist import FindingKind
from lexassist.gui.dialogs.proposals import ProposalsDialog

SLIPS = "We recieve the post at noon.\n\nThey keep seperate rooms.\n"
TWO_SPELLINGS = (
    "The colour of the door is red. We like that colour. Both colours fade. The color of the roof is dull.\n\n"
)
KINDS = {"hidden_kinds": tuple(kind.value for kind in FindingKind if kind not in ("spelling", "inconsistent"))}
ALT = Qt.KeyboardModifier.AltModifier


def review(write, text):
    writer = write(text, **KINDS)
    writer.wait_for_marks()
    writer.press("F8")
    writer.wait_for_list()
    return writer


def reviewed_word(writer):
    subject = writer.window.word.subject
    return subject and subject.mark and subject.mark.span.of(writer.text)


def press_with_text(writer, key, text, modifiers=ALT):
    QTest.sendKeyEvent(QTest.KeyAction.Click, writer.window.focusWidget(), key, text, modifiers)


def test_pressing_1_at_every_mark_follows_the_marks_that_the_fixes_bring(write, tmp_path):
    glossary = tmp_path / "glossary.csv"
    glossary.write_text("Word,Preferred\nshade,color\n")
    text = (
        "The shade is pale. Its colour is red. Its color is dull. That colour fades. That color stays. We recieve it."
    )
    hidden = tuple(kind for kind in KINDS["hidden_kinds"] if kind != "glossary")
    writer = write(text, glossary=str(glossary), hidden_kinds=hidden)
    writer.wait_for_marks()
    writer.press("F8")
    for _ in range(8):
        writer.until(lambda: writer.window.analysis.is_fresh and (writer.view.ranking or not writer.marks.count()))
        writer.press("1")
    assert writer.text == text.replace("shade", "color").replace("colour", "color").replace("recieve", "receive")


def test_the_review_moves_on_when_its_mark_goes_while_the_list_is_shown(write):
    writer = review(write, TWO_SPELLINGS + SLIPS)
    assert reviewed_word(writer) == "color"
    writer.parts.preferences.change(hidden_kinds=(*KINDS["hidden_kinds"], "inconsistent"))
    writer.until(lambda: reviewed_word(writer) == "recieve")
    assert writer.view.list.hasFocus()


@pytest.mark.parametrize("decision", ["1", "Return", "K", "I", "A", "Alt+1", "Ctrl+1"])
def test_no_key_reaches_the_text_after_the_last_mark_until_the_writer_leaves(write, decision):
    writer = review(write, "We recieve the post.")
    writer.press(decision)
    text = writer.text
    writer.press("1", "Return", "K", "I", "A", "N", "P", "S", "W", "T", "2")
    assert writer.text == text
    assert "Esc" in writer.view.message.text()
    writer.press("Esc")
    writer.type("1")
    assert writer.text.count("1") == 1


def test_a_review_that_starts_before_the_first_mark_waits_for_it(write):
    writer = write(SLIPS, **KINDS)
    writer.press("F8", "1")
    writer.until(lambda: reviewed_word(writer) == "recieve")
    assert writer.text == SLIPS


@pytest.mark.parametrize("decision", ["1", "K"])
def test_undo_in_a_review_returns_to_the_mark(write, decision):
    writer = review(write, SLIPS)
    writer.press(decision, "Ctrl+Z")
    writer.until(lambda: reviewed_word(writer) == "recieve")
    writer.press("K")
    assert (writer.text, reviewed_word(writer)) == (SLIPS, "seperate")


def test_the_review_goes_on_after_settling(write):
    writer = review(write, TWO_SPELLINGS + SLIPS)
    writer.view.settle_menu.aboutToShow.emit()
    writer.view.settle_menu.actions()[0].trigger()
    writer.dialog(ProposalsDialog).accept()
    writer.come_back()
    writer.until(lambda: reviewed_word(writer) == "recieve")
    writer.wait_for_list()
    writer.press("1")
    assert "We receive" in writer.text


def test_a_held_key_does_not_repeat_into_the_text(write):
    writer = write("It was a big mistake.", **KINDS)
    writer.select("big")
    writer.press("Ctrl+J")
    writer.wait_for_list()
    writer.press("1")
    assert writer.page.hasFocus()
    repeat = (QEvent.Type.KeyPress, Qt.Key.Key_1, Qt.KeyboardModifier.NoModifier, "1", True)
    QApplication.sendEvent(writer.page, QKeyEvent(*repeat))
    assert "1" not in writer.text
    writer.type("1")
    QApplication.sendEvent(writer.page, QKeyEvent(*repeat))
    assert "11" in writer.text


@pytest.mark.parametrize(("key", "character"), [(Qt.Key.Key_3, "#"), (Qt.Key.Key_2, "€"), (Qt.Key.Key_5, "[")])
def test_alt_and_a_digit_that_carries_a_character_types_it(write, key, character):
    writer = write("It was a big mistake.", **KINDS)
    writer.click_word("big")
    writer.wait_for_list()
    writer.put_caret(0)
    press_with_text(writer, key, character)
    assert writer.text == character + "It was a big mistake."
    writer.press("Ctrl+F")
    press_with_text(writer, key, character)
    assert writer.parts.find_bar.query.text() == character


def test_a_character_code_on_the_keypad_uses_no_word_and_a_plain_alt_digit_does(write):
    writer = write("We recieve the post.", **KINDS)
    writer.click_word("recieve")
    writer.wait_for_list()
    press_with_text(writer, Qt.Key.Key_1, "", ALT | Qt.KeyboardModifier.KeypadModifier)
    assert writer.text == "We recieve the post."
    press_with_text(writer, Qt.Key.Key_1, "1")
    assert writer.text == "We receive the post."
