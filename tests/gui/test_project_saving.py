"""A change to several files is saved or recovered for each."""

import shutil

import pytest

from lexassist.gui.dialogs.proposals import ProposalsDialog
from lexassist.storage.folders import data_folder

NOVEL = {"a.txt": "Some tea.", "b.md": "More *tea*.", "c.txt": "No change.", "late/d.txt": "Cold tea."}


def drafts():
    return list(data_folder().glob("recovery/*/draft*.json"))


def on_disk(folder):
    return [(folder / name).read_text() for name in NOVEL if (folder / name).exists()]


@pytest.fixture
def folder(folder_of):
    return folder_of(NOVEL)


@pytest.fixture
def writer(start, folder):
    """Has replaced a word in three files, and not saved."""
    writer = start(folder)
    writer.command("Replace")
    writer.type("tea")
    writer.parts.find_bar.replacement.setText("milk")
    writer.parts.find_bar.replace_all_button.click()
    writer.dialog(ProposalsDialog).accept()
    writer.until(lambda: len(drafts()) == 3)
    return writer


def die(writer):
    writer.parts.worker.stop()
    writer.window.safety._disk.shutdown()
    writer.window.safety._recovery.release()


def test_closing_names_the_changed_files_and_saves_each(writer, folder):
    writer.will_answer("Save")
    assert writer.window.close()
    assert writer.questions == ["Save your changes to “a.txt”, “b.md” and “late/d.txt”?"]
    assert on_disk(folder) == [text.replace("tea", "milk") for text in NOVEL.values()]
    assert not drafts()


def test_a_failure_names_the_files_that_were_not_written_and_keeps_their_drafts(writer, folder):
    shutil.rmtree(folder / "late")
    (folder / "a.txt").write_text("Theirs.")
    writer.will_answer("Save", "Cancel", "OK")
    assert not writer.window.close()
    assert "a.txt has changed on disk" in writer.questions[1]
    assert writer.questions[2].startswith("2 of 3 changed files could not be written: a.txt, late/d.txt.")
    assert on_disk(folder) == ["Theirs.", "More *milk*.", "No change."]
    writer.until(lambda: len(drafts()) == 2)
    (folder / "late").mkdir()
    writer.will_answer("Overwrite")
    writer.command("Save")
    assert on_disk(folder) == [text.replace("tea", "milk") for text in NOVEL.values()]
    assert not writer.window.isWindowModified()


def test_every_file_is_recovered_in_its_work_even_one_that_has_gone(writer, start, folder):
    die(writer)
    (folder / "late/d.txt").unlink()
    later = start()
    assert "and 2 other files" in later.banner("recovery")
    later.answer_banner("recovery", "Recover")
    assert [file.document.text for file in later.parts.files.all] == [t.replace("tea", "milk") for t in NOVEL.values()]
    later.command("Save")
    assert on_disk(folder) == [text.replace("tea", "milk") for text in NOVEL.values()]
    later.until(lambda: not drafts())


def test_a_damaged_draft_does_not_hold_back_the_others_and_is_kept(writer, start):
    die(writer)
    damaged = drafts()[0]
    damaged.write_text("{")
    later = start()
    assert "damaged" in later.banner("recovery")
    later.answer_banner("recovery", "Recover")
    assert len(later.parts.files.modified) == 2
    later.quit()
    assert drafts() == [damaged]


def test_save_as_refuses_another_file_of_the_work(start, folder, monkeypatch):
    writer = start(folder)
    monkeypatch.setattr("lexassist.gui.controllers.saving.choose_new_file", lambda *_: folder / "c.txt")
    writer.will_answer("OK")
    writer.command("Save As")
    assert on_disk(folder) == [*NOVEL.values()]
