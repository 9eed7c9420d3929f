"""Writing OpenDocument text, with or without tracked changes."""

import re
import secrets
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from xml.sax.saxutils import escape

from lexassist.formats.office.archive import Part
from lexassist.formats.office.atoms import (
    LINE_BREAK,
    Atom,
    Fate,
    Insertion,
    Item,
    ParagraphElement,
    ParagraphEnd,
    PastedStart,
    Wrapper,
)
from lexassist.formats.office.odt_changes import ChangeMarks, change_mark, claim, free_keys
from lexassist.formats.office.odt_styles import BreaklessStyles
from lexassist.formats.office.protocol import ParagraphPiece, Renderer, without_identifiers
from lexassist.formats.office.stylesheet import StyleSheet
from lexassist.formats.office.tree import Node, parse, patched

_NEEDS_ELEMENT = re.compile(rf"[\t{LINE_BREAK}]|(?<!\S) +")
_OWN_INSERTION = "new:insertion"
# The attributes that name one element, where a copy needs another name.
_NAMED = re.compile(
    rb"""(\s(?:(?:xml|text|draw):id|(?:draw|office):name)"""
    rb"""|<\w+:(?:bookmark|reference-mark|fieldmark)[\w-]*\s(?:[^>]*?\s)?\w+:name"""
    rb"""|<\w+:sequence\s(?:[^>]*?\s)?\w+:ref-name)=("[^"]*|'[^']*)"""
)


class OdtWriter:
    prefix = "text"

    def __init__(self, content: Part, root: Node, sheet: StyleSheet, author: str) -> None:
        self._content, self.author = content, author
        self._styles = BreaklessStyles(sheet, root)
        listing = root.child("office:body", "office:text", "text:tracked-changes")
        self._old_regions = {region.attribute("id"): region for region in (listing.elements if listing else ())}
        date = datetime.now().isoformat(timespec="seconds")  # LibreOffice reads and writes local time here
        creator = f"<dc:creator>{escape(author)}</dc:creator><dc:date>{date}</dc:date>"
        self._info = f"<office:change-info>{creator}</office:change-info>".encode()
        self._regions = {_OWN_INSERTION: b"<text:insertion>%s</text:insertion>" % self._info}
        self._copy_suffix = f"c{secrets.token_hex(3)}"

    def recorded(self, items: list[Item], renderer: Renderer) -> list[Item]:
        result: list[Item] = []
        claimed: str | None = None
        path: tuple[Wrapper, ...] = ()
        for item in self._with_deletions_marked(items, renderer):
            if not isinstance(item, PastedStart) and item.fate is not Fate.REMOVED:
                last_path, path, wanted = path, item.path if isinstance(item, Atom) else (), _claim_for(item)
                if wanted != claimed:
                    result.append(Atom("", last_path if wanted is None else path, xml=claim(wanted)))
                    claimed = wanted
            if isinstance(item, Atom) and item.copy and item.node:
                item = item._replace(xml=self._copy(renderer.element(item.node), item.copy))
            result.append(item)
        return result

    def start(self, tag: bytes, piece: ParagraphPiece) -> bytes:
        if piece.owner.part is not self._content or (piece.is_first and piece.is_last):
            return tag
        return self._styles.restyled(tag, piece.owner.node, is_first=piece.is_first, is_last=piece.is_last)

    def text(self, text: str, path: tuple[Wrapper, ...], before: str, is_last: bool) -> bytes:
        """White space collapses (ODF 1.3 part 3, 6.1.2), so only a single space after other text is written as one."""
        trailing = is_last and text.endswith(" ")
        follows_text = before.strip() != ""
        written = _NEEDS_ELEMENT.sub(_white_space, "." * follows_text + escape(text[: len(text) - trailing]))
        return (written[follows_text:] + "<text:s/>" * trailing).encode()

    def opening(self, wrapper: Wrapper, again: bool) -> bytes:
        return without_identifiers(wrapper.opening) if again else wrapper.opening

    def bare_path(self, paragraph: ParagraphElement, like: Atom | None) -> tuple[Wrapper, ...]:
        return tuple(wrapper for wrapper in like.path if wrapper.name == "text:span") if like else ()

    def finish(self, parts: dict[Part, bytes], switch: bool | None) -> dict[Part, bytes]:
        parts = parts if switch is None else {self._content: self._content.data} | parts
        keys, finished = free_keys(self._content.data + b"".join(parts.values())), {}
        for part, data in parts.items():
            root = parse(data)[0]
            patches = ChangeMarks(root, self._regions, keys).patches(switch) + self._styles.patches(root)
            finished[part] = patched(data, patches)
        return finished

    def _with_deletions_marked(self, items: list[Item], renderer: Renderer) -> Iterator[Item]:
        """Deleted text goes into a region and leaves a mark. Paragraphs whose ends are deleted are joined."""
        position = 0
        for (is_deleted, insertion), group in groupby(items, key=_deletion_of):
            run = list(group)
            position += len(run)
            if not is_deleted:
                yield from run
                continue
            following = (items[index] for index in range(position, len(items)))
            last = next(item.paragraph for item in following if isinstance(item, ParagraphEnd))
            content = renderer.paragraphs([*map(self._as_kept, run), ParagraphEnd("\n", last)])
            key = f"new:deletion{len(self._regions)}"
            self._regions[key] = b"<text:deletion>%s%s</text:deletion>" % (self._info, content) + self._under(insertion)
            yield Atom("", (), fate=Fate.ADDED, xml=change_mark("change", key))
            yield from (item._replace(fate=Fate.REMOVED) for item in run if isinstance(item, ParagraphEnd))

    def _under(self, insertion: Insertion | None) -> bytes:
        """As LibreOffice does, a deletion of inserted text names that insertion, so that rejecting it restores both."""
        region = self._old_regions.get(insertion.key) if insertion else None
        inserted = region.child("text:insertion") if region else None
        return inserted.raw if inserted else b""

    def _as_kept(self, item: Item) -> Item:
        if isinstance(item, Atom) and item.node:
            return item._replace(fate=Fate.KEPT, xml=self._copy(item.node.raw, item.copy))
        return item if isinstance(item, PastedStart) else item._replace(fate=Fate.KEPT)

    def _copy(self, xml: bytes, number: int) -> bytes:
        suffix = f"{self._copy_suffix}{number}".replace("-", "x").encode()
        return _NAMED.sub(lambda match: match[0] + suffix, xml) if number else xml


def _insertion_of(item: Atom | ParagraphEnd) -> Insertion | None:
    return item.insertion if isinstance(item, Atom) else (item.source or item.paragraph).insertion


def _deletion_of(item: Item) -> tuple[bool, Insertion | None]:
    if isinstance(item, PastedStart) or item.fate is not Fate.DELETED:
        return False, None
    return True, _insertion_of(item)


def _claim_for(item: Atom | ParagraphEnd) -> str | None:
    if item.fate is Fate.MOVED and (insertion := _insertion_of(item)):
        return insertion.key
    return {Fate.KEPT: None, Fate.INSERTED: _OWN_INSERTION}.get(item.fate, "")


def _white_space(match: re.Match[str]) -> str:
    if match[0][0] != " ":
        return "<text:tab/>" if match[0] == "\t" else "<text:line-break/>"
    return "<text:s/>" if len(match[0]) == 1 else f'<text:s text:c="{len(match[0])}"/>'
