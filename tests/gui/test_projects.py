"""A folder, or a LaTeX file with its includes, as one work in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from lexassist.gui.dialogs.proposals import ProposalsDialog
from lexassist.storage.marks import load_marks
from lexassist.text.edits import Edit

PREAMBLE = "\\documentclass{book}\n" + "\\usepackage{amsmath}\n" * 60 + "\\newcommand{\\code}[1]{\\texttt{#1}}\n"
THESIS = {
    "main.tex": PREAMBLE
    + "\\begin{document}\n\\input{parts/one}\n\\input{parts/two}\n"
    + "\n" * 60
    + "\\end{document}\n",
    "parts/one.tex": "\\chapter{Paint}\nWe recieve the colour samples.\n\n"
    "\\section{Drying \\emph{times}}\nThe colour fades. That was a mistake.\n\n"
    "\\section{Storage}\nThey keep seperate rooms for each colour.\n",
    "parts/two.tex": "\\chapter{Light}\nThe color changes at dusk. We recieve two errors a day.\n",
}


def shown(writer):
    return writer.parts.current.name


def texts(writer):
    return [file.document.text for file in writer.parts.files.all]


def all_marked(writer):
    return [[mark.span.of(file.document.text) for mark in file.marks.all()] for file in writer.parts.files.all]


def tabs(writer):
    return [writer.parts.tabs.tabText(index) for index in range(writer.parts.tabs.count())]


def outline(writer):
    def rows(parent, depth):
        for row in map(parent.child, range(parent.childCount())):
            yield "  " * depth + f"{row.text(0)} {row.text(1)}".strip()
            yield from rows(row, depth + 1)

    writer.window.navigation.refresh()
    return [*rows(writer.parts.outline.tree.invisibleRootItem(), 0)]


def click_in_outline(writer, title):
    writer.window.navigation.refresh()
    tree = writer.parts.outline.tree
    [row] = tree.findItems(title, Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchRecursive)
    QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=tree.visualItemRect(row).center())


@pytest.fixture
def thesis(start, folder_of):
    writer = start(folder_of(THESIS) / "main.tex")
    writer.wait_for_marks()
    return writer


def test_a_thesis_opens_past_its_preamble_with_an_outline_of_its_marks(thesis):
    assert thesis.page.selection().start == thesis.span("\\begin{document}").end
    assert thesis.page.visible_span().start == thesis.span("\\begin{document}").start
    assert all_marked(thesis) == [[], ["recieve", "seperate"], ["color", "recieve"]]
    assert outline(thesis) == [
        "main.tex",
        "parts/one.tex 2",
        "  Paint 2",
        "    Drying times",
        "    Storage 1",
        "parts/two.tex 2",
        "  Light 2",
    ]
    thesis.until(lambda: thesis.parts.status.marks.text() == "4 marks")
    click_in_outline(thesis, "Storage")
    assert thesis.text[thesis.page.selection().start :].startswith("Storage")
    assert tabs(thesis) == ["main.tex", "one.tex"]


def test_a_single_file_has_no_tabs_and_an_outline_only_on_request(write):
    writer = write("Title\n=====\n\n## A *big* part\n\nWe recieve it.\n\n## Another\n\n# End\n", "a.md")
    writer.wait_for_marks()
    assert not writer.parts.tabs.isVisible() and not writer.parts.outline.isVisible()
    assert writer.window.windowTitle() == "a.md[*] — LexAssist"
    writer.command("Outline")
    assert outline(writer) == ["a.md 1", "  Title 1", "    A big part 1", "    Another", "  End"]


def test_tabs_keep_each_files_caret_and_edits_and_undo_goes_back_to_its_file(thesis):
    click_in_outline(thesis, "Paint")
    thesis.type("Wet ")
    click_in_outline(thesis, "Light")
    thesis.type("Low ")
    thesis.command("Previous Tab")
    thesis.type("red ")
    thesis.command("Close")
    assert tabs(thesis) == ["main.tex", "two.tex •"] and "{Wet red Paint}" in texts(thesis)[1]
    thesis.press("Ctrl+Z")
    assert shown(thesis) == "one.tex" and "{Wet Paint}" in thesis.page.toPlainText()
    thesis.press("Ctrl+Z", "Ctrl+Z")
    assert texts(thesis) == [*THESIS.values()] and not thesis.window.isWindowModified()


def test_a_tab_comes_back_scrolled_as_it_was_left(start, folder_of):
    writer = start(folder_of({"a.txt": f"{'The boats come home. ' * 30}\n\n" * 30, "b.txt": "Short."}))
    writer.window.resize(1240, 800)
    writer.wait_for_marks()
    writer.page.verticalScrollBar().setValue(33)
    top = writer.page.visible_span().start
    click_in_outline(writer, "b.txt")
    writer.command("Next Tab")
    assert writer.page.visible_span().start == top > 0 and writer.page.selection().start == 0


def test_a_review_goes_through_every_file_and_an_ignore_holds_in_all(thesis, start):
    thesis.command("Previous Mark")
    assert (shown(thesis), thesis.page.selection()) == ("two.tex", thesis.span("recieve"))
    thesis.press("I")
    assert all_marked(thesis) == [[], ["seperate"], ["color"]]
    assert (shown(thesis), thesis.page.selection()) == ("one.tex", thesis.span("seperate"))
    thesis.wait_for_list()
    thesis.press("1")
    assert "keep separate rooms" in texts(thesis)[1] and shown(thesis) == "two.tex"
    thesis.wait_for_list()
    assert thesis.view.ranking.span == thesis.span("color")
    again = start(thesis.parts.files.root)
    again.wait_for_marks()
    assert all_marked(again) == [[], ["seperate"], ["color"]]
    assert [load_marks(file.document.path).ignored for file in thesis.parts.files.all] == [("recieve",)] * 3
    for _ in range(2):
        thesis.command("Undo")
    thesis.wait_for_marks()
    assert all_marked(thesis) == [[], ["recieve", "seperate"], ["color", "recieve"]]


def test_improve_all_has_one_preview_and_one_undo(thesis):
    thesis.command("Improve All Marked Words")
    dialog = thesis.dialog(ProposalsDialog)
    assert [(row.file, row.added) for row in dialog.list.rows] == [
        ("parts/one.tex", "receive"),
        ("parts/one.tex", "separate"),
        ("parts/two.tex", "colour"),
        ("parts/two.tex", "receive"),
    ]
    assert "chapter" not in dialog.list.rows[1].after
    dialog.all_button.click()
    dialog.accept()
    thesis.wait_for_marks()
    assert all_marked(thesis) == [[], [], []]
    thesis.command("Undo")
    assert texts(thesis) == [*THESIS.values()]
    thesis.command("Redo")
    assert texts(thesis)[2] == THESIS["parts/two.tex"].replace("color", "colour").replace("recieve", "receive")


def test_settle_reaches_the_other_files(thesis):
    click_in_outline(thesis, "Light")
    thesis.click_word("color")
    thesis.wait_for_list()
    thesis.view.settle_menu.aboutToShow.emit()
    next(action for action in thesis.view.settle_menu.actions() if "“color”" in action.text()).trigger()
    thesis.dialog(ProposalsDialog).accept()
    assert texts(thesis)[1] == THESIS["parts/one.tex"].replace("colour", "color")


def test_find_and_replace_cross_files(thesis):
    bar = thesis.parts.find_bar
    thesis.command("Replace")
    thesis.type("recieve")
    thesis.until(lambda: bar.count.text() == "2 matches in 2 files")
    assert shown(thesis) == "main.tex"
    thesis.press("Return", "Return")
    assert (shown(thesis), thesis.page.selection()) == ("two.tex", thesis.span("recieve"))
    assert [span for span, _ in thesis.page.matches] == [thesis.span("recieve")]
    bar.by_meaning.setChecked(True)
    bar.query.setText("mistake")
    thesis.press("Return")
    thesis.until(lambda: thesis.page.selection() == thesis.span("errors"))
    bar.replacement.setText("slip")
    bar.replace_all_button.click()
    thesis.dialog(ProposalsDialog).accept()
    assert "a slip." in texts(thesis)[1] and "two slips" in thesis.page.toPlainText()


def test_a_change_that_one_file_refuses_is_made_in_none(start, folder_of):
    writer = start(folder_of({"a.txt": "Some tea.", "b.txt": "More tea."}))
    first, second = (file.document for file in writer.parts.files.all)
    changes = {first: [(Edit(5, 8, "milk"), "")], second: [(Edit(5, 8, "\0"), "")]}
    assert not writer.parts.buffer.change(changes, "Replace All", as_words=False)
    assert texts(writer) == ["Some tea.", "More tea."] and not writer.parts.files.modified
    assert writer.parts.status.currentMessage().startswith("b.txt: ")


def test_missing_and_circular_includes_are_named_and_a_saved_include_joins_the_work(start, folder_of):
    folder = folder_of(
        {"main.tex": "\\input{a}\n\\input{gone}\n", "a.tex": "\\input{main}\n", "b.tex": "We recieve it."}
    )
    writer = start(folder / "main.tex")
    assert writer.banner("project").splitlines() == [
        "a.tex:1: including main.tex is circular, because that file leads here.",
        "main.tex:2: the included file “gone” is missing.",
    ]
    writer.select("gone")
    writer.type("b")
    writer.command("Save")
    writer.until(lambda: all_marked(writer) == [[], [], ["recieve"]])
    assert "gone" not in writer.banner("project")


def test_files_that_change_on_disk_are_read_again_unless_the_writer_has_worked_on_them(start, folder_of):
    folder = folder_of({"a.txt": "One.", "b.txt": "Two.", "c.txt": "Three.", "d.txt": "Four."})
    writer = start(folder)
    click_in_outline(writer, "b.txt")
    writer.type("Mine. ")
    click_in_outline(writer, "a.txt")
    (folder / "d.txt").unlink()
    folder_of({"b.txt": "Theirs.", "c.txt": "Newer.", "e.txt": "Five."})
    writer.window.project.rescan()
    writer.until(lambda: texts(writer) == ["One.", "Mine. Two.", "Newer.", "Five."])
    click_in_outline(writer, "b.txt")
    writer.will_answer("Reload")
    writer.answer_banner("disk", "Reload")
    assert texts(writer) == ["One.", "Theirs.", "Newer.", "Five."] and writer.text == "Theirs."
    assert not writer.parts.buffer.history.canUndo()


def test_a_work_reopens_with_its_marks_and_no_sweep(start, folder_of, monkeypatch):
    days = [f"On day {day} the boats come home to the bay, and the town is glad of it.\n\n" for day in range(80)]
    folder = folder_of({"a.txt": "".join(days[:40]), "b.txt": "".join(days[40:]) + "We recieve it."})
    first = start(folder)
    first.wait_for_marks()
    first.quit()
    monkeypatch.setattr("lexassist.session.worker.warm_up", lambda _: None)
    monkeypatch.setattr("lexassist.engine.doubt.sweep.Sweep.advance", lambda *_: 1 / 0)
    again = start(folder)
    again.wait_for_marks()
    assert all_marked(again) == all_marked(first) and "recieve" in all_marked(again)[1]
