"""Writing WordprocessingML, with or without tracked changes (ECMA-376 part 1, 17.13.5)."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cached_property
from itertools import count
from xml.sax.saxutils import escape, quoteattr

from lexassist.formats.office.archive import Part
from lexassist.formats.office.atoms import LINE_BREAK, Atom, Fate, Item, ParagraphElement, Wrapper
from lexassist.formats.office.docx_notes import renumbered, with_copied_marks
from lexassist.formats.office.docx_remarks import INSERTIONS, REMOVALS
from lexassist.formats.office.docx_settings import WordSettings
from lexassist.formats.office.docx_styles import WordStyles
from lexassist.formats.office.protocol import ParagraphPiece, Renderer
from lexassist.formats.office.tree import Node

_ELEMENTS = {"\t": "<w:tab/>", LINE_BREAK: "<w:br/>"}
_REVISIONS = (*INSERTIONS, *REMOVALS, "w:rPrChange")
_BEFORE_PAGE_BREAK = ("w:pStyle", "w:keepNext", "w:keepLines")  # in the schema's order of properties
_ID = re.compile(rb"""[:\s]id=["'](\d{1,9})["']""")
_UNIQUE_ID = re.compile(
    rb"""(<(?:\w+:)?(?:ins|del|moveTo|moveFrom|[rp]PrChange|docPr)\s(?:[^>]*?\s)?(?:\w+:)?id=["'])[^"']*"""
)
_CONTROL_ID = re.compile(rb"<(?:\w+:)?id\s[^>]*/>")
_ONLY_ONCE = re.compile(
    rb"""<(?:\w+:)?(?:bookmark(?:Start|End)|comment(?:RangeStart|RangeEnd|Reference))\s[^>]*/>"""
    rb"""|\s\w+:(?:paraId|textId)=["']\w*["']"""
)
_FORMAT_CHANGE = re.compile(rb"<((?:\w+:)?rPrChange)\b.*</\1>", re.DOTALL)
_LIVE_TEXT = re.compile(rb"(</?(?:\w+:)?)(t|instrText)(?=[\s/>])")
_DELETED_TEXT = {b"t": b"delText", b"instrText": b"delInstrText"}


class WordWriter:
    """The first of `parts` is the main document."""

    prefix = "w"

    def __init__(
        self, parts: Sequence[Part], notes: Sequence[Part], styles: WordStyles, settings: WordSettings, author: str
    ) -> None:
        self._parts, self._notes, self._styles, self._settings, self.author = parts, notes, styles, settings, author
        self._signature = f'w:id="" w:author={quoteattr(author)} w:date="{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"'
        self._changes = {Fate.INSERTED: self._revision("w:ins"), Fate.DELETED: self._revision("w:del")}

    def recorded(self, items: list[Item], renderer: Renderer) -> list[Item]:
        return [self._recorded(item, renderer) if isinstance(item, Atom) else item for item in items]

    def start(self, tag: bytes, piece: ParagraphPiece) -> bytes:
        own, old = (paragraph.node.child("w:pPr") for paragraph in (piece.owner, piece.last))
        formatting = self._formatting(own, may_start_page=piece.is_first)
        if own is old and piece.fate in (Fate.KEPT, Fate.MOVED) and formatting == self._formatting(own):
            return tag + (own.raw if own else b"")
        mark = _children(old and old.child("w:rPr"))
        section, change = _raw(old, "w:sectPr"), _raw(old if piece.is_tracked else own, "w:pPrChange")
        if piece.fate in (Fate.INSERTED, Fate.ADDED):
            mark, section, change = [node for node in mark if node.name not in _REVISIONS], b"", b""
        elif piece.is_tracked and not change and formatting != (before := self._formatting(old)):
            wrapper = self._revision("w:pPrChange")
            change = self.opening(wrapper, False) + b"<w:pPr>" + before + b"</w:pPr>" + wrapper.closing
        marks = [node.raw for node in mark]
        if piece.fate in self._changes:  # the schema puts an insertion first and a deletion second
            revision = self.opening(self._changes[piece.fate], False)[:-1] + b"/>"
            marks.insert(sum(node.name == "w:ins" for node in mark), revision)
        return tag + _element(b"w:pPr", [formatting, _element(b"w:rPr", marks), section, change])

    def text(self, text: str, path: tuple[Wrapper, ...], before: str, is_last: bool) -> bytes:
        name = "w:delText" if any(wrapper.name == "w:del" for wrapper in path) else "w:t"
        pieces = filter(None, re.split(f"([{''.join(_ELEMENTS)}])", text))
        return "".join(
            _ELEMENTS.get(piece) or f'<{name} xml:space="preserve">{escape(piece)}</{name}>' for piece in pieces
        ).encode()

    def opening(self, wrapper: Wrapper, again: bool) -> bytes:
        return self._with_new_ids(wrapper.opening) if again or b'w:id=""' in wrapper.opening else wrapper.opening

    def bare_path(self, paragraph: ParagraphElement, like: Atom | None) -> tuple[Wrapper, ...]:
        if like:
            return like.path[-1:]
        mark = [node.raw for node in _children(paragraph.node.child("w:pPr", "w:rPr")) if node.name not in _REVISIONS]
        return (Wrapper("w:r", b"<w:r>" + _element(b"w:rPr", mark), b"</w:r>"),)

    def finish(self, parts: dict[Part, bytes], switch: bool | None) -> dict[Part, bytes]:
        main, parts = self._parts[0], dict(parts)
        for notes in self._notes if main in parts else ():
            parts[main], parts[notes] = renumbered(main.data, parts[main], parts.get(notes, notes.data), self._copy)
        return parts if switch is None else parts | self._settings.switched(switch)

    def _recorded(self, atom: Atom, renderer: Renderer) -> Atom:
        if atom.fate in (Fate.KEPT, Fate.MOVED):
            return atom._replace(xml=self._copy(renderer.element(atom.node))) if atom.copy and atom.node else atom
        # What the writer adds lies in nobody else's insertion: that is closed before it, and opened again after.
        path = atom.path
        if atom.fate is not Fate.DELETED:
            path = tuple(_without_format_change(wrapper) for wrapper in path if wrapper.name not in INSERTIONS)
        in_run = bool(path) and path[-1].name == "w:r"
        if change := self._changes.get(atom.fate):
            path = (*path[:-1], change, path[-1]) if in_run else (*path, change)
        if atom.node is None:
            return atom._replace(path=path)
        xml = atom.node.raw if atom.fate is Fate.DELETED else renderer.element(atom.node)
        if change and atom.node.name == "w:fldSimple":
            xml = _as_complex_field(atom.node)
        if atom.fate is Fate.DELETED and (not in_run or atom.node.name in ("w:t", "w:instrText")):
            xml = _as_deleted(xml, atom.node)
        return atom._replace(path=path, xml=self._copy(xml) if atom.copy else xml)

    def _formatting(self, properties: Node | None, may_start_page: bool = True) -> bytes:
        nodes = [node for node in _children(properties) if node.name not in ("w:rPr", "w:sectPr", "w:pPrChange")]
        written = [node.raw for node in nodes if may_start_page or node.name != "w:pageBreakBefore"]
        if not may_start_page and self._styles.style_starts_page(properties):
            written.insert(sum(node.name in _BEFORE_PAGE_BREAK for node in nodes), b'<w:pageBreakBefore w:val="0"/>')
        return b"".join(written)

    def _copy(self, xml: bytes) -> bytes:
        return with_copied_marks(self._with_new_ids(_ONLY_ONCE.sub(b"", xml)))

    def _with_new_ids(self, xml: bytes) -> bytes:
        return _CONTROL_ID.sub(b"", _UNIQUE_ID.sub(lambda match: match[1] + b"%d" % next(self._free_ids), xml))

    def _revision(self, name: str) -> Wrapper:
        """It gets its identifier each time that it is opened."""
        return Wrapper(name, f"<{name} {self._signature}>".encode(), f"</{name}>".encode())

    @cached_property
    def _free_ids(self) -> Iterator[int]:
        return count(1 + max((int(found) for part in self._parts for found in _ID.findall(part.data)), default=0))


def _without_format_change(wrapper: Wrapper) -> Wrapper:
    opening = _FORMAT_CHANGE.sub(b"", wrapper.opening)
    return wrapper if opening == wrapper.opening else Wrapper(wrapper.name, opening, wrapper.closing)


def _as_complex_field(simple: Node) -> bytes:
    """The schema allows no simple field inside a revision."""
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'.encode() for step in ("begin", "separate", "end")
    )
    instruction = (
        f'<w:r><w:instrText xml:space="preserve">{escape(simple.attribute("instr") or "")}</w:instrText></w:r>'
    )
    return b"".join([begin, instruction.encode(), separate, *(run.raw for run in simple.find("w:r")), end])


def _as_deleted(xml: bytes, node: Node) -> bytes:
    """Maths has text elements of its own, which keep their name."""
    prefixes = {b"w:", node.prefix} if node.name.startswith("w:") else ()
    return _LIVE_TEXT.sub(
        lambda match: match[1] + _DELETED_TEXT[match[2]] if match[1].lstrip(b"</") in prefixes else match[0], xml
    )


def _children(node: Node | None) -> list[Node]:
    return node.elements if node else []


def _raw(parent: Node | None, name: str) -> bytes:
    child = parent.child(name) if parent else None
    return child.raw if child else b""


def _element(name: bytes, content: list[bytes]) -> bytes:
    joined = b"".join(content)
    return joined and b"<%s>%s</%s>" % (name, joined, name)
