"""Writing WordprocessingML, with or without tracked changes (ECMA-376 part 1, 17.13.5)."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cached_property
from itertools import count
from xml.sax.saxutils import escape

from lexassist.formats.office.archive import Part
from lexassist.formats.office.atoms import LINE_BREAK, Atom, Ending, Paragraph, Wrapper
from lexassist.formats.office.tree import Node

AUTHOR = "LexAssist"
_ELEMENTS = {"\t": "<w:tab/>", LINE_BREAK: "<w:br/>"}
_INSERTIONS = ("w:ins", "w:moveTo")
_REVISIONS = ("w:ins", "w:del", "w:moveFrom", "w:moveTo", "w:rPrChange")
_ID = re.compile(rb""":id=["'](\d{1,9})["']""")
_REVISION_ID = re.compile(rb"""(<(?:\w+:)?(?:ins|del|moveTo|rPrChange)\s(?:[^>]*?\s)?\w+:id=["'])[^"']*""")
_CONTROL_ID = re.compile(rb"<(?:\w+:)?id\s[^>]*/>")
_FORMAT_CHANGE = re.compile(rb"<((?:\w+:)?rPrChange)\b.*</\1>", re.DOTALL)


class WordWriter:
    prefix = "w"

    def __init__(self, parts: Sequence[Part], tracked: bool) -> None:
        self.tracked = tracked
        self._parts = parts
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def head(self, owner: Paragraph, last: Paragraph, ending: Ending) -> bytes:
        own = owner.node.child("w:pPr")
        if owner is last and ending is Ending.KEPT:
            return own.raw if own else b""
        formatting = [node for node in _children(own) if node.name not in ("w:rPr", "w:sectPr", "w:pPrChange")]
        mark = _children(last.node.child("w:pPr", "w:rPr"))
        tail = [last.node.child("w:pPr", "w:sectPr"), owner.node.child("w:pPr", "w:pPrChange")]
        if ending is Ending.INSERTED:
            mark, tail = [node for node in mark if node.name not in _REVISIONS], []
        marks = [node.raw for node in mark]
        if self.tracked and ending is not Ending.KEPT:
            change = self._revision("w:ins" if ending is Ending.INSERTED else "w:del")
            # The schema puts an insertion first and a deletion second.
            marks.insert(sum(node.name == "w:ins" for node in mark), self.opening(change, False)[:-1] + b"/>")
        content = [node.raw for node in formatting] + [_element(b"w:rPr", marks)] + [node.raw for node in tail if node]
        return _element(b"w:pPr", content)

    def text(self, text: str, path: tuple[Wrapper, ...], before: str, is_last: bool) -> bytes:
        name = "w:delText" if any(wrapper.name == "w:del" for wrapper in path) else "w:t"
        pieces = filter(None, re.split(f"([{''.join(_ELEMENTS)}])", text))
        return "".join(
            _ELEMENTS.get(piece) or f'<{name} xml:space="preserve">{escape(piece)}</{name}>' for piece in pieces
        ).encode()

    def opening(self, wrapper: Wrapper, again: bool) -> bytes:
        if not again and b'w:id=""' not in wrapper.opening:
            return wrapper.opening
        renumbered = _REVISION_ID.sub(lambda match: match[1] + b"%d" % next(self._free_ids), wrapper.opening)
        return _CONTROL_ID.sub(b"", renumbered)

    def bare_path(self, paragraph: Paragraph, like: Atom | None) -> tuple[Wrapper, ...]:
        if like:
            return self._new_run(like.path)
        mark = [node.raw for node in _children(paragraph.node.child("w:pPr", "w:rPr")) if node.name not in _REVISIONS]
        return (Wrapper("w:r", b"<w:r>" + _element(b"w:rPr", mark), b"</w:r>"),)

    def inserted(self, path: tuple[Wrapper, ...]) -> tuple[Wrapper, ...]:
        if not self.tracked:
            return path
        # Insertions do not nest: a co-author's is closed before the new one, and opened again after it.
        outer = path[:-1]
        while outer and outer[-1].name in _INSERTIONS:
            outer = outer[:-1]
        return (*outer, self._revision("w:ins"), *self._new_run(path))

    def deleted(self, atoms: list[Atom]) -> list[Atom]:
        if not self.tracked:
            return []
        deletion = self._revision("w:del")
        return [
            Atom(text, (*path[:-1], deletion, *path[-1:]), None if node is None or node.name == "w:t" else node)
            for text, path, node, *_ in atoms
        ]

    def _new_run(self, path: tuple[Wrapper, ...]) -> tuple[Wrapper, ...]:
        return tuple(Wrapper(run.name, _FORMAT_CHANGE.sub(b"", run.opening), run.closing) for run in path[-1:])

    def _revision(self, name: str) -> Wrapper:
        """It gets its identifier each time that it is opened."""
        opening = f'<{name} w:id="" w:author="{AUTHOR}" w:date="{self._date}">'
        return Wrapper(name, opening.encode(), f"</{name}>".encode())

    @cached_property
    def _free_ids(self) -> Iterator[int]:
        return count(1 + max((int(found) for part in self._parts for found in _ID.findall(part.data)), default=0))


def _children(node: Node | None) -> list[Node]:
    return node.elements if node else []


def _element(name: bytes, content: list[bytes]) -> bytes:
    joined = b"".join(content)
    return joined and b"<%s>%s</%s>" % (name, joined, name)
