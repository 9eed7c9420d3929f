import json
import subprocess
import sys

import pytest

from lexassist.errors import InputError
from lexassist.formats import ChangedOnDisk, new_document, open_document, restore_document
from lexassist.storage.recovery import Recovery
from lexassist.text.edits import Edit

WINDOW = """
import sys
from lexassist.formats import open_document
from lexassist.storage.recovery import Recovery
from lexassist.text.edits import Edit
document, recovery = open_document(sys.argv[1]), Recovery()
document.edit([document.replace(Edit(0, 7, "Port"), "shorter")])
recovery.write(document.draft())
print(flush=True)
input()
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXASSIST_HOME", str(tmp_path / "home"))


def left_behind(document):
    recovery = Recovery()
    recovery.write(document.draft())
    recovery.release()
    return recovery.folder


@pytest.mark.parametrize("suffix", [".docx", ".odt", ".md"])
def test_work_is_offered_after_a_kill_and_not_before(kit, tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    path.write_bytes(kit.samples.get(suffix, "Harbour café\r\n".encode("utf-16")))
    expected = open_document(path)
    expected.edit([Edit(0, 7, "Port")])
    with subprocess.Popen(
        [sys.executable, "-c", WINDOW, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as window:
        assert window.stdout.readline()
        assert Recovery.abandoned() == []
        window.kill()
    path.write_bytes(b"changed since")
    [recovery] = Recovery.abandoned()
    assert Recovery.abandoned() == []
    document = restore_document(recovery.read())
    assert (document.path, document.modified, document.to_bytes()) == (path, True, expected.to_bytes())
    assert document.changes()[0].reason == "shorter"
    with pytest.raises(ChangedOnDisk):
        document.save()
    recovery.discard()
    assert not recovery.folder.exists()


def test_each_window_keeps_its_own_work_in_private(is_private):
    folders = [left_behind(new_document(text)) for text in ("one", "two")]
    assert {restore_document(found.read()).text for found in Recovery.abandoned()} == {"one", "two"}
    assert all(map(is_private, [folders[0], *folders[0].iterdir()]))


def test_a_recovery_can_be_written_again_after_it_is_discarded():
    recovery, draft = Recovery(), new_document("one").draft()
    recovery.write(draft)
    recovery.discard()
    recovery.write(draft)
    assert recovery.read() == draft


def test_the_text_survives_the_loss_of_the_original():
    document = new_document("one")
    document.edit([Edit(3, 3, " two")])
    next(left_behind(document).glob("*.original")).write_bytes(b"\0")
    assert restore_document(Recovery.abandoned()[0].read()).text == "one two"


@pytest.mark.parametrize(
    ("content", "cause"), [(json.dumps({"version": 99}), "newer"), ("[1", "damaged"), ("[]", "damaged")]
)
def test_an_unreadable_copy_is_refused_and_left_alone(content, cause):
    file = left_behind(new_document("one")) / "draft.json"
    file.write_text(content)
    with pytest.raises(InputError, match=cause):
        Recovery.abandoned()[0].read()
    assert file.read_text() == content
