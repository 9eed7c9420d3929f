"""OpenDocument text: the body, then notes and text boxes, then headers and footers."""

import re
from xml.sax.saxutils import escape

from lexassist.errors import InputError
from lexassist.formats.limits import MAX_TEXT, check_limit
from lexassist.formats.office import atoms
from lexassist.formats.office.archive import PASSWORD, Archive, Part
from lexassist.formats.office.atoms import Atom, Ending, Line, PackageFormat, Paragraph, Trait, Wrapper
from lexassist.formats.office.stylesheet import Settings, StyleSheet, is_monospaced, traits_of
from lexassist.formats.office.tree import Node
from lexassist.text.prose import OBJECT

_MANIFEST = "META-INF/manifest.xml"
_PARAGRAPHS = ("text:p", "text:h")
_CHARACTERS = {"text:tab": "\t", "text:line-break": atoms.LINE_BREAK}
_CONTAINERS = ("text:span", "text:a", "text:meta", ":content-control")
_MARKER = re.compile(
    r"text:(?:[\w-]+-(?:start|end|mark)|bookmark|change|soft-page-break|number)|office:annotation.*|:fieldmark-.*"
)
_BRIDGING = ("text:soft-page-break", "text:change", "text:change-start", "text:change-end")
_UNREAD = ("text:tracked-changes", "office:annotation", "office:forms", "table:covered-table-cell")
_INDEX = re.compile(r"text:(?:table-of-content|bibliography|[a-z]+-index)")
# Reference managers keep a citation between two marks, and a bibliography in a section, with such a name.
_MANAGED = re.compile(r"\s*(?:ZOTERO_|ADDIN |CSL_|Mendeley|JR_|JABREF_)")
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_NEEDS_ELEMENT = re.compile(rf"[\t{atoms.LINE_BREAK}]|(?<!\S) +")


def _read(archive: Archive) -> list[Line]:
    if _MANIFEST in archive and b"encryption-data" in archive.read(_MANIFEST):
        raise InputError(PASSWORD)
    content_part, content = archive.xml("content.xml")
    body = content.child("office:body", "office:text")
    if body is None:
        raise InputError("It is a spreadsheet, a drawing or a presentation. Copy its text into a text document.")
    shared = [archive.xml("styles.xml")] if "styles.xml" in archive else []
    spaces = _Spaces()
    common = [root.child("office:styles") for _, root in shared]
    lines = _Story(content_part, _sheet(*common, content.child("office:automatic-styles")), spaces).read(body)
    for part, root in shared:
        if pages := root.child("office:master-styles"):
            lines += _Story(part, _sheet(*common, root.child("office:automatic-styles")), spaces).read(pages)
    return lines


def _sheet(*groups: Node | None) -> StyleSheet:
    sheet = StyleSheet()
    for style in (style for group in groups if group for style in group.find("style:style")):
        family, name, parent = (style.attribute(key) or "" for key in ("family", "name", "parent-style-name"))
        sheet.add(
            f"{family} {name}", name.replace("_20_", " ").replace("_", " "), f"{family} {parent}", _settings(style)
        )
    return sheet


def _settings(style: Node) -> Settings:
    settings = {}
    if properties := style.child("style:text-properties"):
        if weight := properties.attribute("font-weight"):
            settings[Trait.BOLD] = weight in ("bold", "600", "700", "800", "900")
        if slant := properties.attribute("font-style"):
            settings[Trait.ITALIC] = slant != "normal"
        if position := properties.attribute("text-position"):
            settings[Trait.RAISED] = not position.startswith(("sub", "-", "0"))
        if font := properties.attribute("font-name"):
            settings[Trait.MONOSPACED] = is_monospaced(font)
    return settings


class _Spaces:
    """Keeps count of the runs of spaces, since one short element can stand for any number of them."""

    def __init__(self) -> None:
        self._total = 0

    def expand(self, node: Node) -> str:
        written = node.attribute("c") or ""
        count = int(written[:12]) if written.isdecimal() else 1
        self._total += count
        check_limit(self._total, MAX_TEXT, "characters")
        return " " * count


class _Story:
    """One flow of text: the body, a note, a text box, or the pages' headers and footers."""

    def __init__(self, part: Part, sheet: StyleSheet, spaces: _Spaces) -> None:
        self._part, self._sheet, self._spaces = part, sheet, spaces
        self._lines: list[Line] = []
        self._nested: list[Line] = []
        self._row: list[Atom] = []
        self._after_space = True
        self._citation: str | None = None

    def read(self, node: Node) -> list[Line]:
        self._blocks(node)
        return self._lines + self._nested

    def _blocks(self, parent: Node) -> None:
        previous: Paragraph | None = None
        markers: list[Node] = []
        for node in parent.elements:
            if node.name in _PARAGRAPHS:
                if previous and not previous.sealed_end:
                    previous.bridge = markers
                previous, markers = self._paragraph(node), []
            elif node.name in _BRIDGING:
                markers.append(node)
            else:
                previous = None
                if _INDEX.fullmatch(node.name) or (node.name == "text:section" and _is_generated(node)):
                    self._lines += [atoms.placeholder_line(self._part, found) for found in node.find(*_PARAGRAPHS)]
                elif node.name.startswith("drawing:"):
                    self._nested += _Story(self._part, self._sheet, self._spaces).read(node)
                elif node.name not in _UNREAD:
                    self._blocks(node)

    def _paragraph(self, node: Node) -> Paragraph:
        self._row, self._after_space = [atoms.FIELD_GOES_ON] if self._citation else [], True
        paragraph = Paragraph(self._part, node, self._row, sealed_start=bool(self._citation))
        style = self._sheet.settings(f"paragraph {node.attribute('style-name')}")
        self._content(node, (), {Trait.HEADING: node.name == "text:h", **style})
        paragraph.sealed_end = bool(self._citation)
        self._lines.append(Line([paragraph]))
        return paragraph

    def _content(self, parent: Node, path: tuple[Wrapper, ...], settings: Settings) -> None:
        traits = traits_of(settings)
        for node in parent.children:
            if isinstance(node, str):
                text = _WHITE_SPACE.sub(" ", node)
                if text := text.removeprefix(" ") if self._after_space else text:
                    self._add(Atom(text, path, None, traits))
                    self._after_space = text.endswith(" ")
            elif node.name in _CONTAINERS and node.children:
                style = self._sheet.settings(f"text {node.attribute('style-name')}")
                link = {Trait.LINK: True} if node.name == "text:a" else {}
                self._content(node, (*path, Wrapper(node.name, *node.tags)), {**settings, **style, **link})
            elif node.name == "text:s":
                self._add(Atom(self._spaces.expand(node), path, node, traits))
            elif node.name in _CHARACTERS:
                self._add(Atom(_CHARACTERS[node.name], path, node, traits))
            elif node.name == "text:bibliography-mark":
                self._add(Atom(OBJECT, path, node, atoms.CITATION))
            elif node.name in _CONTAINERS or _MARKER.fullmatch(node.name):
                self._marker(node, path)
            else:
                is_aside = node.name == "text:note" or node.attribute("anchor-type") not in (None, "as-char")
                self._add(Atom(OBJECT, path, node, atoms.ASIDE if is_aside else atoms.NOUN))
                self._nested += _Story(self._part, self._sheet, self._spaces).read(node)

    def _marker(self, node: Node, path: tuple[Wrapper, ...]) -> None:
        name = node.attribute("name") or ""
        if node.name.endswith("-start") and not self._citation and _MANAGED.match(name):
            self._add(Atom(OBJECT, path, node, atoms.CITATION))
            self._citation = name
        else:
            self._row.append(Atom("", path, node))
            if node.name == ":fieldmark-end" or (node.name.endswith("-end") and name == self._citation):
                self._citation = None

    def _add(self, atom: Atom) -> None:
        self._row.append(Atom("", atom.path, atom.node, unshown=atom.text) if self._citation else atom)
        self._after_space = False


def _is_generated(section: Node) -> bool:
    is_linked = section.child("text:section-source") is not None
    return (
        is_linked or section.attribute("protected") == "true" or bool(_MANAGED.match(section.attribute("name") or ""))
    )


class _Writer:
    prefix = "text"
    tracked = False

    def head(self, owner: Paragraph, last: Paragraph, ending: Ending) -> bytes:
        return b""

    def text(self, text: str, path: tuple[Wrapper, ...], before: str, is_last: bool) -> bytes:
        """White space collapses (ODF 1.3 part 3, 6.1.2), so only a single space after other text is written as one."""
        trailing = is_last and text.endswith(" ")
        follows_text = before.strip() != ""
        written = _NEEDS_ELEMENT.sub(_white_space, "." * follows_text + escape(text[: len(text) - trailing]))
        return (written[follows_text:] + "<text:s/>" * trailing).encode()

    def opening(self, wrapper: Wrapper, again: bool) -> bytes:
        return atoms.without_identifiers(wrapper.opening) if again else wrapper.opening

    def bare_path(self, paragraph: Paragraph, like: Atom | None) -> tuple[Wrapper, ...]:
        return tuple(wrapper for wrapper in like.path if wrapper.name == "text:span") if like else ()

    def inserted(self, path: tuple[Wrapper, ...]) -> tuple[Wrapper, ...]:
        return path

    def deleted(self, atoms: list[Atom]) -> list[Atom]:
        return []


def _white_space(match: re.Match[str]) -> str:
    if match[0][0] != " ":
        return "<text:tab/>" if match[0] == "\t" else "<text:line-break/>"
    return "<text:s/>" if len(match[0]) == 1 else f'<text:s text:c="{len(match[0])}"/>'


ODT = PackageFormat(
    (".odt", ".ott"),
    lambda archive: "content.xml" in archive or _MANIFEST in archive,
    _read,
    lambda parts, tracked: _Writer(),
)
