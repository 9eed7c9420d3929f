"""What the panel shows together, and how it shows each kind of suggestion."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QMargins, QPoint, QRect
from PySide6.QtWidgets import QApplication

from lexassist.engine.explain.explanations import Answer
from lexassist.engine.findings import RULES
from lexassist.engine.findings.rule import Detection, Rule
from lexassist.engine.results import FindingKind, Reason, Verdict
from lexassist.engine.suggest.alternatives import ListEntry
from lexassist.gui.controllers.appearance import first_geometry
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.replacement import deletion, insertion


def look_up(writer, word):
    writer.wait_for_marks()
    writer.click_word(word)
    writer.wait_for_list()
    QApplication.processEvents()
    return writer.view


def lies_within(widget, viewport):
    return viewport.rect().contains(QRect(widget.mapTo(viewport, QPoint()), widget.size()))


@pytest.mark.parametrize("word", ["strong", "substance", "big"])
def test_five_suggestions_and_whole_reasons_show_together_in_a_small_window(write, word):
    writer = write("There had been strong rain. Workers dumped the substance into a big bin.", panel_width=400)
    writer.window.resize(1280, 720)
    view = look_up(writer, word)
    assert writer.window.size().toTuple() == (1280, 720)
    assert view.list.viewport().rect().contains(view.list.visualRect(view.list.entries.index(4)))
    assert view.why.rows
    for sentence in (row.sentence for row in view.why.rows):
        assert sentence.isVisible()
        assert lies_within(sentence, view.scroller.viewport())
        assert sentence.height() >= sentence.heightForWidth(sentence.width())
        assert sentence.text().endswith(".")


@pytest.mark.parametrize("available", [QRect(0, 0, 1366, 728), QRect(0, 25, 1024, 680), QRect(1920, 0, 2560, 1400)])
def test_the_first_window_and_its_title_bar_fit_the_screen(available):
    assert available.contains(first_geometry(available).marginsAdded(QMargins(8, 31, 8, 8)))


def test_a_look_up_does_not_push_the_window_past_a_768_pixel_screen(start):
    writer = start(tour_seen=False)
    assert writer.window.screen().availableGeometry().contains(writer.window.frameGeometry())
    look_up(writer, "substance").open_why()
    QApplication.processEvents()
    assert writer.window.minimumSizeHint().height() <= first_geometry(QRect(0, 0, 1366, 728)).height()


def test_a_correction_is_defined_beside_the_written_word(write):
    view = look_up(write("You could loose it in the crowd."), "loose")
    assert view.meanings.suggested.text().startswith("<b>lose</b>")
    assert view.meanings.written.text().startswith("<b>loose</b>")
    assert view.why.summary.text() == "“lose” is a verb, and “loose” is usually an adjective."
    assert all(row.point.amount > 0 for row in view.why.rows)


@pytest.fixture
def small_word_rule(monkeypatch):
    """A rule that deletes "about" and inserts "for" after "famous", whatever the doubt model makes of them."""

    def detect(context):
        for sentence in context.sentences:
            for index, token in enumerate(sentence.tokens):
                gap = Gap.of_token(sentence, index)
                if token.text in ("about", "famous"):
                    wording = deletion(gap) if token.text == "about" else insertion(gap, "for", before=False)
                    entry = ListEntry(wording, 0.95, (Reason("Grammar", 2, "The grammar asks for it. And more."),))
                    yield Detection(gap, "A small word is wrong here.", corrections=(entry,))

    rule = Rule(FindingKind.EXTRA, detect, is_decisive=True, within_phrases=True)
    monkeypatch.setattr("lexassist.engine.analysis.RULES", (rule, *RULES))


@pytest.mark.parametrize(
    ("text", "word", "row", "title", "revised"),
    [
        ("We discussed about the plan.", "about", "Delete “about”", "Why delete “about”", "We discussed the plan."),
        ("It is famous its wine.", "famous", "famous for", "Why “famous for”", "It is famous for its wine."),
    ],
)
def test_a_correction_may_delete_or_insert(write, small_word_rule, text, word, row, title, revised):
    writer = write(text)
    view = look_up(writer, word)
    assert view.list.entries.name(view.list.current()) == row
    assert view.verdict.reason.text().endswith("A small word is wrong here.")
    assert view.why.title.text() == title
    assert [row.sentence.text() for row in view.why.rows] == ["The grammar asks for it."]
    assert revised in view.preview.accessibleName()
    assert ("<s " in view.preview.text()) == (word == "about")
    view.open_why()
    assert view.why.rival.count() == 1
    writer.press("Alt+1")
    assert writer.text == revised


def test_a_word_that_cannot_be_judged_has_no_confidence(write):
    writer = write("They live in a big house.")
    view = look_up(writer, "big")
    unknown = replace(view.ranking, confidence=None, verdict=Verdict.UNKNOWN)
    view.show_answer(Answer(unknown, None, tuple(view.list.options)), writer.text)
    assert "cannot judge" in view.verdict.verdict.text()
    assert not view.verdict.confidence.text()
