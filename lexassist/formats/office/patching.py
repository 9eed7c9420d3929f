"""Writing edited paragraphs into a part's own bytes. Every byte outside them stays as it is."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from lexassist.formats.narrowing import shared_ends
from lexassist.formats.office.archive import Part
from lexassist.formats.office.atoms import (
    FIELD_GOES_ON,
    Atom,
    Ending,
    Line,
    Paragraph,
    Wrapper,
    Writer,
    without_identifiers,
)
from lexassist.formats.office.splicing import Item, splice
from lexassist.text.edits import Edit
from lexassist.text.prose import OBJECT


class _Group(NamedTuple):
    """Lines that are written together, with edits that count from the first."""

    lines: Sequence[Line]
    edits: list[Edit]

    @property
    def start(self) -> int:
        return self.lines[0].paragraphs[0].node.start


class _Patch(NamedTuple):
    start: int
    end: int
    data: bytes


def patch_parts(lines: Sequence[Line], starts: list[int], edits: Sequence[Edit], writer: Writer) -> dict[Part, bytes]:
    """The new bytes of each part that the edits touch. `starts` are the offsets of the lines."""
    patches: defaultdict[Part, list[_Patch]] = defaultdict(list)
    # Backwards, so that a text box or a note is written before the paragraph that holds it.
    for group in sorted(_groups(lines, starts, edits), key=lambda group: -group.start):
        last = group.lines[-1].paragraphs[-1]
        later, inner = patches[last.part], []
        while later and later[-1].start < last.node.end:
            inner.append(later.pop())
        written = _Output(last.part, inner, writer).paragraphs(splice(*group, writer), group.lines)
        later.append(_Patch(group.start, last.node.end, written))
    return {part: _patched(part.data, 0, len(part.data), made[::-1]) for part, made in patches.items()}


def _groups(lines: Sequence[Line], starts: list[int], edits: Sequence[Edit]) -> Iterator[_Group]:
    runs: list[tuple[int, int, list[Edit]]] = []
    for edit in edits:
        first, last = (bisect_right(starts, offset) - 1 for offset in edit.span)
        first, _, members = runs.pop() if runs and runs[-1][1] == first else (first, last, [])
        members.append(Edit(*edit.span.shifted(-starts[first]), edit.text))
        runs.append((first, last, members))
    for first, last, members in runs:
        copies = lines[first : last + 1]
        while len(copies) == last + 1 - first:
            yield _Group(copies, members)
            copies = [line.twin for line in copies if line.twin]


def _patched(data: bytes, start: int, end: int, patches: list[_Patch]) -> bytes:
    pieces = []
    first, last = (bisect_left(patches, offset, key=lambda patch: patch.start) for offset in (start, end))
    for patch in patches[first:last]:
        pieces += [data[start : patch.start], patch.data]
        start = patch.end
    return b"".join([*pieces, data[start:end]])


class _Output:
    def __init__(self, part: Part, inner: list[_Patch], writer: Writer) -> None:
        self._part, self._inner, self._writer = part, inner, writer
        self._opened: set[Wrapper | Paragraph] = set()

    def paragraphs(self, items: list[Item], lines: Sequence[Line]) -> bytes:
        """A joined paragraph has the formatting of the first one that gave it any text."""
        originals = [paragraph for line in lines for paragraph in line.paragraphs]
        following = dict(pairwise(originals))
        pieces: list[bytes] = []
        atoms: list[Atom] = []
        owner: Paragraph | None = None
        has_text = False
        for item in items:
            if isinstance(item, Atom):
                atoms.append(item)
                has_text = has_text or bool(item.text)
            elif item.ending is Ending.DELETED and not self._writer.tracked:
                owner = owner or (item.paragraph if has_text else None)
                atoms += [Atom("", (), marker) for marker in item.paragraph.bridge or ()]
            else:
                pieces.append(self._paragraph(owner or item.paragraph, item.paragraph, item.ending, atoms))
                if item.ending is not Ending.INSERTED and item.paragraph in following:
                    pieces.append(self._part.data[item.paragraph.node.end : following[item.paragraph].node.start])
                atoms, owner, has_text = [], None, False
        return b"".join(pieces)

    def _paragraph(self, owner: Paragraph, last: Paragraph, ending: Ending, atoms: list[Atom]) -> bytes:
        opening, closing = owner.node.tags
        if owner in self._opened:
            opening = without_identifiers(opening)
        self._opened.add(owner)
        prefix = self._writer.prefix
        if not opening.startswith(f"<{prefix}:".encode()) and f"xmlns:{prefix}=".encode() not in opening:
            opening = opening[:-1] + f' xmlns:{prefix}="{self._part.namespaces[prefix]}">'.encode()
        return b"".join([opening, self._writer.head(owner, last, ending), *self._content(_joined(atoms)), closing])

    def _content(self, atoms: list[Atom]) -> Iterator[bytes]:
        last_text = max((index for index, atom in enumerate(atoms) if atom.is_text), default=-1)
        path: tuple[Wrapper, ...] = ()
        before = ""
        for index, atom in enumerate([*atoms, Atom("", ())]):
            shared, _ = shared_ends(path, atom.path)
            yield from (wrapper.closing for wrapper in reversed(path[shared:]))
            for wrapper in atom.path[shared:]:
                yield self._writer.opening(wrapper, wrapper in self._opened)
                self._opened.add(wrapper)
            path = atom.path
            text = "" if atom is FIELD_GOES_ON else atom.unshown or atom.text
            if atom.node:
                yield _patched(self._part.data, atom.node.start, atom.node.end, self._inner)
            elif text:
                yield self._writer.text(text, path, before, index == last_text)
            before = text[-1] if text and text != OBJECT else before


def _joined(atoms: list[Atom]) -> list[Atom]:
    """The atoms, with neighbouring pieces of new text in one path made one."""
    joined: list[Atom] = []
    for path, group in groupby(atoms, key=lambda atom: atom.path if atom.is_text and not atom.node else None):
        run = list(group)
        joined += run if path is None else [Atom("".join(atom.text for atom in run), path)]
    return joined
