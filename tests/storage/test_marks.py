import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from lexassist.storage.fingerprints import fingerprint
from lexassist.storage.folders import data_folder
from lexassist.storage.marks import (
    DocumentMarks,
    StoredPlace,
    follow_move,
    load_always_ignored,
    load_marks,
    save_marks,
    set_always_ignored,
)
from lexassist.text.spans import Span

TEXT = "The first boat left the harbour at dawn, and the second boat followed it an hour later in the rain."
SECOND = StoredPlace.of(Span(TEXT.rindex("boat"), TEXT.rindex("boat") + 4), TEXT)


@pytest.mark.parametrize(
    "edited", [TEXT, "A new boat. " * 9 + TEXT, TEXT[20:], TEXT.replace("second", "last"), TEXT.replace("hour", "age")]
)
def test_a_place_is_found_again_after_edits_elsewhere(edited):
    assert SECOND.find(edited).start == edited.rindex("boat")


def test_a_place_whose_sentence_is_gone_does_not_move_to_another_use():
    assert SECOND.find("The first boat left the harbour at dawn.") is None
    assert StoredPlace.of(Span(0, 4), "boat or ship").find("A red boat.") is None


def test_of_identical_passages_the_nearest_is_chosen():
    text = TEXT * 3
    span = Span(SECOND.start, SECOND.start + 4).shifted(len(TEXT))
    assert StoredPlace.of(span, text).find("Yes. " + text) == span.shifted(5)


def test_marks_are_stored_privately_for_each_document(tmp_path, is_private):
    marks = DocumentMarks(own=(SECOND,), ignored=("harbour",))
    save_marks(tmp_path / "a.txt", marks, fingerprint(TEXT))
    save_marks(tmp_path / "b.txt", DocumentMarks(), ())
    assert load_marks(tmp_path / "a.txt") == marks
    assert load_marks(tmp_path / "b.txt") == DocumentMarks()
    assert [is_private(path) for path in (data_folder() / "marks").glob("*.json")] == [True]


def test_the_list_of_ignored_words_changes_one_word_at_a_time():
    for word, ignored in (("one", True), ("two", True), ("one", False)):
        set_always_ignored(word, ignored)
    assert load_always_ignored() == {"two"}


def test_changes_that_are_made_at_the_same_moment_all_survive(tmp_path):
    words = [f"word{number}" for number in range(24)]

    def ignore(word):
        set_always_ignored(word, True)
        save_marks(tmp_path / "a.txt", DocumentMarks(ignored=(word,)), (), earlier=DocumentMarks())

    with ThreadPoolExecutor(4) as windows:
        list(windows.map(ignore, words))
    assert load_always_ignored() == {*load_marks(tmp_path / "a.txt").ignored} == {*words}


BOOK = "".join(f"On day {day} the boat came home. " for day in range(500))
CHOICES = DocumentMarks(ignored=("boat",))


def opened(path, text):
    path.touch()
    follow_move(path, fingerprint(text))
    return load_marks(path)


@pytest.mark.parametrize(
    ("text", "follows"), [(BOOK, True), (BOOK.replace("7 the", "7 a"), True), (BOOK[:900], False), ("", False)]
)
def test_marks_follow_a_vanished_file_only_to_much_the_same_text(tmp_path, text, follows):
    save_marks(tmp_path / "old.txt", CHOICES, fingerprint(BOOK))
    assert (opened(tmp_path / "new.txt", text) == CHOICES) == follows


def test_a_file_that_is_moved_back_keeps_its_latest_marks(tmp_path):
    save_marks(tmp_path / "old.txt", CHOICES, fingerprint(BOOK))
    opened(tmp_path / "new.txt", BOOK)
    save_marks(tmp_path / "new.txt", later := DocumentMarks(ignored=("home",)), fingerprint(BOOK))
    (tmp_path / "new.txt").unlink()
    assert opened(tmp_path / "old.txt", BOOK) == later


def test_a_file_on_an_unplugged_drive_does_not_lose_its_marks_to_a_copy(tmp_path):
    save_marks(tmp_path / "drive/book.txt", CHOICES, fingerprint(BOOK))
    opened(tmp_path / "copy.txt", BOOK)
    assert load_marks(tmp_path / "drive/book.txt") == CHOICES


def test_marks_stored_without_a_fingerprint_open_and_others_damaged_files_do_no_harm(tmp_path):
    save_marks(tmp_path / "old.txt", CHOICES, ())
    [file] = (data_folder() / "marks").glob("*.json")
    file.write_text(json.dumps({"version": 1, "own": [], "kept": [], "ignored": ["boat"], "caret": 0}))
    file.with_stem("other").write_text("{")
    assert opened(tmp_path / "new.txt", BOOK) == DocumentMarks()
    assert opened(tmp_path / "old.txt", BOOK) == CHOICES
    assert file.with_stem("other").exists()
