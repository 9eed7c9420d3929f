"""One co-authored manuscript in both formats, and ways to read a saved one that do not use our own reader."""

import shutil
import subprocess
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from lexassist.formats import Document
from lexassist.text.spans import Span

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
CREATOR = "{http://purl.org/dc/elements/1.1/}creator"
BY = 'w:author="Ben" w:date="2020-01-01T00:00:00Z"'
INFO = "<dc:creator>Ben</dc:creator><dc:date>2020-01-01T00:00:00</dc:date>"


def manuscript_docx(kit, settings):
    run, paragraph = kit.run, kit.paragraph

    def mark(number):
        return f'<w:r><w:footnoteReference w:id="{number}"/></w:r>'

    def note(number, words):
        return f'<w:footnote w:id="{number}">{paragraph("<w:r><w:footnoteRef/></w:r>", words)}</w:footnote>'

    body = [
        paragraph('<w:bookmarkStart w:id="8" w:name="top"/>', "Methods", '<w:bookmarkEnd w:id="8"/>',
                  properties='<w:pStyle w:val="H"/>'),
        paragraph(
            '<w:commentRangeStart w:id="7"/>', "We put 10", run("6", '<w:vertAlign w:val="superscript"/>'), " cells",
            '<w:commentRangeEnd w:id="7"/><w:r><w:commentReference w:id="7"/></w:r>',
            " in H", run("2", '<w:vertAlign w:val="subscript"/>'), "O with ", run("great", "<w:b/>"), " care", mark(1),
            ", as ", f'<w:hyperlink r:id="link">{run("the guide")}</w:hyperlink>', " says ",
            kit.field_start("ADDIN ZOTERO_ITEM"), "(Cited 1999)", kit.field_part("end"), ".",
            properties='<w:jc w:val="center"/>',
        ),
        paragraph(
            "The ", f'<w:del w:id="3" {BY}><w:r><w:delText xml:space="preserve">old </w:delText></w:r></w:del>',
            f'<w:ins w:id="4" {BY}>{run("very small fresh ")}</w:ins>', "samples froze", mark(2), ".",
        ),
        paragraph("They thawed later."),
        paragraph("Nothing was lost."),
    ]  # fmt: skip
    rules = "".join(
        f'<w:footnote w:type="{kind}" w:id="{number}"><w:p/></w:footnote>'
        for number, kind in [(-1, "separator"), (0, "continuationSeparator")]
    )
    return kit.docx(
        "".join(body),
        footnotes=rules + note(1, "First note.") + note(2, "Second note."),
        comments=f'<w:comment w:id="7" {BY}>{paragraph("How many?")}</w:comment>',
        settings=settings,
    )


def manuscript_odt(kit, tracks):
    def note(number, words):
        return (
            f'<text:note text:note-class="footnote" text:id="n{number}"><text:note-citation>{number}'
            f"</text:note-citation><text:note-body><text:p>{words}</text:p></text:note-body></text:note>"
        )

    def span(style, words):
        return f'<text:span text:style-name="{style}">{words}</text:span>'

    info, cited = f"<office:change-info>{INFO}</office:change-info>", 'text:name="ZOTERO_ITEM 1"'
    body = (
        f'<text:tracked-changes text:track-changes="{str(tracks).lower()}">'
        f'<text:changed-region xml:id="d" text:id="d"><text:deletion>{info}<text:p>old </text:p></text:deletion>'
        f'</text:changed-region><text:changed-region xml:id="i" text:id="i"><text:insertion>{info}</text:insertion>'
        "</text:changed-region></text:tracked-changes>"
        '<text:h text:outline-level="1"><text:bookmark-start text:name="top"/>Methods'
        '<text:bookmark-end text:name="top"/></text:h>'
        f'<text:p text:style-name="C"><office:annotation office:name="a">{INFO}<text:p>How many?</text:p>'
        f'</office:annotation>We put 10{span("Up", 6)} cells<office:annotation-end office:name="a"/> in '
        f"H{span('Down', 2)}O with {span('B', 'great')} care{note(1, 'First note.')}, as "
        '<text:a xlink:type="simple" xlink:href="https://example.org">the guide</text:a> says '
        f"<text:reference-mark-start {cited}/>(Cited 1999)<text:reference-mark-end {cited}/>.</text:p>"
        '<text:p>The <text:change text:change-id="d"/><text:change-start text:change-id="i"/>very small fresh '
        f'<text:change-end text:change-id="i"/>samples froze{note(2, "Second note.")}.</text:p>'
        "<text:p>They thawed later.</text:p><text:p>Nothing was lost.</text:p>"
    )
    styles = "".join(
        f'<style:style style:name="{name}" style:family="text"><style:text-properties style:text-position="{at} 58%"/>'
        "</style:style>"
        for name, at in [("Up", "super"), ("Down", "sub")]
    )
    centred = '<style:paragraph-properties fo:text-align="center"/>'
    return kit.odt(body, styles=f'{styles}<style:style style:name="C" style:family="paragraph">{centred}</style:style>')


def changes(kit, data):
    """The tracked changes as (author, "+" or "-", text), in no special order."""
    members = kit.unzipped(data)
    if "word/document.xml" in members:
        root = ElementTree.fromstring(members["word/document.xml"])
        found = [(each, sign) for name, sign in [("ins", "+"), ("del", "-")] for each in root.iter(W + name)]
        return sorted((each.get(W + "author"), sign, "".join(each.itertext())) for each, sign in found if len(each))
    root = ElementTree.fromstring(members["content.xml"])
    regions = {region.get(TEXT + "id"): region[0] for region in root.iter(TEXT + "changed-region")}
    result, texts, open_keys = [], {}, []

    def walk(element):
        key = element.get(TEXT + "change-id")
        if element.tag == TEXT + "change":
            words = "\n".join("".join(flat(each)) for each in regions[key][1:])
            result.append((regions[key].find(f".//{CREATOR}").text, "-", words))
        elif key:
            (open_keys.append if element.tag == TEXT + "change-start" else open_keys.remove)(key)
        assert len(open_keys) <= 1, "insertions overlap"
        return element.tag not in (TEXT + "tracked-changes", TEXT + "note")

    def flat(element, enter=lambda element: True):
        if enter(element):
            yield " " if element.tag == TEXT + "s" else element.text or ""
            for child in element:
                yield from flat(child, enter)
                yield child.tail or ""

    for piece in flat(root, walk):
        for key in open_keys:
            texts[key] = texts.get(key, "") + piece
    return sorted(result + [(regions[key].find(f".//{CREATOR}").text, "+", words) for key, words in texts.items()])


def markdown(data, choice):
    command = ["pandoc", "-f", "docx", "-t", "markdown", "--wrap=none", f"--track-changes={choice}"]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout.decode()


def converted(folder, files, suffix):
    """What LibreOffice saves when it has opened each of these named files."""
    for name, data in files.items():
        (folder / name).write_bytes(data)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", folder / "out"]
    subprocess.run([*command, *(folder / name for name in files)], capture_output=True, check=True, timeout=300)
    return {name: (folder / "out" / name).with_suffix(f".{suffix}").read_bytes() for name in files}


@pytest.fixture(scope="session")
def office(kit):
    def manuscript(suffix, tracks=False):
        data = manuscript_odt(kit, tracks) if suffix == ".odt" else manuscript_docx(kit, "<w:trackRevisions/>" * tracks)
        document = Document(data, suffix)
        document.author = "Ana"
        return document

    def span(document, first, last=""):
        """From some words to the end of some later ones."""
        start = document.text.index(first)
        return Span(start, document.text.index(last or first, start) + len(last or first))

    return SimpleNamespace(
        manuscript=manuscript,
        span=span,
        changes=lambda data: changes(kit, data),
        remarks=lambda document: [
            (each.kind, each.author, each.text, each.span.of(document.text)) for each in document.remarks()
        ],
    )


@pytest.fixture
def programs(tmp_path):
    if not (shutil.which("pandoc") and shutil.which("soffice")):
        pytest.skip("pandoc or LibreOffice is not installed")
    return SimpleNamespace(markdown=markdown, converted=lambda files, suffix: converted(tmp_path, files, suffix))


@pytest.fixture(params=[".docx", ".odt"])
def suffix(request):
    return request.param
