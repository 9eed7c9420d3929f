import re
from xml.etree import ElementTree

import pytest

from lexassist.errors import InputError
from lexassist.formats import Document
from lexassist.text.edits import Edit

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MAIN = "word/document.xml"


@pytest.fixture
def document(kit):
    return Document(kit.samples[".docx"], ".docx")


def main_part(kit, document, **options):
    return kit.unzipped(document.to_bytes(**options))[MAIN].decode()


def test_the_text_is_a_line_a_paragraph_with_the_body_first(document):
    assert document.text.split("\n") == [
        *("Harbour notes", "A large boat\tcame.", "The very small crew￼ slept.", "", "Read the tide table"),
        *("It holds ￼ today.", "Linked words follow.", "Set ￼ with init", "A form entry", "Left cell", "Right cell"),
        *("Beside￼ a box", "Contents ￼", "￼ end.", "Section ends.", "Last line\u2028here."),
        *("Boxed words", "A note.", "Running head"),
    ]


def test_notes_and_citations_are_skipped_and_maths_and_code_are_nouns(kit, document):
    assert {"The very small crew slept.", "It holds today.", "Set ￼ with ￼", "A note."} <= {*kit.readings(document)}
    document.edit([Edit(at := document.text.index("￼ slept") + 1, at, " soundly")])
    assert "The very small crew soundly slept." in kit.readings(document)


def test_a_word_split_across_runs_takes_the_first_format(kit, document):
    assert [kit.styled(document, kind) for kind in ("heading", "bold", "italic")] == [
        ["Harbour notes"],
        ["lar"],
        [" a box"],
    ]
    document.edit([document.replace(kit.edit(document, "A large", "An enormous"))])
    assert kit.styled(document, "bold") == kit.styled(kit.reopened(document), "bold") == ["enormous"]


def test_only_the_edited_paragraph_changes(kit, document):
    before = kit.unzipped(document.to_bytes())
    document.edit([kit.edit(document, "Left", "Port")])
    assert list(kit.unzipped(document.to_bytes()).items()) == [
        (name, data.replace(b"Left", b"Port")) for name, data in before.items()
    ]


def test_both_copies_of_a_text_box_follow_an_edit_beside_one_in_their_paragraph(kit, document):
    document.edit([kit.edit(document, "Boxed", "Framed"), kit.edit(document, "Beside", "Near")])
    assert re.findall("Boxed|Framed|Near", main_part(kit, document)) == ["Near", "Framed", "Framed"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("crew￼", "crew"),
        ("crew", "crew￼"),
        ("cell\nRight", ""),
        ("ends.\n", ""),
        ("\nBoxed", ""),
        ("Contents ￼", "Contents ￼x"),
        ("crew", "\x07"),
    ],
)
def test_placeholders_and_structure_are_protected(kit, document, old, new):
    edit = kit.edit(document, old, new)
    with pytest.raises(InputError):
        document.edit([Edit(0, 1, "x"), edit])
    assert not document.modified


@pytest.mark.parametrize("words", ["hands dozed", "hands￼ dozed"])
def test_a_replacement_keeps_a_notes_mark(kit, document, words):
    document.edit([document.replace(kit.edit(document, "crew￼ slept", words))])
    assert "hands￼ dozed" in kit.reopened(document).text


@pytest.mark.parametrize(("old", "heading"), [("notes\nA ", ["Harbour large boat\tcame."]), ("Harbour notes\n", [])])
def test_a_joined_paragraph_is_formatted_like_the_first_that_keeps_text(kit, document, old, heading):
    document.edit([kit.edit(document, old, "")])
    assert kit.styled(kit.reopened(document), "heading") == heading


def test_typing_at_the_edge_of_a_link_does_not_extend_it(kit, document):
    end, start = document.text.index("table") + 5, document.text.index("Linked")
    document.edit([Edit(end, end, " now"), Edit(start, start, "So ")])
    xml = main_part(kit, document)
    assert xml.index(" now") > xml.index("</w:hyperlink>")
    assert xml.index("So ") < xml.index("HYPERLINK")


def test_a_tracked_change_inside_a_coauthors_insertion(kit, document):
    document.edit([kit.edit(document, "very", "rather")])
    root = ElementTree.fromstring(main_part(kit, document, track_changes=True))
    insertions = [(found.get(W + "author"), "".join(found.itertext())) for found in root.iter(W + "ins")]
    assert insertions == [("Co-author", "very"), ("LexAssist", "rather"), ("Co-author", " small ")]
    assert root.find(f".//{W}ins/{W}del/{W}r/{W}delText").text == "very"


def test_deleted_paragraph_marks_rows_and_hidden_text_are_not_read(kit):
    deleted = '<w:del w:id="1" w:author="A"/>'
    body = kit.paragraph("One ", kit.run("secret", "<w:vanish/>"), properties=f"<w:rPr>{deleted}</w:rPr>")
    body += kit.paragraph("line") + f"<w:tbl><w:tr><w:trPr>{deleted}</w:trPr><w:tc><w:p/></w:tc></w:tr></w:tbl>"
    document = Document(kit.docx(body), ".docx")
    assert document.text == "One line"
    document.edit([Edit(2, 6, "ly\nfi")])
    assert kit.reopened(document).text == "Only\nfine"
    assert "secret" in main_part(kit, document)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_any_prefix_and_encoding_of_the_xml(kit, encoding):
    members = kit.unzipped(kit.docx(kit.paragraph("a <![CDATA[<b>]]><!-- c --> word")))
    members[MAIN] = members[MAIN].decode().replace("w:", "x:").replace("xmlns:w", "xmlns:x").encode(encoding)
    document = Document(kit.zipped(members), ".docx")
    document.edit([kit.edit(document, "word", "té\nrm")])
    assert kit.reopened(document).text == kit.reopened(document, track_changes=True).text == "a <b> té\nrm"


def assert_follows_the_schema(xml):
    """The rules of wml.xsd, and of unique identifiers, that a writer of revisions can break."""
    root = ElementTree.fromstring(xml)
    ids = [found.get(W + "id") for name in ("ins", "del") for found in root.iter(W + name)]
    ids += [found.get(W + "val") for found in root.iter(W + "id")]
    assert len(ids) == len(set(ids)) and all(map(str.isdecimal, ids))
    assert not root.findall(f".//{W}ins/{W}ins") + root.findall(f".//{W}del//{W}t") + root.findall(f".//{W}p/{W}t")
    assert len(root.findall(f".//{W}delText")) == len(root.findall(f".//{W}del//{W}delText"))
    for element in root.iter():
        names = [child.tag.removeprefix(W) for child in element]
        assert not {"pPr", "sdtPr"} & {*names[1:]}
        if element.tag == W + "pPr":
            assert names == sorted(names, key=["pStyle", "jc", "rPr", "sectPr"].index)
        if element.tag == W + "r":
            assert "rPr" not in names[1:]


def test_random_tracked_edits_accept_to_the_new_text_and_reject_to_the_old(kit, document):
    for seed in range(120):
        edited = Document(kit.samples[".docx"], ".docx")
        kit.edit_at_random(edited, seed)
        tracked = edited.to_bytes(track_changes=True)
        rejected = Document(kit.settled(tracked, accept=False), ".docx")
        assert (rejected.text, rejected.styles()) == (document.text, document.styles()), seed
        assert Document(kit.settled(tracked, accept=True), ".docx").text == edited.text, seed
        assert Document(tracked, ".docx").text == edited.text, seed
        for data in (tracked, edited.to_bytes()):
            assert_follows_the_schema(kit.unzipped(data)[MAIN])
