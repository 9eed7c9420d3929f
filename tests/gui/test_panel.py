"""One word, its alternatives and their reasons."""

import pytest
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from lexassist.gui.controllers.tour import sample_document
from lexassist.gui.dialogs.export import ExportDialog
from lexassist.gui.dialogs.features import FeaturesDialog

SENTENCE = "They live in a big house near the river."


def test_the_whole_path_from_typing_to_an_export_that_differs_by_one_word(start, tmp_path):
    writer = start(tour_seen=False)
    sample = sample_document().text
    assert writer.text == sample
    assert not writer.window.analysis.is_fresh
    writer.put_caret(len(sample))
    writer.type("Typed during the analysis.")
    writer.select("substance")
    writer.press("Ctrl+Shift+M")
    writer.wait_for_marks()
    assert ("substance", None) in writer.marked()

    writer.click_word("substance")
    writer.wait_for_list()
    writer.click_suggestion("material", why=True)
    assert writer.view.why.title.text() == "Why “material”"
    assert any("“substance”" in row.sentence.text() for row in writer.view.why.rows)
    writer.click_suggestion("material")
    assert ("material", None) not in writer.marked()

    writer.command("Review and Export")
    dialog = writer.dialog(ExportDialog)
    writer.will_answer(tmp_path / "revised.md")
    dialog.accept()
    expected = sample.replace("substance", "material") + "Typed during the analysis."
    assert (tmp_path / "revised.md").read_bytes() == expected.encode()


@pytest.fixture
def asking(write):
    def ask(word, text=SENTENCE, **settings):
        writer = write(text, **settings)
        writer.click_word(word)
        writer.wait_for_list()
        return writer

    return ask


def test_a_suggestion_lands_on_its_word_and_is_an_undo_step_of_its_own(asking):
    text = "🙂🙂 Cafe\u0301 owners bought the big house."
    writer = asking("house", text)
    word = writer.offered()[0]
    writer.click_suggestion(word)
    writer.type("s")
    assert writer.text == text.replace("house", word + "s")
    writer.press("Ctrl+Z")
    assert writer.text == text.replace("house", word)
    writer.press("Ctrl+Z")
    assert writer.text == text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("notes.md", "It was a **big** mistake."),
        ("notes.md", "It was a\n“[big](x_y)” mistake."),
        ("paper.tex", "It was a \\emph{big} mistake."),
    ],
)
def test_a_changed_article_leaves_the_markup_before_the_word_alone(write, name, text):
    writer = write(text, name)
    writer.click_word("big")
    writer.wait_for_list()
    writer.view.list.setFocus()
    writer.press("T")
    writer.type("enormous")
    writer.press("Return")
    writer.until(lambda: "enormous" in writer.view.why.title.text())
    writer.press("Return")
    assert writer.text == text.replace("was a", "was an").replace("big", "enormous")


def test_hovering_and_arrowing_preview_without_touching_the_text(asking):
    writer = asking("big")
    words = writer.offered()
    QTest.mouseMove(writer.view.list.viewport(), writer.row_of(words[2]).center())
    assert f"{words[2]} house" in writer.view.preview.accessibleName()
    assert writer.view.why.title.text() == f"Why “{words[2]}”"
    writer.view.list.setFocus()
    writer.press("Down")
    assert writer.view.why.title.text() == f"Why “{words[1]}”"
    assert f"{words[1]} house" in writer.view.preview.accessibleName()
    assert writer.text == SENTENCE
    assert not writer.parts.buffer.history.canUndo()


def test_all_the_reasons_are_one_click_away_and_add_up_to_the_gap_between_two_scores(asking):
    writer = asking("big")
    why, (first, second, *_) = writer.view.why, writer.view.list.options

    def total_against(rival):
        why.rival.setCurrentIndex(rival)
        why.rival.activated.emit(rival)
        return sum(row.point.amount for row in why.rows)

    assert 2 <= len(why.rows) <= 3
    why.more_button.click()
    assert len(why.rows) == len(first.suggestion.reasons)
    assert total_against(0) == pytest.approx(first.suggestion.score, abs=1e-3)
    assert total_against(1) == pytest.approx(first.by_fit.score - writer.view.ranking.written.score, abs=1e-3)
    assert total_against(2) == pytest.approx(first.suggestion.score - second.suggestion.score, abs=1e-3)
    why.features_button.click()
    table = writer.dialog(FeaturesDialog).table
    assert table.topLevelItem(0).text(3) == f"{first.suggestion.score:+.3f}"
    assert table.topLevelItem(0).childCount() == len(first.suggestion.reasons)


def test_evidence_from_the_document_jumps_there(asking):
    writer = asking("big", f"{SENTENCE}\n\nA large dog guards it.\n\nThe garden is large too.")
    writer.click_suggestion("large", why=True)
    writer.view.why.more_button.click()
    jump = next(row.jump_button for row in writer.view.why.rows if row.jump_button)
    jump.click()
    assert writer.page.selection().of(writer.text) == "large"
    assert writer.view.ranking.word == "big"


def test_a_word_of_your_own_is_ranked_explained_and_can_be_used(asking):
    writer = asking("house")
    writer.view.list.setFocus()
    writer.press("T")
    writer.type("igloo")
    writer.press("Return")
    writer.until(lambda: "igloo" in writer.view.why.title.text())
    assert writer.offered()[-1] == "igloo"
    writer.press("Return")
    assert writer.text == SENTENCE.replace("house", "igloo")


def test_steering_adds_a_visible_reason_and_fit_alone_ranks_by_fit(asking):
    writer = asking("big")

    def reasons():
        return {reason.name for reason in writer.view.list.options[0].suggestion.reasons}

    plain = reasons()
    writer.view.tools.order.setCurrentText("Much rarer")
    writer.wait_for_list()
    assert reasons() - plain
    writer.view.tools.order.setCurrentText("By fit alone")
    writer.wait_for_list()
    scores = [option.by_fit.score for option in writer.view.list.options]
    assert scores == sorted(scores, reverse=True)


def test_an_answer_about_text_that_has_changed_is_dropped(write):
    writer = write(SENTENCE)
    writer.click_word("big")
    writer.put_caret(0)
    writer.type("Now ")
    writer.wait_for_marks()
    assert writer.view.ranking is None
    writer.press("Alt+1")
    assert writer.text == "Now " + SENTENCE


def test_the_context_menu_offers_the_first_alternatives(write):
    writer = write(SENTENCE)
    writer.put_caret(writer.span("house").start + 1)
    point = writer.page.cursorRect().center()
    writer.put_caret(0)
    QApplication.sendEvent(writer.page.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point))
    menu = QApplication.activePopupWidget()
    writer.wait_for_list()
    words = writer.offered()[:5]
    assert [action.text() for action in menu.actions()[:5]] == words
    menu.actions()[1].trigger()
    menu.close()
    assert writer.text == SENTENCE.replace("house", words[1])


def test_markup_in_the_text_is_shown_as_typed(asking):
    writer = asking("big", "Use <b> & a big house.")
    assert "&lt;b&gt; &amp;" in writer.view.preview.text()
    guessing = [label for label in writer.window.findChildren(QLabel) if label.textFormat().name == "AutoText"]
    assert not [label for label in guessing if label.text()]


def test_a_word_that_is_not_prose_gets_an_explanation(write):
    writer = write("Call `compute_total` first.", "notes.md")
    with writer.qtbot.waitSignal(writer.window.word.answered, timeout=120_000):
        writer.click_word("compute")
    assert writer.view.ranking is None
    assert not writer.offered()
    assert not writer.view.verdict.verdict.text().endswith("…")
