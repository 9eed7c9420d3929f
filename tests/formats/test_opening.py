import random
import struct

import pytest

from lexassist.errors import InputError
from lexassist.formats import Document, limits, open_document

COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
MAIN = "word/document.xml"


def refusal(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError) as raised:
        open_document(tmp_path / name)
    assert name in str(raised.value) and "\n" not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.doc", COMPOUND, "old .doc"),
        ("a.docx", COMPOUND + "WordDocument".encode("utf-16-le"), "old .doc"),
        ("a.docx", COMPOUND + "EncryptionInfo".encode("utf-16-le"), "password"),
        ("a.txt", b"%PDF-1.7\n", "PDF"),
        ("a.doc", b"{\\rtf1 text}", "RTF"),
        ("a.md", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        ("a.txt", bytes(range(1, 128)), "binary"),
        ("a.docx", b"", "empty"),
        ("a.odt", b"just words", "not a zip"),
        ("a.docx", b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_what_is_not_read_is_refused_with_its_cause(tmp_path, name, data, cause):
    assert cause in refusal(tmp_path, name, data)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(InputError, match=r"No such file|cannot find the file|File not found"):
        open_document(tmp_path / "none.txt")
    with pytest.raises(InputError, match="folder"):
        open_document(tmp_path)


@pytest.mark.parametrize(
    ("suffix", "member", "content", "cause"),
    [
        (".docx", MAIN, "<a><b></a>", "damaged"),
        (".docx", MAIN, "<workbook/>", "spreadsheet"),
        (".docx", MAIN, '<!DOCTYPE a [<!ENTITY e SYSTEM "secret.txt">]><a>&e;</a>', "DOCTYPE"),
        (".docx", MAIN, "<a>" * 5000 + "</a>" * 5000, "levels of nesting"),
        (".docx", MAIN, "<a>" + "<b/>" * limits.MAX_ELEMENTS + "</a>", "XML elements"),
        (".docx", MAIN, "<a>" + "<p/>" * limits.MAX_PARAGRAPHS + "<p/></a>", "paragraphs"),
        (".odt", "META-INF/manifest.xml", "<m><encryption-data/></m>", "password"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_parts(kit, tmp_path, suffix, member, content, cause):
    data = kit.zipped(kit.unzipped(kit.samples[suffix]) | {member: content})
    assert cause in refusal(tmp_path, f"a{suffix}", data)


@pytest.mark.parametrize(
    ("size", "cause"), [(2**31, "bytes unpacked"), (limits.MAX_XML + 1, "bytes of XML"), (9, "damaged")]
)
def test_a_members_stated_size_is_checked_before_it_is_unpacked(kit, tmp_path, size, cause):
    data = bytearray(kit.samples[".docx"])
    struct.pack_into("<I", data, data.rindex(MAIN.encode()) - 22, size)
    assert cause in refusal(tmp_path, "a.docx", data)


def test_a_run_of_spaces_counts_towards_the_limit(kit, tmp_path):
    assert "characters" in refusal(tmp_path, "a.odt", kit.odt('<text:p><text:s text:c="9000000000"/></text:p>'))


def test_a_text_file_over_the_limit(tmp_path):
    assert "20,000,000 bytes" in refusal(tmp_path, "a.txt", b"a" * (limits.MAX_TEXT + 1))


def test_the_content_and_not_the_name_tells_the_packages_apart(kit):
    assert Document(kit.samples[".odt"], ".docx").suffix == ".odt"


@pytest.mark.parametrize("suffix", [".docx", ".odt"])
def test_a_corrupted_package_is_refused_or_can_be_saved(kit, suffix):
    generator, refused = random.Random(2), 0
    for seed in range(400):
        data = bytearray(kit.samples[suffix])
        for _ in range(2):
            data[generator.choice([generator.randrange(len(data)), -generator.randint(1, 300)])] = generator.randrange(
                256
            )
        try:
            document = Document(bytes(data), suffix)
        except InputError:
            refused += 1
            continue
        kit.edit_at_random(document, seed, 1)
        assert kit.reopened(document).text == document.text
    assert 0 < refused < 400
