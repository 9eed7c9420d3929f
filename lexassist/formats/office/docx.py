"""Reading WordprocessingML: the body, then text boxes, notes, headers and footers."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from lexassist.errors import InputError
from lexassist.formats.limits import MAX_DEPTH, check_limit
from lexassist.formats.office import atoms
from lexassist.formats.office.archive import Archive, Part, damaged
from lexassist.formats.office.atoms import Atom, Line, PackageFormat, Paragraph, Traits, Wrapper
from lexassist.formats.office.docx_styles import WordStyles
from lexassist.formats.office.docx_writer import WordWriter
from lexassist.formats.office.tree import Node
from lexassist.text.prose import OBJECT

_STORIES = ("footnotes", "endnotes", "header", "footer")
_CHARACTERS = {
    **dict.fromkeys(("w:tab", "w:ptab"), "\t"),
    **dict.fromkeys(("w:br", "w:cr"), atoms.LINE_BREAK),
    "w:noBreakHyphen": "\u2011",
    "w:softHyphen": "\u00ad",
}
_REMOVED = ("w:del", "w:moveFrom")
# Valid both between paragraphs and inside one, and never shown.
_MARKER = re.compile(r"w:(?:\w+(?:Start|End)|proofErr)")
_UNSHOWN = {*_REMOVED, "w:lastRenderedPageBreak", "w:commentReference", "w:footnoteRef", "w:endnoteRef", "w:delText"}
_CONTAINERS = {"w:r", "w:hyperlink", "w:ins", "w:moveTo", "w:smartTag", "w:customXml", "w:dir", "w:bdo", "w:sdtContent"}
_PROPERTIES = {"w:rPr", "w:pPr", "w:smartTagPr", "w:customXmlPr", "w:sdtPr", "w:sdtEndPr"}
_CITATION = re.compile(r"ADDIN|CITATION|CITAVI", re.IGNORECASE)
# A content control that Word fills in itself, offers choices for, or keeps from being edited.
_GENERATED = re.compile(
    rb"<(?:\w+:)?(?:dataBinding|showingPlcHdr|citation|bibliography|dropDownList|date|checkbox|picture)\b"
    rb"|ontentLocked|MENDELEY_|Citavi"
)


def _read(archive: Archive) -> list[Line]:
    main = next((name for kind, name in _related(archive, "") if kind == "officeDocument"), None)
    if main is None:
        raise damaged("it names no main document")
    part, root = archive.xml(main)
    if root.name != "w:document":
        raise InputError("It is a spreadsheet or a presentation. Copy its text into a Word document.")
    related = sorted({*_related(archive, main)}, key=lambda pair: (len(pair[1]), pair[1]))
    styles = WordStyles(archive.xml(name)[1] for kind, name in related if kind == "styles")
    lines = _Story(part, styles).read(root)
    for name in dict.fromkeys(name for story in _STORIES for kind, name in related if kind == story and name != main):
        part, root = archive.xml(name)
        notes = root.elements if root.name in ("w:footnotes", "w:endnotes") else [root]
        for story in notes:
            if story.attribute("type") in (None, "normal"):  # the others are the rules above the notes
                lines += _Story(part, styles).read(story)
    return lines


def _related(archive: Archive, source: str) -> Iterator[tuple[str, str]]:
    """The kind and name of each part that a part refers to."""
    folder, file = posixpath.split(source)
    listing = posixpath.join(folder, "_rels", f"{file}.rels")
    for relation in archive.xml(listing)[1].elements if listing in archive else ():
        target = posixpath.normpath(posixpath.join("/", folder, relation.attribute("Target") or "")).lstrip("/")
        name = target if target in archive else unquote(target)
        if name in archive and relation.attribute("TargetMode") != "External":
            yield posixpath.basename(relation.attribute("Type") or ""), name.lower()


@dataclass
class _Field:
    """A field that has begun. All of it is one object, its first atom, unless it turns out to be a link."""

    row: list[Atom]
    index: int
    instruction: str = ""


class _Story:
    """One flow of text: the body, a note, a header or a text box."""

    def __init__(self, part: Part, styles: WordStyles) -> None:
        self._part, self._styles = part, styles
        self._lines: list[Line] = []
        self._boxes: list[Line] = []
        self._fields: list[_Field | None] = []  # None for a link, whose text is the writer's own
        self._hidden = 0  # how many of the fields are not links
        self._row: list[Atom] = []
        self._properties: Node | None = None

    def read(self, node: Node) -> list[Line]:
        self._blocks(node)
        return self._lines + self._boxes

    def _blocks(self, parent: Node) -> None:
        previous: Paragraph | None = None
        markers: list[Node] = []
        for node in parent.elements:
            if node.name == "w:p":
                previous, markers = self._paragraph(node, previous, markers), []
            elif _MARKER.fullmatch(node.name):
                markers.append(node)
            else:
                previous = None
                if node.name == "mc:AlternateContent":
                    self._lines += self._alternatives(node, in_boxes=False)
                elif _is_generated(node):
                    self._lines += [atoms.placeholder_line(self._part, found) for found in node.find("w:p")]
                elif node.name not in _REMOVED and not node.child("w:trPr", "w:del"):
                    self._blocks(node)

    def _paragraph(self, node: Node, previous: Paragraph | None, markers: list[Node]) -> Paragraph:
        self._row = [atoms.FIELD_GOES_ON] if self._hidden else []
        self._properties = node.child("w:pPr")
        paragraph = Paragraph(self._part, node, self._row, sealed_start=bool(self._hidden))
        self._content(node, (), frozenset())
        paragraph.sealed_end = bool(self._hidden)
        if previous and not previous.sealed_end and not previous.node.child("w:pPr", "w:sectPr"):
            previous.bridge = markers
            if any(previous.node.child("w:pPr", "w:rPr", name) for name in _REMOVED):
                self._lines[-1].paragraphs.append(paragraph)
                return paragraph
        self._lines.append(Line([paragraph]))
        return paragraph

    def _content(self, parent: Node, path: tuple[Wrapper, ...], traits: Traits | None) -> None:
        """`traits` is None in hidden text."""
        for node in parent.elements:
            name = node.name
            if name in _PROPERTIES:
                continue
            if name in _CONTAINERS or (name == "w:sdt" and not _is_generated(node)):
                self._container(node, path, traits)
            elif name in ("w:fldChar", "w:instrText"):
                self._field(node, path)
            elif self._hidden or traits is None or name in _UNSHOWN:
                self._row.append(Atom("", path, node))
            elif name == "w:t":
                self._row.append(Atom(node.text.replace("\n", " ").replace("\r", " "), path, node, traits))
            elif name == "w:br" and node.attribute("type") in ("page", "column"):
                self._row.append(Atom(OBJECT, path, node, atoms.BREAK))
            elif name in _CHARACTERS:
                self._row.append(Atom(_CHARACTERS[name], path, node, traits))
            elif _MARKER.fullmatch(name):
                self._row.append(Atom("", path, node))
            else:
                self._row.append(Atom(OBJECT, path, node, _role(node)))
                self._boxes += self._text_boxes(node)

    def _container(self, node: Node, path: tuple[Wrapper, ...], traits: Traits | None) -> None:
        children = node.elements
        properties = [child for child in children if child.name in _PROPERTIES]
        if len(properties) == len(children):
            self._row.append(Atom("", path, node))
            return
        opening, closing = node.tags
        raw = b"".join([child.raw for child in properties])
        path = (*path, Wrapper(node.name, opening + raw, closing))
        if node.name == "w:r":
            is_link = None in self._fields or any(wrapper.name == "w:hyperlink" for wrapper in path)
            traits = self._styles.run_traits(self._properties, node.child("w:rPr"), raw, is_link)
        self._content(node, path, traits)

    def _field(self, node: Node, path: tuple[Wrapper, ...]) -> None:
        step = node.attribute("fldCharType")
        current = self._fields[-1] if self._fields else None
        self._row.append(Atom(OBJECT if step == "begin" and not self._hidden else "", path, node, atoms.NOUN))
        if step == "begin":
            self._fields.append(_Field(self._row, len(self._row) - 1))
            self._hidden += 1
            check_limit(len(self._fields), MAX_DEPTH, "levels of nesting")
        elif current is None:
            del self._fields[len(self._fields) - (step == "end") :]
        elif step is None:
            current.instruction = (current.instruction + node.text).lstrip()[:40]
        elif step == "end" or current.instruction.startswith("HYPERLINK"):
            first = current.row[current.index]
            is_unshown = step != "end" or current.instruction[:3] in ("XE ", "TC ", "TA ")  # entries for an index
            traits = atoms.CITATION if _CITATION.match(current.instruction) else atoms.NOUN
            is_whole = current.row is self._row
            current.row[current.index] = first._replace(
                text="" if is_unshown and is_whole else first.text, traits=traits
            )
            self._fields[-1:] = [] if step == "end" else [None]
            self._hidden -= 1

    def _text_boxes(self, node: Node) -> list[Line]:
        if node.name == "mc:AlternateContent":
            return self._alternatives(node, in_boxes=True)
        if node.name == "w:txbxContent":
            return _Story(self._part, self._styles).read(node)
        return [line for found in node.find("w:txbxContent", "mc:AlternateContent") for line in self._text_boxes(found)]

    def _alternatives(self, node: Node, in_boxes: bool) -> list[Line]:
        """Word stores a text box twice. The first copy is shown, and the second follows its edits."""
        copies = [
            self._text_boxes(copy) if in_boxes else _Story(self._part, self._styles).read(copy)
            for copy in node.elements
        ]
        shown, *others = [copy for copy in copies if copy] or [[]]
        if others and [line.text for line in shown] == [line.text for line in others[-1]]:
            for line, twin in zip(shown, others[-1], strict=True):
                line.twin = twin
        return shown


def _is_generated(node: Node) -> bool:
    properties = node.child("w:sdtPr") if node.name == "w:sdt" else None
    return properties is not None and bool(_GENERATED.search(properties.raw))


def _role(node: Node) -> Traits:
    if node.name in ("w:footnoteReference", "w:endnoteReference") or any(node.find(":anchor", "w:txbxContent")):
        return atoms.ASIDE
    properties = node.child("w:sdtPr")
    source = properties.raw.decode() if properties else node.attribute("instr") or ""
    return atoms.CITATION if _CITATION.search(source) else atoms.NOUN


DOCX = PackageFormat((".docx", ".docm", ".dotx"), lambda archive: "_rels/.rels" in archive, _read, WordWriter, True)
