"""Tracked changes in OpenDocument text (ODF 1.3 part 3, 5.5): marks in the text, and a list of changed regions.

An insertion is whatever lies between two marks, even over paragraphs. So the writer only leaves *claims* on what it
adds, and `ChangeMarks` then sets the real marks in the whole part, cutting other ranges where a claim lies in them.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from xml.sax.saxutils import quoteattr

from lexassist.formats.office.protocol import RemarkText
from lexassist.formats.office.tree import BytePatch, Node, adding, parse, patched
from lexassist.formats.tracking import RemarkKind
from lexassist.text.prose import OBJECT

PARAGRAPHS = ("text:p", "text:h")
CHANGE_MARKS = ("text:change", "text:change-start", "text:change-end")
_CLAIM = "claim:"  # no identifier has a colon
_ODF = "urn:oasis:names:tc:opendocument:xmlns"
_NAMESPACES = {"text": f"{_ODF}:text:1.0", "office": f"{_ODF}:office:1.0", "dc": "http://purl.org/dc/elements/1.1/"}
_HOLDS_LIST = re.compile(r"office:text|(?:style)?:(?:header|footer)(?:-left|-first)?")
_OWN_STORY = re.compile(r"text:note|office:annotation|text:deletion|drawing:(?!a$).*")
_SEE_THROUGH = ("text:span", "text:a", "text:soft-page-break")
_OWN_ID = re.compile(rb"""(\s\w+:id\s*=\s*["'])[^"']*""")
_SWITCH = re.compile(rb"""\s\w+:track-changes\s*=\s*["']\w*["']""")
_STAND_INS = {
    "text:s": " ",
    "text:tab": "\t",
    "text:line-break": " ",
    "text:note": OBJECT,
    "drawing:frame": OBJECT,
    "office:annotation": "",
}


def read_changes(listings: Iterable[Node]) -> dict[str, RemarkText]:
    changes = {}
    for region in (region for listing in listings for region in listing.elements):
        for name, kind in (("text:insertion", RemarkKind.INSERTION), ("text:deletion", RemarkKind.DELETION)):
            if change := region.child(name):
                info = change.child("office:change-info") or change
                changes[region.attribute("id") or ""] = remark_text(kind, info, change)
    return changes


def remark_text(kind: RemarkKind, info: Node, content: Node) -> RemarkText:
    creator = info.child(":creator")
    blocks = (node for node in content.elements if node.name != "office:change-info")
    paragraphs = (found for node in blocks for found in ([node] if node.name in PARAGRAPHS else node.find(*PARAGRAPHS)))
    return RemarkText(kind, creator.text if creator else "", "\n".join(map(_words, paragraphs)))


def _words(node: Node | str) -> str:
    if isinstance(node, str):
        return node
    return _STAND_INS[node.name] if node.name in _STAND_INS else "".join(map(_words, node.children))


def claim(key: str | None) -> bytes:
    """What follows is part of the insertion with this key, or of none if it is empty. None ends the claim."""
    return change_mark("change-end" if key is None else "change-start", _CLAIM + (key or ""))


def change_mark(name: str, key: str, declaration: str = "") -> bytes:
    return f"<text:{name}{declaration} text:change-id={quoteattr(key)}/>".encode()


@dataclass(eq=False)
class _Range:
    key: str
    start: Node
    listing: Node
    end: Node | None = None
    is_empty: bool = True


class ChangeMarks:
    """For one written part. `new` has the content of each region that the writer made, by its key."""

    def __init__(self, root: Node, new: Mapping[str, bytes], keys: Iterator[str]) -> None:
        self._root, self._new, self._keys = root, new, keys
        self._old: dict[str, Node] = {}
        self._used: set[str] = set()
        self._ranges: list[_Range] = []
        self._marks: dict[Node, list[bytes]] = {}  # what takes the place of each mark
        self._regions: defaultdict[Node, list[bytes]] = defaultdict(list)
        self._declared = {
            prefix: "" if f'xmlns:{prefix}="{uri}"'.encode() in root.tags[0] else f' xmlns:{prefix}="{uri}"'
            for prefix, uri in _NAMESPACES.items()
        }

    def patches(self, switch: bool | None) -> list[BytePatch]:
        self._story(self._root, self._root)
        patches = self._mark_patches()
        emptied = {each.key for each in self._ranges} - self._used
        patches += [BytePatch(region.start, region.end, b"") for key in emptied if (region := self._old.get(key))]
        body = self._root.child("office:body", "office:text")
        for holder in dict.fromkeys([*self._regions, *([body] if body and switch is not None else [])]):
            patches += self._listed(holder, switch if holder is body else None)
        return patches

    def _mark_patches(self) -> list[BytePatch]:
        for each in self._ranges:
            if not each.is_empty:
                key = self._unused(each.key, each.listing)
                for mark, name in ((each.start, "change-start"), (each.end, "change-end")):
                    if mark:
                        self._marks[mark].append(self._mark(name, key, mark))
        return [BytePatch(mark.start, mark.end, b"".join(xml)) for mark, xml in self._marks.items()]

    def _story(self, story: Node, listing: Node) -> None:
        """`listing` is the element that holds the story's list of changes."""
        listing = story if _HOLDS_LIST.fullmatch(story.name) else listing
        marked: list[str] = []  # the ranges that the file's own marks have opened
        claimed: str | None = None
        current: dict[str, _Range] = {}
        for node in self._flow(story, listing):
            key = node.attribute("change-id") or "" if isinstance(node, Node) and node.name in CHANGE_MARKS else None
            if isinstance(node, str) or key is None or node.name == "text:change":
                for each in current.values():
                    each.is_empty = False
                if isinstance(node, Node) and key is not None:
                    self._marks[node] = [self._mark("change", self._unused(key, listing), node)]
                continue
            if key.startswith(_CLAIM):
                claimed = key.removeprefix(_CLAIM) if node.name == "text:change-start" else None
            elif node.name == "text:change-start":
                marked.append(key)
            elif key in marked:
                marked.remove(key)
            else:
                continue
            self._marks[node] = []
            wanted = marked if claimed is None else [claimed] * bool(claimed)
            for ended in [key for key in current if key not in wanted]:
                current.pop(ended).end = node
            for started in (key for key in wanted if key not in current):
                current[started] = _Range(started, node, listing)
                self._ranges.append(current[started])

    def _flow(self, parent: Node, listing: Node) -> Iterator[Node | str]:
        """The marks and the content of one story, in order. The stories inside it are dealt with on the way."""
        for node in parent.children:
            if isinstance(node, str):
                yield node
            elif node.name == "text:changed-region":
                self._old[node.attribute("id") or ""] = node
            elif _OWN_STORY.fullmatch(node.name) or _HOLDS_LIST.fullmatch(node.name):
                yield node
                self._story(node, listing)
            else:
                yield from [node] * (node.name not in _SEE_THROUGH)
                yield from self._flow(node, listing)

    def _unused(self, key: str, listing: Node) -> str:
        """The key; or, since a region has only one place in the text, that of a copy of its region."""
        old, is_used = self._old.get(key), key in self._used
        self._used.add(key)
        if key not in self._new and not (old and is_used):
            return key
        new = next(self._keys)
        if old:
            tag = old.tags[0]
            self._regions[listing].append(_OWN_ID.sub(rb"\g<1>" + new.encode(), tag) + old.raw[len(tag) :])
        else:
            opening = f'<text:changed-region{"".join(self._declared.values())} xml:id="{new}" text:id="{new}">'
            region = self._nested(opening.encode() + self._new[key] + b"</text:changed-region>", listing)
            self._regions[listing].append(region)
        return new

    def _nested(self, region: bytes, listing: Node) -> bytes:
        """A deleted note may have changes of its own. They get regions apart from those of the note that moved."""
        if b"change-id" not in region:
            return region
        opening, closing = self._root.tags
        root = parse(opening + region + closing)[0]
        patches = []
        keys: dict[str, str] = {}
        for mark in root.find(*CHANGE_MARKS):
            key = mark.attribute("change-id") or ""
            if key not in keys:
                was_used = key in self._used
                self._used.add(key)
                keys[key] = self._unused(key, listing)
                self._used -= set() if was_used else {key}
            patches.append(BytePatch(mark.start, mark.end, self._mark(mark.name[5:], keys[key], mark)))
        return patched(root.data, patches)[len(opening) : -len(closing)]

    def _mark(self, name: str, key: str, old: Node) -> bytes:
        is_same = old.name == f"text:{name}" and old.attribute("change-id") == key
        return old.raw if is_same else change_mark(name, key, self._declared["text"])

    def _listed(self, holder: Node, switch: bool | None) -> list[BytePatch]:
        regions, listing = b"".join(self._regions[holder]), holder.child("text:tracked-changes")
        setting = b' text:track-changes="%s"' % (b"true" if switch else b"false")
        if listing is None:
            opening = f"<text:tracked-changes{self._declared['text']}".encode()
            opening += setting * (holder.name == "office:text")
            return [adding(holder, opening + b">" + regions + b"</text:tracked-changes>", holder.child("office:forms"))]
        old, closing = listing.tags
        new = old if switch is None else _SWITCH.sub(b"", old[:-1]) + setting.replace(b"text:", listing.prefix) + b">"
        if not listing.children:
            return [BytePatch(listing.start, listing.end, new + regions + closing)]
        end = listing.closed_at
        return [BytePatch(listing.start, listing.start + len(old), new), BytePatch(end, end, regions)]


def free_keys(taken: bytes) -> Iterator[str]:
    """Identifiers for new regions."""
    highest = max(map(int, re.findall(rb"""["']ct(\d{1,30})["']""", taken)), default=0)
    return (f"ct{number}" for number in count(highest + 1))
