import codecs
import random

import pytest

from lexassist.formats import CannotEncode, Document, new_document
from lexassist.text.edits import Edit

RAW = "Café “one”\u00a0here\r\nsecond line\nthird line\rlast big word"
ENCODINGS = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (b"", "windows-1252"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
]
SOURCES = {
    ".txt": "A _calm_ sea,\r\nwrapped here.\r\n\r\nAt www.x.org 😀 e\u0301.\rMore\n\nlines\r\rend",
    ".md": "---\r\na: b\r\n---\r\n# Sea\n\n```\ncode\n\nmore\n```\n\n"
    "> a *b*\r> `c` &amp; [d](e)\n\n$$\nx\n$$\n\n- 😀 f\n",
    ".tex": "\\begin{document}\r\n\\section{Sea} a $b$ % c\r\n\n"
    "\\begin{verbatim}\nd\n\n\\end{verbatim}\re~\\cite{f} \\emph{g}",
}


@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
def test_only_the_edited_bytes_change(kit, mark, encoding):
    document = Document(mark + RAW.encode(encoding), ".txt")
    assert document.text == "Café “one”\u00a0here\nsecond line\nthird line\nlast big word"
    assert document.to_bytes() == mark + RAW.encode(encoding)
    document.edit([kit.edit(document, "big", "naïve"), kit.edit(document, "here", "two\nlines")])
    assert document.to_bytes() == mark + RAW.replace("big", "naïve").replace("here", "two\r\nlines").encode(encoding)


@pytest.mark.parametrize(("mark", "encoding"), [pair for pair in ENCODINGS if pair[0]])
def test_an_empty_file_keeps_its_byte_order_mark(mark, encoding):
    document = Document(mark, ".txt")
    document.edit([Edit(0, 0, "é")])
    assert document.to_bytes() == mark + "é".encode(encoding)


def test_a_character_beyond_the_encoding_needs_utf8():
    document = Document("café\r\n".encode("windows-1252"), ".txt")
    document.edit([Edit(0, 0, "Ω ")])
    with pytest.raises(CannotEncode, match=r"Ω.*UTF-8"):
        document.to_bytes()
    assert document.to_bytes(utf8=True) == "Ω café\r\n".encode()


def test_pasting_the_whole_text_over_itself_keeps_mixed_line_ends():
    document = Document(RAW.encode(), ".txt")
    document.edit([Edit(0, len(document.text), document.text.replace("Café", "Inn").replace("big", "long"))])
    assert document.to_bytes() == RAW.replace("Café", "Inn").replace("big", "long").encode()


@pytest.mark.parametrize("suffix", SOURCES)
def test_random_edits_are_saved_read_afresh_and_undone(kit, suffix):
    data = SOURCES[suffix].encode()
    for seed in range(150):
        document = Document(data, suffix)
        document.prose()
        undo = kit.edit_at_random(document, seed)
        fresh = kit.reopened(document)
        assert (fresh.text, fresh.prose(), fresh.styles()) == (document.text, document.prose(), document.styles())
        for edit in undo:
            document.edit([edit])
        assert (document.to_bytes(), document.changes()) == (data, [])


@pytest.mark.parametrize("suffix", SOURCES)
def test_blocks_are_well_formed_whatever_the_source(suffix):
    generator = random.Random(1)
    pieces = [*"\\{}[]()$%&*_`~<>#|!@^-:\n\n  é😀", "word", "\n\n", "```", "\\emph{", "\\cite{a}", "&amp;", "www.x.org"]
    pieces += [
        "\\footnote{",
        "\\begin{align}",
        '\\"o',
        "[@a]",
        "<br>",
        "<kbd>",
        "</kbd>",
        "[^1]",
        "\t",
        "    ",
        "$$",
        "{%",
    ]
    for _ in range(1500):
        prose = new_document("".join(generator.choices(pieces, k=25)), suffix).prose()
        position = 0
        for start, block in prose.blocks:
            assert position <= start and start + len(block.source) <= len(prose.text), prose.text
            position, inner = start + len(block.source), 0
            for span in sorted(block.markup + block.objects):
                assert inner <= span.start < span.end <= len(block.source), prose.text
                inner = span.end
