"""Reading one flow of WordprocessingML: the body, a note, a header or a text box."""

import re
from dataclasses import dataclass

from lexassist.formats.limits import MAX_DEPTH, check_limit
from lexassist.formats.office import atoms
from lexassist.formats.office.archive import Part
from lexassist.formats.office.atoms import Atom, Insertion, ParagraphElement, TextLine, Tie, Trait, Traits, Wrapper
from lexassist.formats.office.docx_remarks import INSERTIONS, REMOVALS, WordRemarks, range_of
from lexassist.formats.office.docx_styles import WordStyles
from lexassist.formats.office.tree import Node
from lexassist.text.prose import OBJECT

_CHARACTERS = {
    **dict.fromkeys(("w:tab", "w:ptab"), "\t"),
    **dict.fromkeys(("w:br", "w:cr"), atoms.LINE_BREAK),
    "w:noBreakHyphen": "\u2011",
    "w:softHyphen": "\u00ad",
}
# Valid both between paragraphs and inside one, and never shown.
_MARKER = re.compile(r"w:(?:\w+(?:Start|End)|proofErr)")
_NOTE_NUMBERS = ("w:footnoteRef", "w:endnoteRef")
_UNSHOWN = ("w:lastRenderedPageBreak", "w:delText", "w:proofErr")
_CONTAINERS = {"w:r", "w:hyperlink", "w:ins", "w:moveTo", "w:smartTag", "w:customXml", "w:dir", "w:bdo", "w:sdtContent"}
_PROPERTIES = {"w:rPr", "w:pPr", "w:smartTagPr", "w:customXmlPr", "w:sdtPr", "w:sdtEndPr"}
_CITATION = re.compile(r"ADDIN|CITATION|CITAVI", re.IGNORECASE)
# A content control that Word fills in itself, offers choices for, or keeps from being edited.
_GENERATED = re.compile(
    rb"<(?:\w+:)?(?:dataBinding|showingPlcHdr|citation|bibliography|dropDownList|date|checkbox|picture)\b"
    rb"|ontentLocked|MENDELEY_|Citavi"
)


@dataclass
class _Field:
    """A field that has begun. All of it is one object, its first atom, unless it turns out to be a link."""

    row: list[Atom]
    index: int
    key: str
    instruction: str = ""
    is_link: bool = False


class WordStory:
    def __init__(self, part: Part, styles: WordStyles, remarks: WordRemarks, in_body: bool = False) -> None:
        self._part, self._styles, self._remarks, self._in_body = part, styles, remarks, in_body
        self._lines: list[TextLine] = []
        self._boxes: list[TextLine] = []
        self._fields: list[_Field] = []
        self._object: _Field | None = None  # the outermost field that is no link
        self._row: list[Atom] = []
        self._signposts: list[Atom] = []  # for the next paragraph
        self._properties: Node | None = None
        self._insertion: Insertion | None = None

    def read(self, node: Node) -> list[TextLine]:
        self._blocks(node)
        self._row += self._signposts
        return self._lines + self._boxes

    def _blocks(self, parent: Node) -> None:
        previous: ParagraphElement | None = None
        markers: list[Node] = []
        for node in parent.elements:
            if node.name == "w:p":
                previous, markers = self._paragraph(node, previous, markers), []
            elif _MARKER.fullmatch(node.name):
                markers.append(node)
                self._signposts.append(atoms.signpost(range_of(node)[1]))
            else:
                previous = None
                if node.name == "mc:AlternateContent":
                    self._lines += self._alternatives(node, in_boxes=False)
                elif _is_generated(node):
                    self._lines += [atoms.placeholder_line(self._part, found) for found in node.find("w:p")]
                elif change := node if node.name in REMOVALS else node.child("w:trPr", "w:del"):
                    self._signposts.append(atoms.signpost(self._remarks.deletion(change, node)))
                else:
                    self._blocks(node)

    def _paragraph(self, node: Node, previous: ParagraphElement | None, markers: list[Node]) -> ParagraphElement:
        self._row, self._signposts = [atoms.FIELD_GOES_ON] * bool(self._object) + self._signposts, []
        self._properties = node.child("w:pPr")
        paragraph = ParagraphElement(self._part, node, self._row, None, bool(self._object), in_body=self._in_body)
        self._content(node, (), frozenset())
        paragraph.sealed_end = bool(self._object)
        if inserted := _change_of_end(node, INSERTIONS):
            paragraph.insertion = Insertion(inserted.attribute("author") or "")
        if previous and not previous.sealed_end and not previous.node.child("w:pPr", "w:sectPr"):
            previous.bridge = markers
            if deleted := _change_of_end(previous.node, REMOVALS):
                previous.atoms.append(atoms.signpost(self._remarks.deletion(deleted, None)))
                self._lines[-1].paragraphs.append(paragraph)
                return paragraph
            frame = previous.node.child("w:pPr", "w:framePr")
            previous.is_drop_cap = frame is not None and frame.attribute("dropCap") in ("drop", "margin")
        self._lines.append(TextLine([paragraph]))
        return paragraph

    def _content(self, parent: Node, path: tuple[Wrapper, ...], traits: Traits | None) -> None:
        """`traits` is None in text that is hidden by its own properties."""
        for node in parent.elements:
            name = node.name
            if name in _PROPERTIES:
                continue
            if name in _CONTAINERS or (name == "w:sdt" and not _is_generated(node)):
                self._container(node, path, traits)
            elif name in ("w:fldChar", "w:instrText"):
                self._field(node, path)
            elif name in REMOVALS:
                self._add_marker(node, path, Tie.DELETION, self._remarks.deletion(node, node))
            elif name not in _UNSHOWN and (name in (*_NOTE_NUMBERS, "w:commentReference") or _MARKER.fullmatch(name)):
                self._add_marker(node, path, *range_of(node))
            elif self._object or traits is None or name in _UNSHOWN:
                self._add("", path, node)
            elif name == "w:t":
                self._add(node.text.replace("\n", " ").replace("\r", " "), path, node, traits)
            elif name == "w:br" and node.attribute("type") in ("page", "column"):
                self._add(OBJECT, path, node, atoms.BREAK)
            elif name in _CHARACTERS:
                self._add(_CHARACTERS[name], path, node, traits)
            else:
                self._add(OBJECT, path, node, _role(node) | traits & {Trait.HIDDEN})
                self._boxes += self._text_boxes(node)

    def _add(self, text: str, path: tuple[Wrapper, ...], node: Node, traits: Traits = frozenset()) -> None:
        tie, key = (Tie.INNER, self._object.key) if self._object else (Tie.CONTENT, "")
        self._row.append(Atom(text, path, node, traits, "", tie, key, self._insertion))

    def _add_marker(self, node: Node, path: tuple[Wrapper, ...], tie: Tie, key: str = "") -> None:
        self._row.append(Atom("", path, node, tie=tie, key=key, insertion=self._insertion))

    def _container(self, node: Node, path: tuple[Wrapper, ...], traits: Traits | None) -> None:
        children = node.elements
        properties = [child for child in children if child.name in _PROPERTIES]
        if len(properties) == len(children):
            return self._add("", path, node) if node.name == "w:r" else self._add_marker(node, path, Tie.FIXED)
        opening, closing = node.tags
        raw = b"".join([child.raw for child in properties])
        path, outer = (*path, Wrapper(node.name, opening + raw, closing)), self._insertion
        if node.name == "w:r":
            is_link = any(field.is_link for field in self._fields) or any(each.name == "w:hyperlink" for each in path)
            traits = self._styles.run_traits(self._properties, node.child("w:rPr"), raw, is_link)
        elif node.name in INSERTIONS:
            self._insertion = Insertion(node.attribute("author") or "")
        self._content(node, path, traits)
        self._insertion = outer

    def _field(self, node: Node, path: tuple[Wrapper, ...]) -> None:
        step = node.attribute("fldCharType")
        current = self._fields[-1] if self._fields else None
        if step == "begin":
            field = _Field(self._row, len(self._row), f"field {self._part.name} {node.start}")
            self._add("" if self._object else OBJECT, path, node, atoms.NOUN)
            if not self._object:
                self._row[-1], self._object = self._row[-1]._replace(key=field.key), field
            self._fields.append(field)
            check_limit(len(self._fields), MAX_DEPTH, "levels of nesting")
        elif current is None or (current.is_link and not self._object):
            is_end = current is not None and step == "end"
            self._add_marker(node, path, *((Tie.LINK_END, current.key) if current and is_end else (Tie.FIXED, "")))
            del self._fields[len(self._fields) - is_end :]
        else:
            self._add("", path, node)
            if step is None:
                current.instruction = (current.instruction + node.text).lstrip()[:40].upper()
            elif step == "end" or current.instruction.startswith("HYPERLINK"):
                current.is_link = step != "end"
                del self._fields[len(self._fields) - (step == "end") :]
                if current is self._object:
                    self._close_object(current)

    def _close_object(self, field: _Field) -> None:
        """The field has ended, or goes on as a link, whose text is the writer's own."""
        self._object, first = None, field.row[field.index]
        is_unshown = field.is_link or field.instruction[:3] in ("XE ", "TC ", "TA ")  # entries for an index
        traits = atoms.CITATION if _CITATION.match(field.instruction) else atoms.NOUN
        is_whole = field.row is self._row
        field.row[field.index] = first._replace(text="" if is_unshown and is_whole else first.text, traits=traits)
        if field.is_link and is_whole:
            field.row[field.index :] = [
                atom._replace(tie=Tie.LINK_START) if atom.key == field.key else atom
                for atom in field.row[field.index :]
            ]

    def _text_boxes(self, node: Node) -> list[TextLine]:
        if node.name == "mc:AlternateContent":
            return self._alternatives(node, in_boxes=True)
        if node.name == "w:txbxContent":
            return WordStory(self._part, self._styles, self._remarks).read(node)
        return [line for found in node.find("w:txbxContent", "mc:AlternateContent") for line in self._text_boxes(found)]

    def _alternatives(self, node: Node, in_boxes: bool) -> list[TextLine]:
        """Word stores a text box twice. The first copy is shown, and the second follows its edits."""
        copies = [
            self._text_boxes(copy) if in_boxes else WordStory(self._part, self._styles, self._remarks).read(copy)
            for copy in node.elements
        ]
        shown, *others = [copy for copy in copies if copy] or [[]]
        if others and [line.text for line in shown] == [line.text for line in others[-1]]:
            for line, twin in zip(shown, others[-1], strict=True):
                line.twin = twin
        return shown


def _change_of_end(paragraph: Node, names: tuple[str, ...]) -> Node | None:
    mark = paragraph.child("w:pPr", "w:rPr")
    return next(mark.find(*names), None) if mark else None


def _is_generated(node: Node) -> bool:
    properties = node.child("w:sdtPr") if node.name == "w:sdt" else None
    return properties is not None and bool(_GENERATED.search(properties.raw))


def _role(node: Node) -> Traits:
    if node.name in ("w:footnoteReference", "w:endnoteReference") or any(node.find(":anchor", "w:txbxContent")):
        return atoms.ASIDE
    properties = node.child("w:sdtPr")
    source = properties.raw.decode() if properties else node.attribute("instr") or ""
    return atoms.CITATION if _CITATION.search(source) else atoms.NOUN
