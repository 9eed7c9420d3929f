"""Files on Windows: those that another program has open, access lists, and paths."""

import ctypes
import sys
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from threading import Timer

import pytest

from lexassist.errors import InputError
from lexassist.formats import ExportKind, open_document, open_project
from lexassist.formats.project.opening import is_on_another_computer
from lexassist.storage import permissions
from lexassist.storage.downloads import fetch_once
from lexassist.storage.settings import Settings, load_settings, save_settings
from lexassist.text.edits import Edit
from lexassist.text.progress import silent

if sys.platform == "win32":
    from lexassist.storage import windows

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="Windows' locks and access lists")
GENERIC_READ, OPEN_EXISTING = 0x80000000, 3


@pytest.fixture
def document(tmp_path):
    (tmp_path / "thèse 論.md").write_bytes(b"A big day")
    document = open_document(tmp_path / "thèse 論.md")
    document.edit([Edit(2, 5, "long")])
    return document


@contextmanager
def held_alone(path):
    kernel = ctypes.windll.kernel32
    handle = kernel.CreateFileW(str(path), ctypes.c_ulong(GENERIC_READ), 0, None, OPEN_EXISTING, 0, None)
    yield
    assert kernel.CloseHandle(handle)


def hold_for_a_moment(path):
    Timer(0.2, path.open("rb").close).start()


@windows_only
def test_a_save_names_the_program_in_its_way_and_works_once_that_lets_go(document, tmp_path):
    with document.path.open("rb"), pytest.raises(InputError, match=r"another program has it open\. Close it"):
        document.save()
    assert (document.path.read_bytes(), [*tmp_path.iterdir()]) == (b"A big day", [document.path])
    hold_for_a_moment(document.path)
    document.save()
    assert (document.path.read_bytes(), [*tmp_path.iterdir()]) == (b"A long day", [document.path])


@windows_only
def test_a_file_that_cannot_even_be_read_is_explained(document):
    with held_alone(document.path), pytest.raises(InputError, match="Another program has it open"):
        open_document(document.path)


@windows_only
def test_settings_are_saved_while_another_window_reads_them(home):
    save_settings(Settings())
    hold_for_a_moment(home / "settings" / "settings.json")
    save_settings(Settings(model="light"))
    assert load_settings().model == "light"


def test_a_download_outlasts_a_virus_scan(tmp_path):
    def fetch(folder, progress):
        (folder / "weights").write_bytes(b"whole")
        hold_for_a_moment(folder / "weights")

    assert (fetch_once(tmp_path / "model", fetch, silent) / "weights").read_bytes() == b"whole"


def test_a_replacement_that_fails_halfway_loses_no_text(document, tmp_path, monkeypatch):
    def fail_halfway(new, old):
        old.unlink()
        raise OSError(5, "Input/output error")

    monkeypatch.setattr(permissions, "replace", fail_halfway)
    with pytest.raises(InputError) as failure:
        document.save()
    [left] = tmp_path.iterdir()
    assert left.name in str(failure.value) and left.read_bytes() == b"A long day"


@windows_only
@pytest.mark.parametrize("others", ["", "(A;;FR;;;WD)"], ids=["private", "everyone reads"])
def test_a_save_keeps_the_access_list_and_a_copy_is_no_wider(document, is_private, others):
    windows.set_access_list(document.path, f"D:P(A;;FA;;;{windows.current_user()}){others}")
    before, new, old = windows.access_list(document.path), *map(document.path.with_name, ("new.md", "old.md"))
    old.touch()
    permissions.make_private(old)
    document.save()
    document.export(new)
    document.export(old)
    assert windows.access_list(document.path) == before
    assert (is_private(document.path), is_private(new), is_private(old)) == (not others, not others, True)


def test_a_copy_of_a_vanished_file_is_private(document, is_private):
    document.path.unlink()
    document.export(copy := document.path.with_name("b.txt"), ExportKind.TEXT)
    assert is_private(copy)


def test_a_junction_is_not_followed(tmp_path, monkeypatch):
    for name in ("own", "linked"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").write_bytes(b"Words.")
    monkeypatch.setattr(Path, "is_junction", lambda path: path.name == "linked")
    assert [*open_project(tmp_path).documents] == [tmp_path / "own" / "a.txt"]


@pytest.mark.parametrize(
    ("home", "name", "expected"),
    [
        ("C:/thesis", "chapters/one", False),
        ("C:/thesis", "D:/common/one", False),
        ("//office/staff/thesis", "../common/one", False),
        ("//office/staff/thesis", "//OFFICE/staff/one", False),
        ("//office/staff/thesis", "//elsewhere/share/one", True),
        ("C:/thesis", "//elsewhere/share/one", True),
        ("C:/thesis", "//?/UNC/elsewhere/share/one", True),
        (".", "/??/UNC/elsewhere/share/one", True),
    ],
)
def test_an_include_may_not_name_another_computer(home, name, expected):
    assert is_on_another_computer(PureWindowsPath(home, name), PureWindowsPath(home)) == expected
