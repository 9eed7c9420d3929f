"""XML as a tree that knows where each element lies in its bytes, so that the rest can be left exactly as it is."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from xml.parsers import expat

from lexassist.errors import InputError
from lexassist.formats.limits import MAX_DEPTH, check_limit

_START_TAG = re.compile(rb"""<([^\s/>]+)(?:[^>"']+|"[^"]*"|'[^']*')*+>""")
_ATTRIBUTE = re.compile(rb"""\s(?:[^\s=:]+:)?([^\s=:]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
# Elements are named by these prefixes, whichever ones the file uses.
_PREFIXES = {
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main": "w",
    "http://purl.oclc.org/ooxml/wordprocessingml/main": "w",
    "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc",
    **{
        f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0": name
        for name in ("office", "text", "style", "table", "drawing")
    },
}


class Node:
    """An element. `name` is like `w:p`, or `:name` in a namespace that does not matter here."""

    __slots__ = ("children", "closed_at", "data", "name", "start")

    def __init__(self, name: str, data: bytes, start: int) -> None:
        self.name, self.data, self.start, self.closed_at = name, data, start, start
        self.children: Sequence[Node | str] = ()

    @property
    def end(self) -> int:
        if not self.children and self.data.endswith(b"/>", 0, self.closed_at):
            return self.closed_at
        return self.data.index(b">", self.closed_at) + 1

    @property
    def raw(self) -> bytes:
        return self.data[self.start : self.end]

    @property
    def tags(self) -> tuple[bytes, bytes]:
        """Its start and end tags; an empty element gets both too."""
        tag = _START_TAG.match(self.data, self.start)
        assert tag
        return tag[0][:-1].removesuffix(b"/") + b">", b"</" + tag[1] + b">"

    @property
    def prefix(self) -> bytes:
        """As the file has it, with its colon; empty if there is none."""
        name = self.tags[1][2:]
        return name[: name.find(b":") + 1]

    @property
    def text(self) -> str:
        return "".join([child for child in self.children if isinstance(child, str)])

    @property
    def elements(self) -> list[Node]:
        return [child for child in self.children if isinstance(child, Node)]

    def attribute(self, local_name: str) -> str | None:
        for name, double_quoted, single_quoted in _ATTRIBUTE.findall(self.tags[0]):
            if name == local_name.encode():
                return html.unescape((double_quoted or single_quoted).decode())
        return None

    def child(self, *path: str) -> Node | None:
        for child in self.children:
            if isinstance(child, Node) and child.name == path[0]:
                return child.child(*path[1:]) if path[1:] else child
        return None

    def find(self, *names: str) -> Iterator[Node]:
        """The outermost descendants with these names."""
        for child in self.elements:
            if child.name in names:
                yield child
            else:
                yield from child.find(*names)


class BytePatch(NamedTuple):
    start: int
    end: int
    data: bytes


def patched(data: bytes, patches: Iterable[BytePatch]) -> bytes:
    """Patches at one place keep their order."""
    pieces, position = [], 0
    for patch in sorted(patches, key=lambda patch: patch[:2]):
        pieces += [data[position : patch.start], patch.data]
        position = patch.end
    return b"".join([*pieces, data[position:]])


def adding(parent: Node, xml: bytes, after: Node | None = None) -> BytePatch:
    """The patch that adds children to an element: after one that it has, or else first."""
    if after:
        return BytePatch(after.end, after.end, xml)
    opening, closing = parent.tags
    if not parent.children:
        return BytePatch(parent.start, parent.end, opening + xml + closing)
    return BytePatch(parent.start + len(opening), parent.start + len(opening), xml)


class _Names(dict[str, str]):
    def __init__(self) -> None:
        self.namespaces: dict[str, str] = {}

    def __missing__(self, expanded: str) -> str:
        namespace, _, local = expanded.rpartition(" ")
        prefix = _PREFIXES.get(namespace, "")
        self.namespaces[prefix] = namespace
        name = self[expanded] = f"{prefix}:{local}"
        return name


def parse(data: bytes) -> tuple[Node, dict[str, str]]:
    """The root of XML in UTF-8, and the namespace behind each prefix. A DTD, and so any entity, is refused."""
    parser = expat.ParserCreate("utf-8", " ")
    names, top = _Names(), Node("", data, 0)
    nodes: list[Node] = [top]
    contents: list[list[Node | str]] = [[]]

    def start(name: str, attributes: object) -> None:
        node = Node(names[name], data, parser.CurrentByteIndex)
        contents[-1].append(node)
        nodes.append(node)
        contents.append([])
        if len(nodes) > MAX_DEPTH:
            check_limit(len(nodes) - 1, MAX_DEPTH, "levels of nesting")

    def end(name: str) -> None:
        node = nodes.pop()
        node.closed_at, node.children = parser.CurrentByteIndex, contents.pop() or ()

    def refuse_doctype(*declaration: object) -> None:
        raise InputError("Its XML has a DOCTYPE, which is never read. Save it again from Word or LibreOffice.")

    parser.buffer_text = parser.ordered_attributes = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda text: contents[-1].append(text)
    parser.StartDoctypeDeclHandler = refuse_doctype
    try:
        parser.Parse(data, True)
    finally:  # the handlers refer to the parser, and that cycle would keep the whole tree alive
        parser.StartElementHandler = parser.EndElementHandler = None
    root = contents[0][0]
    assert isinstance(root, Node)
    return root, names.namespaces
