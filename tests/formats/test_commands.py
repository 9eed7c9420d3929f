"""`lexassist text` and `lexassist apply`."""

import json

import pytest

from lexassist.cli import run
from lexassist.formats import open_document


@pytest.fixture
def apply(tmp_path):
    def apply(name, data, edits, *options):
        source, listing, output = tmp_path / name, tmp_path / "edits.json", tmp_path / f"out-{name}"
        source.write_bytes(data)
        listing.write_text(edits if isinstance(edits, str) else json.dumps(edits))
        status = run(["apply", str(source), "--edits", str(listing), "-o", str(output), *options])
        assert source.read_bytes() == data and status == (0 if output.exists() else 2)
        return output if output.exists() else None

    return apply


def test_text_prints_exactly_what_offsets_count_in(tmp_path, capsys):
    (tmp_path / "a.txt").write_bytes("😀 one\r\ntwo".encode("utf-16"))
    assert run(["text", str(tmp_path / "a.txt")]) == 0
    assert capsys.readouterr().out == "😀 one\ntwo"


@pytest.mark.parametrize(
    ("name", "source", "old", "new", "expected"),
    [
        ("a.txt", "😀 e\u0301 big", "big", "a*b", "😀 e\u0301 a*b"),
        ("a.tex", "a big $x$", "big", "R&D", "a R\\&D $x$"),
        ("a.tex", "a big $x$", "big", "R\\&D", "a R\\&D $x$"),
        ("a.tex", "a big $x$", "x", "y_1", "a big $y_1$"),
        ("a.tex", "a big $x$", "a big", "one\r\n\r\n5%", "one\n\n5\\% $x$"),
        ("a.md", "so a **big** day", "big", "a*b", "so a **a\\*b** day"),
        ("a.md", "so a **big** day", "a **big", "an odd", "so an **odd** day"),
        ("a.md", "so a **big** day", "a **big", "an **odd", "so an **odd** day"),
        ("a.md", "so a **big** day", "**big** ", "", "so a day"),
        ("a.md", "so a **big** day", "**big**", "fine", "so a **fine** day"),
        ("a.md", "**Big** day", "**Big**", "Fine", "Fine day"),
        ("a.md", "a **big** day", "g** d", "t d", "a **bit** day"),
    ],
)
def test_words_are_escaped_in_prose_and_literal_in_source(apply, name, source, old, new, expected):
    start = source.index(old)
    assert (
        apply(name, source.encode(), [{"start": start, "end": start + len(old), "text": new}]).read_text("utf-8")
        == expected
    )


def test_literal(apply):
    assert apply("a.md", b"big", [{"start": 0, "end": 3, "text": "*big*"}], "--literal").read_text() == "*big*"


def test_utf8_is_offered_and_taken(apply, capsys):
    edits = [{"start": 0, "end": 0, "text": "Ω "}]
    assert apply("a.txt", b"caf\xe9", edits) is None
    assert "--utf8" in capsys.readouterr().err
    assert apply("a.txt", b"caf\xe9", edits, "--utf8").read_bytes() == "Ω café".encode()


@pytest.mark.parametrize(("options", "author"), [([], "LexAssist"), (["--author", "Ana Ruiz"], "Ana Ruiz")])
def test_changes_are_tracked_and_signed_where_the_document_or_the_option_asks(kit, apply, options, author):
    edits = [{"start": 0, "end": 3, "text": "A"}]
    outputs = [
        apply("a.docx", kit.docx(kit.paragraph("One word"), settings="<w:trackRevisions/>"), edits, *options),
        apply("b.odt", kit.odt("<text:tracked-changes/><text:p>One word</text:p>"), edits, *options),
        apply("c.odt", kit.odt("<text:p>One word</text:p>"), edits, "--track-changes", *options),
    ]
    for output in outputs:
        assert [(each.author, each.text) for each in open_document(output).remarks()] == [
            (author, "One"),
            (author, "A"),
        ]


def test_a_protected_document_is_refused_with_the_cause(kit, apply, capsys):
    data = kit.docx(kit.paragraph("One"), settings='<w:documentProtection w:edit="readOnly" w:enforcement="1"/>')
    assert apply("a.docx", data, [{"start": 0, "end": 3, "text": "A"}]) is None
    assert "read-only" in capsys.readouterr().err


def test_tracked_changes_with_a_report(kit, apply, tmp_path):
    edits = [{"start": 0, "end": 7, "text": "Port", "reason": "It is shorter."}]
    output = apply("a.docx", kit.samples[".docx"], edits, "--track-changes", "--report", str(tmp_path / "r.html"))
    assert open_document(output).text.startswith("Port notes")
    assert b">Harbour</w:delText>" in kit.unzipped(output.read_bytes())["word/document.xml"]
    assert "It is shorter." in (tmp_path / "r.html").read_text()


@pytest.mark.parametrize(
    "edits",
    [
        "[",
        {},
        [{"start": 0, "end": True, "text": ""}],
        [{"start": 0, "end": 99, "text": ""}],
        [{"start": 0, "end": 2, "text": ""}, {"start": 1, "end": 3, "text": ""}],
    ],
)
def test_bad_edits_give_one_line_and_no_file(apply, capsys, edits):
    assert apply("a.txt", b"words", edits) is None
    assert capsys.readouterr().err.count("\n") == 1
