"""The rows of Improve All: which start ticked, and picking another word."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from lexassist.gui.dialogs.proposals import Proposal, ProposalsDialog
from lexassist.text.edits import Edit
from lexassist.text.spans import Span


def improving(write, text, *unsure):
    writer = write(text)
    writer.wait_for_marks()
    for word in unsure:
        writer.select(word)
        writer.press("Ctrl+Shift+M")
    writer.put_caret(0)
    writer.command("Improve All Marked Words")
    return writer, writer.dialog(ProposalsDialog)


def pick(writer, dialog, row, place):
    dialog.list.setCurrentRow(row)
    writer.until(lambda: dialog.words.count() > place)
    item = dialog.words.item(place)
    QTest.mouseClick(dialog.words.viewport(), Qt.MouseButton.LeftButton, pos=dialog.words.visualItemRect(item).center())
    return item.text()


def test_only_changes_that_keep_the_meaning_start_ticked(write):
    text = "We recieve the post.\n\nThey purchase bread daily.\n\nShe sat by the window."
    writer, dialog = improving(write, text, "purchase", "window")
    assert [row.removed for row in dialog.list.rows] == ["recieve", "purchase", "window"]
    assert [proposal.word for proposal in dialog.ticked()] == ["receive", "buy"]
    assert dialog.list.rows[2].reason.startswith("Check the meaning.")
    dialog.accept()
    assert writer.text == text.replace("recieve", "receive").replace("purchase", "buy")


def test_any_row_can_take_another_word(write):
    text = "We recieve the post.\n\nThey purchase bread daily."
    writer, dialog = improving(write, text, "purchase")
    dialog.none_button.click()
    word = pick(writer, dialog, 1, 2)
    assert dialog.list.rows[1].added == word != "buy"
    dialog.list.setCurrentRow(0)
    dialog.list.setCurrentRow(1)
    assert dialog.words.currentItem().text() == word
    dialog.accept()
    assert writer.text == text.replace("purchase", word)


def test_closing_before_the_other_words_arrive_changes_nothing(write):
    writer, dialog = improving(write, "They purchase bread daily.", "purchase")
    dialog.reject()
    writer.come_back()
    writer.click_word("bread")
    writer.wait_for_list()
    assert writer.text == "They purchase bread daily."


def test_a_picked_word_unticks_a_change_that_it_overlaps(start):
    writer, text = start(), "It depends of luck."
    verb, preposition = Edit(3, 10, "relies"), Edit(11, 13, "on")
    proposals = [Proposal(edit, "A reason.", True, edit.text, edit.span) for edit in (verb, preposition)]
    wider = Proposal(Edit(3, 13, "needs"), "A reason.", False, "needs", verb.span)
    waiting = []
    dialog = ProposalsDialog(
        writer.window,
        "Changes",
        text,
        proposals,
        lambda _, then: waiting.append(then),
        lambda _: ("", Span(0, len(text))),
    )
    dialog.open()
    waiting[0]([wider])
    pick(writer, dialog, 0, 1)
    assert dialog.ticked() == [wider]
    dialog.list.tick(1, True)
    assert dialog.ticked() == proposals[1:]


def test_an_extra_word_is_deleted(write):
    writer, dialog = improving(write, "We counted the the birds.")
    assert [(row.before, row.removed, row.added) for row in dialog.list.rows] == [("We counted the", " the", "")]
    dialog.accept()
    assert writer.text == "We counted the birds."
