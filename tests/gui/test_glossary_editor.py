"""The glossary, edited in the window and in a spreadsheet."""

import pytest
from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from lexassist.engine.results import FindingKind
from lexassist.gui.dialogs.glossary import GlossaryDialog
from lexassist.language.glossary.csv_format import read_glossary

TERMS = "Word,Preferred,Owner\nutilize,use,Ann\ncommence,begin,Bo\n"


def set_cell(dialog, row, column, text):
    dialog.model.setData(dialog.model.index(row, column), text)


@pytest.fixture
def terms(tmp_path):
    (tmp_path / "terms.csv").write_text(TERMS)
    return tmp_path / "terms.csv"


@pytest.fixture
def writer(write, terms):
    return write("We utilize the old mill.", glossary=str(terms))


@pytest.fixture
def dialog(writer):
    writer.command("Edit Glossary")
    return writer.dialog(GlossaryDialog)


def test_a_glossary_made_in_the_editor_marks_its_words_at_once(write):
    writer = write("We utilize the old mill.")
    writer.command("Edit Glossary")
    dialog = writer.dialog(GlossaryDialog)
    set_cell(dialog, 0, 0, "utilize")
    set_cell(dialog, 0, 2, "utilize")
    dialog.accept()
    assert "entry 1" in dialog.problem.text()
    set_cell(dialog, 0, 2, "use, employ")
    dialog.accept()
    writer.until(lambda: ("utilize", FindingKind.GLOSSARY) in writer.marked())


def test_a_change_on_disk_stops_the_save_and_is_merged_with_the_table(dialog, terms):
    set_cell(dialog, 0, 2, "employ")
    terms.write_text(TERMS.replace("commence,begin", "purchase,buy"))
    dialog.accept()
    assert "Another program" in dialog.problem.text()
    assert "employ" not in terms.read_text()
    dialog.accept()
    saved = {entry.word: entry.preferred for entry in read_glossary(terms).entries}
    assert saved == {"utilize": "employ", "purchase": "buy"}


def test_the_table_follows_the_file_and_an_unchanged_one_is_not_written(writer, dialog, terms):
    terms.write_text(TERMS + "purchase,buy,Cy\n")
    writer.until(lambda: dialog.model.rowCount() == 3)
    dialog.accept()
    assert terms.read_text() == TERMS + "purchase,buy,Cy\n"


def test_a_file_that_has_become_unreadable_is_not_overwritten(dialog, terms):
    set_cell(dialog, 0, 2, "employ")
    terms.write_text(TERMS + '"unclosed')
    dialog.accept()
    assert "line 4" in dialog.problem.text()
    assert terms.read_text().endswith("unclosed")


def test_marks_follow_the_glossary_as_a_spreadsheet_saves_it(writer, terms):
    writer.wait_for_marks()
    terms.unlink()
    assert "terms.csv" in writer.banner("glossary")
    terms.write_text("mill,factory\n")
    writer.until(lambda: ("mill", FindingKind.GLOSSARY) in writer.marked())
    assert "glossary" not in writer.parts.banners.shown


def test_typing_goes_to_the_table_and_escape_asks_before_it_is_lost(writer, dialog):
    writer.until(dialog.isActiveWindow)
    assert dialog.table.hasFocus()
    set_cell(dialog, 0, 2, "employ")
    writer.will_answer("Cancel")
    QTest.keyClick(dialog.table, Qt.Key.Key_Escape)
    assert dialog.isVisible()
    writer.will_answer("Discard")
    QTest.keyClick(dialog.table, Qt.Key.Key_Escape)
    assert QApplication.activeModalWidget() is None


def test_the_panel_gives_a_mark_s_reason_alone_and_drops_it_with_the_mark(writer):
    writer.wait_for_marks()
    writer.click_word("utilize")
    writer.wait_for_list()
    top = writer.view.verdict
    assert (top.reason.isVisible(), top.verdict.isVisible()) == (True, False)
    writer.parts.preferences.change(hidden_kinds=tuple(kind.value for kind in FindingKind))
    writer.until(lambda: not writer.marked())
    assert (top.reason.isVisible(), top.verdict.isVisible()) == (False, True)


def test_tab_goes_along_a_new_row_and_then_out_of_the_table(writer, dialog, terms):
    writer.until(dialog.isActiveWindow)
    dialog.add_row()
    for key in "mill\t\tworks\t":
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Tab if key == "\t" else key)
    dialog.table.setFocus()
    QTest.keyClick(dialog.table, Qt.Key.Key_Tab)
    assert not dialog.table.isAncestorOf(dialog.focusWidget())
    dialog.accept()
    assert read_glossary(terms).avoided("mill").preferred == "works"


def test_a_row_keeps_its_other_cells_when_its_word_changes_and_the_spreadsheet_moves_it(writer, dialog, terms):
    set_cell(dialog, 1, 0, "initiate")
    moved = "House style\nOwner;Word;Preferred\nBo;commence;begin\nCy;very;\nDi;very;\nAnn;utilize;use\n"
    terms.write_text(moved)
    writer.until(lambda: dialog.model.rowCount() == 4)
    dialog.model.removeRow(1)
    dialog.accept()
    assert terms.read_text() == moved.replace("commence", "initiate").replace("Cy;very;\n", "")


def test_a_read_only_glossary_is_not_overwritten_and_the_changes_stay_in_the_table(dialog, terms):
    terms.chmod(0o444)
    set_cell(dialog, 0, 2, "employ")
    dialog.accept()
    assert "read-only" in dialog.problem.text()
    assert terms.read_text() == TERMS
    terms.chmod(0o644)
    dialog.accept()
    assert read_glossary(terms).entries[0].preferred == "employ"


def test_a_save_takes_removed_rows_a_toggled_box_and_the_cell_being_typed_in(writer, dialog, terms):
    terms.write_text(TERMS + "purchase,buy,Cy\nendeavour,try,Di\nobtain,get,Ed\n")
    writer.until(lambda: dialog.model.rowCount() == 5 and dialog.isActiveWindow())
    for row, column in ((0, 0), (0, 2), (2, 3), (3, 0)):
        dialog.table.selectionModel().select(dialog.model.index(row, column), QItemSelectionModel.SelectionFlag.Select)
    next(one for one in dialog.findChildren(QPushButton) if one.text().startswith("Remove")).click()
    dialog.table.setCurrentIndex(dialog.model.index(0, 1))
    QTest.keyClick(dialog.table, Qt.Key.Key_Space)
    dialog.table.setCurrentIndex(dialog.model.index(1, 2))
    dialog.table.edit(dialog.table.currentIndex())
    QTest.keyClicks(dialog.focusWidget(), "gain")
    dialog.accept()
    saved = [(entry.word, entry.substitutes, entry.avoid) for entry in read_glossary(terms).entries]
    assert saved == [("commence", ("begin",), False), ("obtain", ("gain",), True)]
