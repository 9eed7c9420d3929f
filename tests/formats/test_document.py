import errno
import os
import stat
import subprocess
import sys

import pytest

from lexassist.errors import InputError
from lexassist.formats import ChangedOnDisk, Document, ExportKind, new_document, open_document
from lexassist.text.edits import Edit

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="modes, groups and symbolic links")
TEXT = "It rained. It was a big\nmistake, <b> & all. We left."


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    return tmp_path / "a.txt"


@pytest.fixture
def document(path):
    document = open_document(path)
    document.edit([Edit(0, 2, "Then it")])
    return document


@posix_only
def test_a_save_keeps_permissions_and_links(path):
    path.chmod(0o640)
    link = path.with_name("link.txt")
    link.symlink_to(path)
    document = open_document(link)
    document.edit([Edit(0, 2, "So it")])
    document.save()
    assert (link.is_symlink(), stat.S_IMODE(path.stat().st_mode), document.modified) == (True, 0o640, False)
    assert path.read_text().startswith("So it rained")


def test_two_windows_on_one_file(path, document):
    other = open_document(path)
    other.edit([Edit(0, 2, "Later it")])
    other.save()
    assert document.changed_on_disk() and not other.changed_on_disk()
    with pytest.raises(ChangedOnDisk):
        document.save()
    assert path.read_text() == other.text
    document.save(overwrite=True)
    assert path.read_text() == document.text


def test_a_read_only_file_is_not_replaced(path, document):
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        document.save()
    assert path.read_text() == TEXT


@pytest.mark.parametrize(
    ("call", "number"), [("fsync", errno.ENOSPC), ("open", errno.EACCES)], ids=["full", "read-only"]
)
def test_a_full_disk_or_a_read_only_folder_leaves_the_old_file(path, document, monkeypatch, call, number):
    def fail(*arguments):
        raise OSError(number, os.strerror(number))

    with monkeypatch.context() as patch, pytest.raises(InputError, match=os.strerror(number)):
        patch.setattr(os, call, fail)
        document.save()
    assert (path.read_text(), list(path.parent.iterdir()), document.modified) == (TEXT, [path], True)


def test_a_kill_during_a_save_leaves_the_old_file(path):
    script = (
        "import os, sys; from lexassist.formats import open_document; from lexassist.text.edits import Edit;"
        "document = open_document(sys.argv[1]); document.edit([Edit(0, 2, 'x')]);"
        "os.fsync = lambda descriptor: os._exit(9); document.save()"
    )
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 9
    assert path.read_text() == TEXT


def test_saving_under_another_suffix_changes_the_syntax_but_never_the_container(kit, tmp_path):
    document = new_document("Run `ls` now")
    document.save(tmp_path / "a.md")
    assert kit.readings(document) == ["Run ￼ now"]
    for name in ("a.docx", "a.pdf"):
        with pytest.raises(InputError, match="does not convert"):
            document.save(tmp_path / name)


def test_an_export_never_replaces_the_open_file(path, document):
    with pytest.raises(InputError, match="open document"):
        document.export(path, ExportKind.REPORT)


def test_plain_text_export_has_no_placeholders(kit, tmp_path):
    Document(kit.samples[".docx"], ".docx").export(tmp_path / "a.txt", ExportKind.TEXT)
    assert "crew slept.\n" in (tmp_path / "a.txt").read_text()


def test_changes_are_whole_words_with_their_sentences_and_reasons(kit, path):
    document = open_document(path)
    document.edit([document.replace(kit.edit(document, "a big", "an enormous"), "Fits <i>better</i>")])
    document.edit([kit.edit(document, "ed.", "s.")])
    document.save()
    assert [(change.before, change.after, change.sentence, change.reason) for change in document.changes()] == [
        ("rained", "rains", "It rains.", ""),
        ("a big", "an enormous", "It was an enormous\nmistake, <b> & all.", "Fits <i>better</i>"),
    ]
    document.export(path.with_suffix(".html"), ExportKind.REPORT)
    report = path.with_suffix(".html").read_text()
    assert "&lt;b&gt; &amp; all" in report and "&lt;i&gt;" in report and "<b>" not in report


def test_random_changes_turn_the_new_text_back_into_the_old(kit):
    for seed in range(300):
        document = new_document(TEXT)
        kit.edit_at_random(document, seed, 4)
        changes = document.changes()
        assert all(change.sentence.startswith(change.after, change.offset) for change in changes), seed
        document.edit([Edit(*change.span, change.before) for change in changes])
        assert document.text == TEXT, seed


@pytest.mark.parametrize(
    "edits", [[Edit(0, 999, "")], [Edit(3, 2, "")], [Edit(0, 4, ""), Edit(3, 5, "")], [Edit(0, 0, "\ud800")]]
)
def test_bad_edits_change_nothing(edits):
    document = new_document(TEXT)
    with pytest.raises(InputError):
        document.edit(edits)
    assert document.text == TEXT


def test_a_name_that_the_system_rejects_gets_a_message(path, document):
    for write in (document.save, document.export):
        with pytest.raises(InputError, match="Cannot write"):
            write(path.with_name("x" * 300 + ".txt"))


@posix_only
def test_a_save_keeps_the_group(path, document):
    groups = {1} if os.geteuid() == 0 else set(os.getgroups()) - {path.stat().st_gid}
    if not groups:
        pytest.skip("this user is in one group only")
    os.chown(path, -1, min(groups))
    document.save()
    assert path.stat().st_gid == min(groups)
