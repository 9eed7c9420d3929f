import io
import zipfile

import pytest

from lexassist.errors import InputError
from lexassist.formats import Document


@pytest.fixture
def document(kit):
    return Document(kit.samples[".odt"], ".odt")


def test_the_text_is_a_line_a_paragraph_with_the_body_first(kit, document):
    assert document.text.split("\n") == [
        *("Harbour notes", "A large   boat\tcame.", "The crew￼ slept.", "", "Read the tide table", "It holds ￼ today."),
        *(
            "One item",
            "Another item",
            "Only cell",
            "Beside￼ a box\u2028here.",
            "A note.",
            "Boxed words",
            "Running head ￼",
        ),
    ]
    assert {"The crew slept.", "It holds today."} <= {*kit.readings(document)}
    assert [kit.styled(document, kind) for kind in ("heading", "bold")] == [["Harbour notes"], ["lar"]]


def test_only_the_edited_paragraph_changes_and_the_mimetype_stays_first(kit, document):
    before = kit.unzipped(document.to_bytes())
    document.edit([kit.edit(document, "A note", "A footnote")])
    data = document.to_bytes()
    assert kit.unzipped(data) == {name: xml.replace(b"A note", b"A footnote") for name, xml in before.items()}
    first = zipfile.ZipFile(io.BytesIO(data)).infolist()[0]
    assert (first.filename, first.compress_type, first.extra) == ("mimetype", zipfile.ZIP_STORED, b"")


def test_spaces_that_would_collapse_are_written_as_elements(kit, document):
    document.edit([kit.edit(document, "Only cell", " a   b c\t ")])
    expected = '<text:p><text:s/>a <text:s text:c="2"/>b c<text:tab/><text:s/></text:p>'
    assert expected in kit.unzipped(document.to_bytes())["content.xml"].decode()


def test_a_split_paragraph_does_not_repeat_its_identifier(kit, document):
    document.edit([kit.edit(document, " notes", "\nnotes")])
    assert kit.unzipped(document.to_bytes())["content.xml"].count(b'xml:id="first"') == 1


def test_list_items_are_not_joined(kit, document):
    with pytest.raises(InputError):
        document.edit([kit.edit(document, "\nAnother", "")])
