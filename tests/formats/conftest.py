"""Small packages written by hand, and a second, independent reading of them."""

import io
import random
import zipfile
from contextlib import suppress
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from lexassist.errors import InputError
from lexassist.formats import Document
from lexassist.text.edits import Edit, apply_edits
from lexassist.text.paragraphs import read_block

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
W = f"{{{WORD}}}"
WORD_NAMESPACES = (
    f'xmlns:w="{WORD}" xmlns:r="{RELATIONS}" xmlns:v="urn:schemas-microsoft-com:vml"'
    ' xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
    ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
ODF_NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in [(name, name) for name in ("office", "text", "style", "table", "config")]
    + [("draw", "drawing"), ("fo", "xsl-fo-compatible"), ("svg", "svg-compatible")]
) + (' xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:dc="http://purl.org/dc/elements/1.1/" office:version="1.2"')
BY = 'w:author="Co-author" w:date="2020-01-01T00:00:00Z"'
TYPED = ["", "", "x", "new words", " ", "  ", "\n", "one\ntwo", "\n\n", "<b>&", "é😀", "\t", "\u00a0"]


def zipped(members):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return output.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def run(text, properties=""):
    return f'<w:r>{properties and f"<w:rPr>{properties}</w:rPr>"}<w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content, properties=""):
    runs = "".join(item if item.startswith("<") else run(item) for item in content)
    return f"<w:p>{properties and f'<w:pPr>{properties}</w:pPr>'}{runs}</w:p>"


def field_part(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field_start(instruction):
    return f"{field_part('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>{field_part('separate')}"


def docx(body, styles="", **parts):
    """`parts` are the contents of footnotes, header, comments and settings."""
    parts["styles"] = styles + (
        '<w:style w:type="paragraph" w:styleId="H"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:type="character" w:styleId="E"><w:name w:val="Emphasis"/><w:rPr><w:i/></w:rPr></w:style>'
        '<w:style w:type="character" w:styleId="C"><w:name w:val="Verbatim Char"/></w:style>'
    )
    listing = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>'
    related = "".join(f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{kind}.xml"/>' for kind in parts)
    link = f'<Relationship Id="link" Type="{RELATIONS}/hyperlink" Target="https://example.org" TargetMode="External"/>'
    media = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    types = "".join(f'<Override PartName="/word/{kind}.xml" ContentType="{media}.{kind}+xml"/>' for kind in parts)
    header = '<w:headerReference w:type="default" r:id="header"/>' * ("header" in parts)
    members = {
        "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Override PartName="/word/document.xml" ContentType="{media}.document.main+xml"/>{types}</Types>',
        "_rels/.rels": listing.format(
            f'<Relationship Id="main" Type="{RELATIONS}/officeDocument" Target="word/document.xml"/>'
        ),
        "word/_rels/document.xml.rels": listing.format(related + link),
        "word/document.xml": f"<?xml version='1.0'?>\r\n<w:document {WORD_NAMESPACES}><w:body>{body}"
        f"<w:sectPr>{header}</w:sectPr></w:body></w:document>",
    }
    for kind, content in parts.items():
        root = "w:hdr" if kind == "header" else f"w:{kind}"
        members[f"word/{kind}.xml"] = f"<{root} {WORD_NAMESPACES}>{content}</{root}>"
    return zipped(members)


def odt(body, header="", styles="", common="", settings=""):
    """`styles` are automatic ones, and `common` named ones."""
    styles += (
        '<style:style style:name="B" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>'
    )
    files = {"/": "application/vnd.oasis.opendocument.text"}
    files |= dict.fromkeys(["content.xml", "styles.xml", "settings.xml"], "text/xml")
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{name}" manifest:media-type="{kind}"/>'
        for name, kind in files.items()
    )
    return zipped(
        {
            "mimetype": files["/"],
            "META-INF/manifest.xml": '<manifest:manifest manifest:version="1.2" xmlns:manifest='
            f'"urn:oasis:names:tc:opendocument:xmlns:manifest:1.0">{entries}</manifest:manifest>',
            "content.xml": f"<office:document-content {ODF_NAMESPACES}><office:automatic-styles>{styles}"
            f"</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
            "</office:document-content>",
            "settings.xml": f"<office:document-settings {ODF_NAMESPACES}><office:settings><config:config-item-set"
            f' config:name="ooo:configuration-settings">{settings}</config:config-item-set></office:settings>'
            "</office:document-settings>",
            "styles.xml": f"<office:document-styles {ODF_NAMESPACES}><office:styles>{common}</office:styles>"
            "<office:automatic-styles><style:page-layout"
            ' style:name="L"/></office:automatic-styles><office:master-styles><style:master-page style:name="Standard"'
            f' style:page-layout-name="L"><style:header>{header}</style:header></style:master-page>'
            "</office:master-styles></office:document-styles>",
        }
    )


def rich_docx():
    boxed = paragraph("Boxed words")
    box = f"<w:pict><v:shape><v:textbox><w:txbxContent>{boxed}</w:txbxContent></v:textbox></v:shape></w:pict>"
    removed = "<w:r><w:delText>withdrawn </w:delText></w:r>"
    body = [
        paragraph("Harbour notes", properties='<w:pStyle w:val="H"/>'),
        paragraph(
            "A ", run("lar", "<w:b/>"), '<w:proofErr w:type="spellStart"/>', "ge boat", "<w:r><w:tab/></w:r>", "came."
        ),
        '<w:bookmarkStart w:id="1" w:name="mark"/>',
        paragraph(
            '<w:commentRangeStart w:id="2"/>',
            "The ",
            f'<w:del w:id="3" {BY}>{removed}</w:del><w:ins w:id="4" {BY}>{run("very small ")}</w:ins>',
            '<w:commentRangeEnd w:id="2"/><w:r><w:commentReference w:id="2"/></w:r><w:bookmarkEnd w:id="1"/>',
            "crew",
            '<w:r><w:footnoteReference w:id="5"/></w:r>',
            " slept.",
        ),
        "<w:p/>",
        paragraph("Read ", f'<w:hyperlink r:id="link">{run("the tide table")}</w:hyperlink>'),
        paragraph("It holds ", field_start("ADDIN ZOTERO_ITEM"), "(Cited 1999)", field_part("end"), " today."),
        paragraph(field_start('HYPERLINK "https://example.org"'), "Linked words", field_part("end"), " follow."),
        paragraph("Set ", "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>", " with ", run("init", '<w:rStyle w:val="C"/>')),
        paragraph(
            "A ",
            f'<w:sdt><w:sdtPr><w:id w:val="77"/></w:sdtPr><w:sdtContent>{run("form entry")}</w:sdtContent></w:sdt>',
        ),
        '<w:tbl><w:tblPr/><w:tblGrid><w:gridCol w:w="4000"/><w:gridCol w:w="4000"/></w:tblGrid><w:tr>',
        f"<w:tc>{paragraph('Left cell')}</w:tc><w:tc>{paragraph('Right cell')}</w:tc></w:tr></w:tbl>",
        paragraph(
            "Beside",
            f'<w:r><mc:AlternateContent><mc:Choice Requires="v">{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>'
            "</mc:AlternateContent></w:r>",
            run(" a box", '<w:rStyle w:val="E"/>'),
        ),
        paragraph("Contents ", field_start("ADDIN EN.REFLIST"), "First entry"),
        paragraph("Second entry", field_part("end"), " end."),
        paragraph("Section ends.", properties='<w:jc w:val="center"/><w:sectPr/>'),
        paragraph("Last line", "<w:r><w:br/></w:r>", "here."),
    ]
    return docx(
        "".join(body),
        footnotes='<w:footnote w:type="separator" w:id="0"><w:p/></w:footnote>'
        f'<w:footnote w:id="5">{paragraph("<w:r><w:footnoteRef/></w:r>", "A note.")}</w:footnote>',
        header=paragraph("Running head"),
        comments=f'<w:comment w:id="2" {BY}>{paragraph("A remark")}</w:comment>',
    )


def rich_odt():
    change = "<office:change-info><dc:creator>A</dc:creator><dc:date>2020-01-01T00:00:00</dc:date></office:change-info>"
    body = f"""
    <text:tracked-changes text:track-changes="false"><text:changed-region xml:id="c" text:id="c">
    <text:deletion>{change}<text:p>withdrawn</text:p></text:deletion></text:changed-region></text:tracked-changes>
    <text:h text:outline-level="1" xml:id="first">Harbour notes</text:h>
    <text:p>
      A <text:span text:style-name="B">lar</text:span>ge <text:s text:c="2"/>boat<text:tab/>came.</text:p>
    <text:p>The <text:change text:change-id="c"/><text:bookmark text:name="b"/>crew<text:note text:note-class="footnote"
      text:id="n"><text:note-citation>1</text:note-citation><text:note-body><text:p>A note.</text:p></text:note-body>
      </text:note> slept.<office:annotation><text:p>A remark</text:p></office:annotation></text:p>
    <text:p/>
    <text:p>Read <text:a xlink:type="simple" xlink:href="https://example.org">the tide table</text:a></text:p>
    <text:p>It holds <text:reference-mark-start text:name="ZOTERO_ITEM 1"/>(Cited 1999)<text:reference-mark-end
      text:name="ZOTERO_ITEM 1"/> today.</text:p>
    <text:list><text:list-item><text:p>One item</text:p></text:list-item>
      <text:list-item><text:p>Another item</text:p></text:list-item></text:list>
    <table:table><table:table-column/><table:table-row><table:table-cell><text:p>Only cell</text:p></table:table-cell>
      </table:table-row></table:table>
    <text:p>Beside<draw:frame text:anchor-type="char" svg:width="3cm"><draw:text-box><text:p>Boxed words</text:p>
      </draw:text-box></draw:frame> a box<text:line-break/>here.</text:p>"""
    return odt(body, "<text:p>Running head <text:page-number>1</text:page-number></text:p>")


def settled(data, *, accept):
    """The package with LexAssist's tracked changes accepted or rejected, by ECMA-376 part 1, 17.13.5."""
    kept, dropped = (W + "ins", W + "del") if accept else (W + "del", W + "ins")

    def is_ours(element, tag):
        return element.tag == tag and element.get(W + "author") == "LexAssist"

    def settle(parent):
        children, carried = [], []
        for child in parent:
            runs_on = any(is_ours(mark, dropped) for mark in child.findall(f"{W}pPr/{W}rPr/*"))
            settle(child)
            if runs_on:
                carried += [item for item in child if item.tag != W + "pPr"]
            elif is_ours(child, kept):
                for text in child.iter():
                    text.tag = text.tag.replace("delText", "t").replace("delInstrText", "instrText")
                children += child
            elif not is_ours(child, dropped):
                if child.tag == W + "p":
                    position = len(child.findall(W + "pPr"))
                    child[position:position], carried = carried, []
                children.append(child)
        assert not carried, "a tracked paragraph mark needs a paragraph after it"
        parent[:] = children
        return parent

    members = unzipped(data)
    return zipped({name: ElementTree.tostring(settle(ElementTree.fromstring(xml))) for name, xml in members.items()})


def edit_at_random(document, seed, count=8):
    """Make random edits where the document allows them, and return the edits that undo them, last first."""
    generator, undo = random.Random(seed), []
    while len(undo) < count:
        start = generator.randint(0, len(document.text))
        end = min(len(document.text), start + generator.choice([0, 0, 1, 2, 5, 12, 40]))
        edit = Edit(start, end, generator.choice(TYPED))
        before = document.text
        with suppress(InputError):
            document.edit([edit])
            assert document.text == apply_edits(before, [edit])
            undo.insert(0, Edit(start, start + len(edit.text), edit.span.of(before)))
    return undo


def span_edit(document, old, new):
    start = document.text.index(old)
    return Edit(start, start + len(old), new)


@pytest.fixture(scope="session")
def kit():
    return SimpleNamespace(
        zipped=zipped,
        unzipped=unzipped,
        run=run,
        paragraph=paragraph,
        field_start=field_start,
        field_part=field_part,
        docx=docx,
        odt=odt,
        settled=settled,
        edit_at_random=edit_at_random,
        edit=span_edit,
        samples={".docx": rich_docx(), ".odt": rich_odt()},
        reopened=lambda document, **options: Document(document.to_bytes(**options), document.suffix),
        readings=lambda document: [part.text for _, block in document.prose().blocks for part in read_block(block)],
        styled=lambda document, kind: [
            style.span.of(document.text) for style in document.styles() if style.kind == kind
        ],
    )
