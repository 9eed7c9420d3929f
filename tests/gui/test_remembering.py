"""The writer's choices survive other windows, and edits that are given up."""

import pytest

from lexassist.gui.dialogs.preferences import PreferencesDialog
from lexassist.storage.settings import load_settings

TEXT = "The old mill stood by the river. We recieve flour from it, and they seperate the bran by hand."


@pytest.fixture
def path(tmp_path):
    (tmp_path / "mill.txt").write_text(TEXT)
    return tmp_path / "mill.txt"


def toggle_mark(writer, word):
    writer.come_back()
    writer.select(word)
    writer.press("Ctrl+Shift+M")


def retype(writer, word, new):
    writer.come_back()
    writer.select(word)
    writer.paste(new)


def own(writer):
    return [word for word, kind in writer.marked() if kind is None]


def test_two_windows_keep_and_show_each_other_s_choices(start, path):
    first, second = start(path), start(path)
    toggle_mark(first, "mill")
    first.marks.set_ignored("recieve", True)
    first.parts.current.store.set_always_ignored("bran", True)
    second.marks.set_kept(second.span("seperate"), True)
    toggle_mark(second, "river")
    second.parts.current.store.set_always_ignored("flour", True)
    first.come_back()
    for writer in (first, second, start(path)):
        assert own(writer) == ["mill", "river"]
        assert (writer.marks.ignored, writer.marks.always_ignored) == ({"recieve"}, {"bran", "flour"})
        assert writer.marks.kept() == [writer.span("seperate")]


def test_a_mark_removed_in_one_window_does_not_come_back_when_another_saves(start, path):
    first = start(path)
    toggle_mark(first, "mill")
    retype(first, "old", "new")
    toggle_mark(start(path), "mill")
    first.command("Save")
    assert own(start(path)) == []


def test_a_mark_in_unsaved_text_outlasts_another_window_s_save(start, path):
    first, second = start(path), start(path)
    retype(first, "mill", "works")
    toggle_mark(first, "works")
    second.command("Save")
    first.come_back()
    assert own(first) == ["works"]


@pytest.mark.parametrize(("answer", "marked"), [("Don’t Save", ["mill", "river"]), ("Save", ["river"])])
def test_the_mark_on_a_replaced_word_goes_only_if_the_change_is_saved(start, path, answer, marked):
    writer = start(path)
    toggle_mark(writer, "mill")
    retype(writer, "mill", "works")
    retype(writer, "recieve", "get")
    toggle_mark(writer, "river")  # with unsaved changes on both sides
    writer.will_answer(answer)
    assert writer.window.close()
    assert own(start(path)) == marked
    path.write_text(TEXT)
    assert ("mill" in own(start(path))) == ("mill" in marked)


def test_save_as_leaves_the_old_file_its_marks(start, path, tmp_path):
    writer = start(path)
    toggle_mark(writer, "mill")
    toggle_mark(writer, "river")
    retype(writer, "mill", "works")
    writer.will_answer(tmp_path / "copy.txt")
    assert writer.window.saving.save_as()
    assert (own(start(path)), own(start(tmp_path / "copy.txt"))) == (["mill", "river"], ["river"])


def test_two_windows_keep_each_other_s_preferences_and_recent_files(start, path, tmp_path):
    first, second = start(), start()
    first.parts.preferences.change(dialect="uk")
    first.window.files.open(path)
    (tmp_path / "other.txt").write_text("Other words.")
    second.window.files.open(tmp_path / "other.txt")
    second.command("Preferences")
    dialog = second.dialog(PreferencesDialog)
    dialog.font_size.setValue(20)
    dialog.accept()
    settings = load_settings()
    assert (settings.dialect, settings.font_size) == ("uk", 20)
    assert settings.recent_files == (str(tmp_path / "other.txt"), str(path))
