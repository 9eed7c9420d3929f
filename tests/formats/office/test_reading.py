"""Formatting that decides what is prose, and page breaks."""

import re
from dataclasses import replace

import pytest

from lexassist.formats import Document, restore_document
from lexassist.storage.recovery import Draft, EditReason
from lexassist.text.edits import Edit

RAISED, LOWERED = (f'<w:vertAlign w:val="{side}script"/>' for side in ("super", "sub"))


def word_style(name, kind, content, parent=""):
    based = parent and f'<w:basedOn w:val="{parent}"/>'
    return f'<w:style w:type="{kind}" w:styleId="{name}"><w:name w:val="{name}"/>{based}{content}</w:style>'


def odf_style(name, family, content, attributes=""):
    return f'<style:style style:name="{name}" style:family="{family}" {attributes}>{content}</style:style>'


@pytest.fixture
def hidden(kit):
    styles = word_style("V", "character", "<w:rPr><w:vanish/></w:rPr>") + word_style("V2", "character", "", "V")
    styles += word_style("P", "paragraph", "<w:rPr><w:vanish/></w:rPr>")
    body = kit.paragraph("One ", kit.run("secrett ", '<w:rStyle w:val="V2"/>'), "word")
    body += kit.paragraph("secrett ", kit.run("Shown", '<w:vanish w:val="0"/>'), properties='<w:pStyle w:val="P"/>')
    return kit.docx(body, styles)


@pytest.fixture
def drop_cap(kit):
    frame = '<w:framePr w:dropCap="drop" w:lines="3"/>'
    return Document(kit.docx(kit.paragraph("T", properties=frame) + kit.paragraph("he night fell.")), ".docx")


def test_text_hidden_by_a_style_is_not_read_and_is_kept(kit, hidden):
    document = Document(hidden, ".docx")
    assert document.text == "One word\nShown"
    document.edit([kit.edit(document, "One word", "A term")])
    assert kit.unzipped(document.to_bytes())["word/document.xml"].count(b"secrett") == 2


def test_hidden_odt_text_is_not_read_and_is_kept(kit):
    body = (
        '<text:p>One <text:span text:style-name="V">secrett </text:span>word</text:p>'
        '<text:section text:name="s" text:display="none"><text:p>secrett</text:p></text:section><text:p>End</text:p>'
    )
    document = Document(
        kit.odt(body, styles=odf_style("V", "text", '<style:text-properties text:display="none"/>')), ".odt"
    )
    assert document.text == "One word\nEnd"
    document.edit([kit.edit(document, "word", "term")])
    assert kit.reopened(document).text == "One term\nEnd"
    assert kit.unzipped(document.to_bytes())["content.xml"].count(b"secrett") == 2


def test_a_recovery_copy_that_counts_hidden_text_opens_whole(kit, hidden):
    draft = Draft(None, ".docx", hidden, "One secrett term\nsecrett Shown!", (Edit(12, 16, "term"), Edit(30, 30, "!")))
    document = restore_document(replace(draft, reasons=(EditReason(12, "term", "It is exact."),)))
    assert document.changes()[0].reason == "It is exact."
    assert (document.suffix, kit.reopened(document).text) == (".docx", "One term\nShown!")


@pytest.mark.parametrize(
    ("runs", "reading"),
    [
        ([("We saw ", ""), ("Alnuss ", "<w:noProof/>"), ("there.", "")], "We saw ￼ there."),
        ([("We saw Aln", ""), ("uss", '<w:rStyle w:val="N"/>'), (" there.", "")], "We saw ￼ there."),
        ([("We saw ", ""), ("it", '<w:noProof w:val="0"/><w:lang w:val="de-DE"/>')], "We saw it"),
        ([("By Smith", ""), ("a", RAISED), (" and Lee", ""), ("b,c", RAISED)], "By Smith and Lee"),
        ([("By Smith", ""), ("a", '<w:position w:val="6"/>'), (" alone", "")], "By Smith alone"),
        ([("On the 21", ""), ("st", RAISED), (" day", "")], "On the 21st day"),
        ([("Its V", ""), ("max", LOWERED), (" fell", "")], "Its ￼ fell"),
        ([("It is ", ""), ("all raised here", RAISED)], "It is all raised here"),
    ],
)
def test_what_is_checked(kit, runs, reading):
    styles = word_style("N", "character", "<w:rPr><w:noProof/></w:rPr>")
    assert kit.readings(Document(kit.docx(kit.paragraph(*(kit.run(*each) for each in runs)), styles), ".docx")) == [
        reading
    ]


@pytest.mark.parametrize(
    ("properties", "reading"), [('style:text-position="super 58%"', "By Smith now"), ('fo:language="zxx"', "By ￼ now")]
)
def test_what_is_checked_in_odt(kit, properties, reading):
    body = '<text:p>By Smith<text:span text:style-name="T">a</text:span> now</text:p>'
    styles = odf_style("T", "text", f"<style:text-properties {properties}/>")
    assert kit.readings(Document(kit.odt(body, styles=styles), ".odt")) == [reading]


@pytest.mark.parametrize("tracked", [False, True])
@pytest.mark.parametrize(("old", "new", "letter"), [("The", "One", "O"), ("The", "This", "T"), ("T", "Tt", "T")])
def test_a_drop_cap_is_the_first_letter_of_its_word(kit, drop_cap, old, new, letter, tracked):
    assert kit.readings(drop_cap) == ["The night fell."]
    drop_cap.edit([kit.edit(drop_cap, old, new)])
    xml = kit.unzipped(drop_cap.to_bytes(track_changes=tracked))["word/document.xml"].decode()
    assert re.findall("<w:t [^>]*>([^<]*)", xml.split("</w:p>")[0]) == [letter]
    assert kit.reopened(drop_cap, track_changes=tracked).text == drop_cap.text


def test_a_paragraph_typed_before_a_drop_cap_is_an_ordinary_one(kit, drop_cap):
    drop_cap.edit([Edit(0, 0, "Earlier.\n")])
    assert kit.reopened(drop_cap).text == "Earlier.\nThe night fell."
    assert kit.unzipped(drop_cap.to_bytes())["word/document.xml"].count(b"dropCap") == 1


def with_page_breaks(kit):
    def breaks(side):
        return f'<style:paragraph-properties fo:text-align="center" fo:break-{side}="page"/>'

    body = '<text:p>Start</text:p><text:p text:style-name="P">One two</text:p><text:p>End</text:p>'
    odts = {
        "automatic": {"styles": odf_style("P", "paragraph", breaks("before"))},
        "after": {"styles": odf_style("P", "paragraph", breaks("after"))},
        "master": {"styles": odf_style("P", "paragraph", "", 'style:master-page-name="Standard"')},
        "named": {"common": odf_style("P", "paragraph", breaks("before"))},
    }
    files = {f"{name}.odt": kit.odt(body, **styles) for name, styles in odts.items()}
    for name, properties in [("direct", "<w:pageBreakBefore/>"), ("styled", '<w:pStyle w:val="P"/>')]:
        body = kit.paragraph("Start") + kit.paragraph("One two", properties=properties) + kit.paragraph("End")
        files[f"{name}.docx"] = kit.docx(body, word_style("P", "paragraph", "<w:pPr><w:pageBreakBefore/></w:pPr>"))
    return files


def split(kit, name, data, **options):
    document = Document(data, name[name.index(".") :])
    document.edit([kit.edit(document, " two", "\nmore\ntwo")])
    return document.to_bytes(**options)


def test_enter_after_a_page_break_makes_no_second_one(kit):
    xml = kit.unzipped(split(kit, "a.odt", with_page_breaks(kit)["automatic.odt"]))["content.xml"].decode()
    first, *others = re.findall('<text:p text:style-name="([^"]*)"', xml)
    assert (first, len(others), len(set(others))) == ("P", 2, 1)
    style = re.search(f'style:name="{others[0]}".*?</style:style>', xml)[0]
    assert "center" in style and "break" not in style


def test_libreoffice_makes_two_pages_of_a_split_paragraph_with_a_break(kit, programs):
    files = {name: split(kit, name, data) for name, data in with_page_breaks(kit).items()}
    pages = {name: len(re.findall(rb"/Type\s*/Page\b", pdf)) for name, pdf in programs.converted(files, "pdf").items()}
    assert pages == dict.fromkeys(files, 2)
