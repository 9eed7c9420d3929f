"""Reading one flow of OpenDocument text: the body, a note, a text box, or the pages' headers and footers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from lexassist.formats.limits import MAX_TEXT, check_limit
from lexassist.formats.office import atoms
from lexassist.formats.office.archive import Part
from lexassist.formats.office.atoms import Atom, Insertion, ParagraphElement, TextLine, Tie, Trait, Traits, Wrapper
from lexassist.formats.office.odt_changes import CHANGE_MARKS, PARAGRAPHS, remark_text
from lexassist.formats.office.protocol import RemarkText
from lexassist.formats.office.stylesheet import Settings, StyleSheet, traits_of
from lexassist.formats.office.tree import Node
from lexassist.formats.tracking import RemarkKind
from lexassist.text.prose import OBJECT

_CHARACTERS = {"text:tab": "\t", "text:line-break": atoms.LINE_BREAK}
_CONTAINERS = ("text:span", "text:a", "text:meta", ":content-control")
_MARKER = re.compile(
    r"text:(?:[\w-]+-(?:start|end|mark)|bookmark|change|soft-page-break|number)|office:annotation.*|:fieldmark-.*"
)
_FIXED = re.compile(r"text:(?:soft-page-break|number)|:fieldmark-.*")
_UNREAD = ("text:tracked-changes", "office:annotation", "office:forms", "table:covered-table-cell")
_INDEX = re.compile(r"text:(?:table-of-content|bibliography|[a-z]+-index)")
# Reference managers keep a citation between two marks, and a bibliography in a section, with such a name.
_MANAGED = re.compile(r"\s*(?:ZOTERO_|ADDIN |CSL_|Mendeley|JR_|JABREF_)")
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")


@dataclass
class OdtFindings:
    """What the stories of one file share. `changes` has its tracked insertions and deletions by their identifiers."""

    changes: Mapping[str, RemarkText]
    remarks: dict[str, RemarkText] = field(default_factory=dict)
    _spaces: int = 0

    def spaces(self, node: Node) -> str:
        """They are counted, since one short element can stand for any number of them."""
        written = node.attribute("c") or ""
        count = int(written[:12]) if written.isdecimal() else 1
        self._spaces += count
        check_limit(self._spaces, MAX_TEXT, "characters")
        return " " * count


class OdtStory:
    def __init__(self, part: Part, sheet: StyleSheet, findings: OdtFindings, in_body: bool = False) -> None:
        self._part, self._sheet, self._findings, self._in_body = part, sheet, findings, in_body
        self._lines: list[TextLine] = []
        self._nested: list[TextLine] = []
        self._row: list[Atom] = []
        self._signposts: list[Atom] = []  # for the next paragraph
        self._after_space = True
        self._citation: str | None = None
        self._insertion: Insertion | None = None
        self._deletion: str | None = None  # some programs leave deleted text in place, between two marks

    def read(self, node: Node) -> list[TextLine]:
        self._blocks(node)
        self._row += self._signposts
        return self._lines + self._nested

    def _blocks(self, parent: Node) -> None:
        previous: ParagraphElement | None = None
        markers: list[Node] = []
        first = len(self._lines)
        for node in parent.elements:
            if node.name in PARAGRAPHS:
                if previous and not previous.sealed_end:
                    previous.bridge = markers
                previous, markers = self._paragraph(node), []
            elif node.name in (*CHANGE_MARKS, "text:soft-page-break"):
                markers.append(node)
                self._signposts.append(atoms.signpost(self._change(node)))
            else:
                previous = None
                if _INDEX.fullmatch(node.name) or (node.name == "text:section" and _is_generated(node)):
                    self._lines += [atoms.placeholder_line(self._part, found) for found in node.find(*PARAGRAPHS)]
                elif node.name.startswith("drawing:"):
                    self._read_nested(node)
                elif node.name not in _UNREAD:
                    self._blocks(node)
        if parent.name == "text:section" and parent.attribute("display") == "none":
            for line in self._lines[first:]:
                line.is_hidden = True
        elif parent.name == "table:table-cell" and "true" in map(parent.attribute, ("protected", "protect")):
            for line in self._lines[first:]:
                line.paragraphs[0].is_protected = True

    def _read_nested(self, node: Node) -> None:
        self._nested += OdtStory(self._part, self._sheet, self._findings).read(node)

    def _paragraph(self, node: Node) -> ParagraphElement:
        self._row, self._signposts = [atoms.FIELD_GOES_ON] * bool(self._citation) + self._signposts, []
        self._after_space = True
        paragraph = ParagraphElement(self._part, node, self._row, None, bool(self._citation), in_body=self._in_body)
        style = self._sheet.settings(f"paragraph {node.attribute('style-name')}")
        self._content(node, (), {Trait.HEADING: node.name == "text:h", **style})
        paragraph.sealed_end, paragraph.insertion = bool(self._citation), self._insertion
        self._lines.append(TextLine([paragraph]))
        return paragraph

    def _content(self, parent: Node, path: tuple[Wrapper, ...], settings: Settings) -> None:
        traits = traits_of(settings)
        for node in parent.children:
            if isinstance(node, str):
                text = _WHITE_SPACE.sub(" ", node)
                if text := text.removeprefix(" ") if self._after_space else text:
                    self._add(text, path, None, traits)
                    self._after_space = text.endswith(" ")
            elif node.name in _CONTAINERS and node.children:
                style = self._sheet.settings(f"text {node.attribute('style-name')}")
                link = {Trait.LINK: True} if node.name == "text:a" else {}
                self._content(node, (*path, Wrapper(node.name, *node.tags)), {**settings, **style, **link})
            elif node.name == "text:s":
                self._add(self._findings.spaces(node), path, node, traits)
            elif node.name in _CHARACTERS:
                self._add(_CHARACTERS[node.name], path, node, traits)
            elif node.name == "text:bibliography-mark":
                self._add(OBJECT, path, node, atoms.CITATION)
            elif node.name in _CONTAINERS or _MARKER.fullmatch(node.name):
                self._marker(node, path)
            else:
                is_aside = node.name == "text:note" or node.attribute("anchor-type") not in (None, "as-char")
                self._add(OBJECT, path, node, atoms.ASIDE if is_aside else atoms.NOUN)
                self._read_nested(node)

    def _marker(self, node: Node, path: tuple[Wrapper, ...]) -> None:
        name = node.attribute("name") or ""
        if node.name.endswith("-start") and not self._citation and _MANAGED.match(name):
            self._add(OBJECT, path, node, atoms.CITATION)
            self._row[-1], self._citation = self._row[-1]._replace(key=name), name
            return
        if self._citation and (
            node.name == ":fieldmark-end" or (node.name.endswith("-end") and name == self._citation)
        ):
            tie, key, self._citation = Tie.INNER, self._citation, None
        elif node.name in CHANGE_MARKS:
            tie, key = Tie.DELETION if node.name == "text:change" else Tie.FIXED, self._change(node)
        else:
            tie, key = self._range(node, name or node.attribute("id") or "")
        traits = frozenset({Trait.TRACKABLE} if node.name.startswith("office:annotation") else ())
        self._row.append(Atom("", path, node, traits, tie=tie, key=key, insertion=self._insertion))

    def _range(self, node: Node, name: str) -> tuple[Tie, str]:
        if node.name in _CONTAINERS or _FIXED.fullmatch(node.name):
            return Tie.FIXED, ""
        key = f"{node.name.removesuffix('-start').removesuffix('-end')} {name or node.start}"
        if node.name == "office:annotation":
            self._findings.remarks[key] = remark_text(RemarkKind.COMMENT, node, node)
            return Tie.RANGE_START if name else Tie.POINT, key
        return {"start": Tie.RANGE_START, "end": Tie.RANGE_END}.get(node.name.rpartition("-")[2], Tie.POINT), key

    def _change(self, mark: Node) -> str:
        """Follows a mark of a tracked change. Returns the key of the deletion that it stands for, if any."""
        key = mark.attribute("change-id") or ""
        change, is_start = self._findings.changes.get(key), mark.name == "text:change-start"
        if change is None:
            return ""
        if change.kind is RemarkKind.INSERTION:
            if is_start or (self._insertion and self._insertion.key == key):
                self._insertion = Insertion(change.author, key) if is_start else None
            return ""
        self._deletion = key if is_start else None
        if mark.name == "text:change-end":
            return ""
        self._findings.remarks[key] = change
        return key

    def _add(self, text: str, path: tuple[Wrapper, ...], node: Node | None, traits: Traits) -> None:
        if self._citation:
            atom = Atom("", path, node, unshown=text, tie=Tie.INNER, key=self._citation, insertion=self._insertion)
        elif self._deletion:
            atom = Atom(text, path, node, traits | {Trait.HIDDEN}, tie=Tie.FIXED)
        else:
            atom = Atom(text, path, node, traits, insertion=self._insertion)
        self._row.append(atom)
        self._after_space = False


def _is_generated(section: Node) -> bool:
    is_linked = section.child("text:section-source") is not None
    return (
        is_linked or section.attribute("protected") == "true" or bool(_MANAGED.match(section.attribute("name") or ""))
    )
