"""A save keeps who may read the file, and a copy has no more readers than its source."""

import json
import os
import stat
import struct
import sys

import pytest

from lexassist.cli import run
from lexassist.formats import open_document
from lexassist.text.edits import Edit

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="POSIX modes and Linux's access lists")
ACL, DEFAULT_ACL = "system.posix_acl_access", "system.posix_acl_default"
NO_ID = 0xFFFFFFFF
# The owner and user 4321 may read and write, and the group and others nothing. The layout is the kernel's.
SHARED = struct.pack("<I" + "HHI" * 5, 2, 1, 6, NO_ID, 2, 6, 4321, 4, 0, NO_ID, 16, 6, NO_ID, 32, 0, NO_ID)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def attributes(path):
    return {name: os.getxattr(path, name) for name in os.listxattr(path)}


def set_attribute(path, name, value):
    try:
        os.setxattr(path, name, value)
    except OSError:
        pytest.skip("this drive has no access lists or extended attributes")


@pytest.fixture
def source(tmp_path):
    umask = os.umask(0o022)
    (tmp_path / "a.md").write_text("A big day")
    (tmp_path / "a.md").chmod(0o600)
    yield tmp_path / "a.md"
    os.umask(umask)


def edited(path):
    document = open_document(path)
    document.edit([Edit(2, 5, "long")])
    return document


def test_a_save_keeps_the_access_list_and_attributes(source):
    set_attribute(source, ACL, SHARED)
    set_attribute(source, "user.xdg.tags", b"thesis")
    before = mode(source), attributes(source)
    edited(source).save()
    assert (source.read_text(), mode(source), attributes(source)) == ("A long day", *before)


def test_the_folders_access_list_is_not_gained(source):
    source.chmod(0o640)
    set_attribute(source.parent, DEFAULT_ACL, SHARED)
    document = edited(source)
    document.save()
    document.export(source.with_name("copy.md"))
    assert ACL not in attributes(source) and ACL not in attributes(source.with_name("copy.md"))


@pytest.mark.parametrize(("own", "expected"), [(0o600, 0o600), (0o640, 0o640), (0o400, 0o600), (0o666, 0o644)])
@pytest.mark.parametrize("exists", [False, True])
def test_outputs_and_reports_are_no_wider_than_the_source(source, own, expected, exists):
    source.chmod(own)
    listing, output, report = (source.with_name(name) for name in ("edits.json", "out.md", "report.html"))
    listing.write_text(json.dumps([{"start": 2, "end": 5, "text": "long"}]))
    for path in (output, report) if exists else ():
        path.write_text("old")
    assert run(["apply", str(source), "--edits", str(listing), "-o", str(output), "--report", str(report)]) == 0
    assert (mode(output), mode(report)) == (expected, expected)


def test_a_copy_of_a_shared_file_is_not_opened_to_its_group(source):
    set_attribute(source, ACL, SHARED)
    edited(source).save(source.with_name("b.md"))
    assert attributes(source.with_name("b.md"))[ACL] == SHARED.replace(b"\x10\0\6", b"\x10\0\4")
