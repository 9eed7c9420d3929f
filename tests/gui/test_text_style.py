"""A document's kind of text, level and glossary, and its overused words, in the window."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from lexassist.storage.settings import load_settings

PAPER = "We measured the stuff in each sample. Prior to the analysis, the results show a significant effect."
STORY = "Nell crept down the stairs. She looked at him and he smiled. The house was dark, and her hands shook. "


def pick(writer, name, text):
    box = getattr(writer.parts.overview.pickers, name)
    box.setCurrentIndex(box.findText(text, Qt.MatchFlag.MatchStartsWith))
    box.activated.emit(box.currentIndex())
    writer.wait_for_marks()


def shown(writer):
    writer.wait_for_marks()
    pickers = writer.parts.overview.pickers
    return [box.currentText() for box in (pickers.genre, pickers.level, pickers.glossary)]


def marked(writer, kind="wordy"):
    writer.wait_for_marks()
    return [word for word, own in writer.marked() if own == kind]


@pytest.fixture
def glossary(tmp_path):
    (tmp_path / "house.csv").write_text("Word,Preferred\nsample,specimen\n", encoding="utf-8")
    return tmp_path / "house.csv"


def test_the_guess_is_shown_and_can_be_overruled(write):
    writer = write(PAPER)
    assert shown(writer)[0] == "Academic (guessed)"
    assert (writer.parts.status.genre.text(), marked(writer)) == ("Academic", ["stuff"])
    writer.parts.status.genre.click()
    assert writer.parts.overview.isVisible()
    pick(writer, "genre", "General")
    assert (writer.parts.status.genre.text(), marked(writer)) == ("General", [])
    pick(writer, "genre", "Academic (guessed)")
    assert marked(writer) == ["stuff"]


def test_the_choices_stay_with_their_document(write, start, tmp_path, glossary):
    writer = write(PAPER)
    pick(writer, "genre", "General")
    pick(writer, "level", "Thorough")
    writer.will_answer(glossary)
    pick(writer, "glossary", "Choose")
    assert (marked(writer), marked(writer, "glossary")) == (["Prior to"], ["sample"])
    writer.click_word("Prior")
    writer.wait_for_list()
    assert writer.offered()[0] == "Before"
    writer.quit()
    assert (load_settings().level, load_settings().glossary) == ("normal", "")

    again = start(tmp_path / "draft.txt")
    assert shown(again) == ["General", "Thorough", "house.csv"]
    assert marked(again, "glossary") == ["sample"]
    other = write(PAPER + " It is another file.", "other.txt")
    assert shown(other) == ["Academic (guessed)", "Normal (as in Preferences)", "None (as in Preferences)"]
    assert marked(other, "glossary") == []


def test_a_document_can_do_without_the_usual_glossary(write, glossary):
    writer = write(PAPER, glossary=str(glossary))
    assert marked(writer, "glossary") == ["sample"]
    pick(writer, "glossary", "None")
    assert marked(writer, "glossary") == []


def test_its_own_glossary_is_followed_on_disk_and_its_loss_is_reported(write, glossary):
    writer = write(PAPER)
    writer.parts.project.set_style(replace(writer.parts.project.style, glossary=str(glossary)))
    assert marked(writer, "glossary") == ["sample"]
    glossary.unlink()
    assert "house.csv" in writer.banner("own glossary")
    glossary.write_text("Word,Preferred\neffect,impact\n", encoding="utf-8")
    writer.until(lambda: ("effect", "glossary") in writer.marked())
    assert "own glossary" not in writer.parts.banners.shown


def test_typing_never_changes_the_guess_but_a_save_or_a_paste_of_new_text_does(write):
    writer = write("The results show an effect. ")
    assert shown(writer)[0] == "Academic (guessed)"
    writer.put_caret(len(writer.text))
    for _ in range(2):
        writer.type(STORY)
        assert shown(writer)[0] == "Academic (guessed)"
    writer.press("Ctrl+S")
    writer.until(lambda: shown(writer)[0] == "Fiction (guessed)")
    writer.press("Ctrl+A")
    writer.paste(PAPER * 2)
    assert shown(writer)[0] == "Academic (guessed)"


def test_another_windows_choice_is_merged_with_this_ones(write, start, tmp_path):
    first = write(PAPER)
    second = start(tmp_path / "draft.txt")
    pick(second, "genre", "Fiction")
    pick(first, "level", "Quiet")
    second.parts.project.catch_up()
    assert shown(first)[:2] == shown(second)[:2] == ["Fiction", "Quiet"]


def test_a_works_choice_holds_for_a_chapter_opened_alone(start, tmp_path):
    (book := tmp_path / "book").mkdir()
    for name, text in {"1.txt": STORY, "2.txt": PAPER}.items():
        (book / name).write_text(text, encoding="utf-8")
    pick(start(book), "genre", "Fiction")
    assert shown(start(book / "2.txt"))[0] == "Fiction"


def test_an_overused_word_leads_to_each_of_its_uses_in_every_file(start, tmp_path):
    (book := tmp_path / "book").mkdir()
    for name in ("1.txt", "2.txt"):
        (book / name).write_text(f"{STORY}Suddenly she ran.\n\n" * 2 + name, encoding="utf-8")
    writer = start(book)
    writer.window.appearance.show_overview()
    overused = writer.parts.overview.overused
    writer.until(lambda: overused.findItems("suddenly", Qt.MatchFlag.MatchExactly))
    [item] = overused.findItems("suddenly", Qt.MatchFlag.MatchExactly)
    assert item.text(1) == "4"
    overused.setCurrentItem(item)
    visited = []
    for _ in range(5):
        QTest.keyClick(overused, Qt.Key.Key_Return)
        visited.append((writer.parts.current.name, writer.page.selection().of(writer.text)))
    assert visited == [(f"{n}.txt", "Suddenly") for n in (1, 1, 2, 2, 1)]
