"""What the name and the bytes suggest, and overriding it."""

import codecs
import json
from dataclasses import replace

import pytest

from lexassist.cli import run
from lexassist.errors import InputError
from lexassist.formats import UnreadMarkup, open_document, restore_document
from lexassist.storage.recovery import Recovery
from lexassist.text.edits import Edit


@pytest.fixture
def file(tmp_path):
    def file(name, data):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return file


@pytest.mark.parametrize(
    ("name", "data", "named"),
    [
        *[(f"a{suffix}", b"color", "does not read") for suffix in (".py", ".js", ".css", ".R", ".c", ".json", ".yml")],
        ("a.HTML", b"<p style='color: red'>", "HTML"),
        ("a.rst", b".. note::", "reStructuredText"),
        ("a.org", b"#+TITLE: x", "Org"),
        ("a.typ", b"#set page()", "Typst"),
        ("a.mdx", b"import X from 'x'", "MDX"),
        ("a.adoc", b"= Title", "AsciiDoc"),
        ("a.mkiv", b"\\starttext", "ConTeXt"),
        ("a.bib", b"@book{a}", "BibTeX"),
        ("a.html.bak", b"<p>", "HTML"),
        ("page", b"\n<!DOCTYPE html>", "HTML"),
        ("run", b"#!/bin/sh", "script"),
    ],
)
def test_unread_markup_is_refused_by_name_and_opens_as_text(file, name, data, named):
    with pytest.raises(UnreadMarkup, match=f"{named}.*--format text"):
        open_document(file(name, data))
    assert open_document(file(name, data), format="text").text == data.decode()


@pytest.mark.parametrize("name", ["README", "chapter.1", "notes.draft", "Ch. 2 the end", "a.txt~"])
def test_other_names_are_plain_text(kit, file, name):
    assert kit.readings(open_document(file(name, b"A `big` day"))) == ["A `big` day"]


@pytest.mark.parametrize(
    ("name", "format", "head"),
    [("a.txt", "latex", b""), ("a.md", "TeX", b""), ("a.tex~", None, b""), ("a", None, b"% x\n\\documentclass{a}")],
)
def test_a_format_is_found_or_given_and_outlasts_a_save(kit, file, name, format, head):
    document = open_document(file(name, head + b"A \\emph{big} day"), format=format)
    document.save()
    assert kit.readings(document) == kit.readings(restore_document(document.draft())) == ["A big day"]


@pytest.mark.parametrize(
    ("encoding", "data"),
    [
        ("windows-1250", "Łódź big".encode("cp1250")),
        ("mac-roman", "didn’t big".encode("mac-roman")),
        ("utf-16", "didn’t big".encode("utf-16-le")),
        ("UTF16", codecs.BOM_UTF16_BE + "didn’t big".encode("utf-16-be")),
        ("utf-8-sig", "didn’t big".encode("utf-8-sig")),
    ],
)
def test_a_chosen_encoding_is_read_and_written(file, capsys, encoding, data):
    path = file("a.txt", data)
    assert run(["text", str(path), "--encoding", encoding]) == 0
    text = capsys.readouterr().out
    assert text in ("Łódź big", "didn’t big")
    edits = file("e.json", json.dumps([{"start": len(text) - 3, "end": len(text) - 2, "text": "d"}]).encode())
    assert run(["apply", str(path), "--edits", str(edits), "-o", str(path), "--encoding", encoding]) == 0
    assert path.read_bytes() == b"d".join(data.rsplit(b"b", 1))


def test_utf8_with_a_stray_byte_keeps_it(file):
    path = file("a.txt", "didn’t ".encode() + b"caf\xe9 big")
    assert (open_document(path).encoding, open_document(path).text[:8]) == ("windows-1252", "didnâ€™t")
    document = open_document(path, encoding="utf8")
    assert (document.encoding, document.text) == ("utf-8", "didn’t caf\ufffd big")
    document.edit([Edit(12, 15, "Ω")])
    assert document.to_bytes() == "didn’t ".encode() + b"caf\xe9 " + "Ω".encode()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"encoding": "utf-8"}, "Line 2 is not valid utf-8"),
        ({"encoding": "nonsense"}, "not an encoding"),
        ({"encoding": "base64"}, "not an encoding"),
        ({"format": "html"}, "text, markdown, latex, docx, odt"),
        ({"format": "docx"}, "not a zip"),
    ],
)
def test_a_wrong_choice_is_named(file, options, cause):
    with pytest.raises(InputError, match=cause):
        open_document(file("a.txt", b"one\ncaf\xe9"), **options)


@pytest.mark.parametrize("chosen", ["text", None])  # release 0.1.0 opened any suffix as text, and stored no format
def test_recovered_work_opens_whatever_its_suffix(file, chosen):
    document = open_document(file("a.html", "Łódź".encode("cp1250")), format="text", encoding="cp1250")
    document.edit([Edit(0, 0, "In ")])
    recovery = Recovery()
    recovery.write(replace(document.draft(), format=chosen))
    restored = restore_document(recovery.read())
    recovery.discard()
    restored.save()
    assert document.path.read_bytes() == "In Łódź".encode("cp1250")
