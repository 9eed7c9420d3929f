"""Writing edited paragraphs into a part's own bytes. Every byte outside them stays as it is."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from lexassist.formats.narrowing import shared_ends
from lexassist.formats.office.archive import Part
from lexassist.formats.office.atoms import (
    Atom,
    Fate,
    Item,
    ParagraphElement,
    ParagraphEnd,
    PastedStart,
    TextLine,
    Wrapper,
)
from lexassist.formats.office.carrying import Carrier
from lexassist.formats.office.protocol import ParagraphPiece, Writer, without_identifiers
from lexassist.formats.office.splicing import AtomRow, Splice
from lexassist.formats.office.tree import Node
from lexassist.formats.revision import Hunk, Revision
from lexassist.text.prose import OBJECT

_OLD = (Fate.KEPT, Fate.DELETED, Fate.REMOVED)


class _Group(NamedTuple):
    """Paragraphs that are written together, and their items after the edits."""

    paragraphs: list[ParagraphElement]
    items: list[Item]
    is_tracked: bool

    @property
    def start(self) -> int:
        return self.paragraphs[0].node.start


def patch_parts(
    lines: Sequence[TextLine], starts: list[int], revision: Revision, is_tracked: Callable[[Hunk], bool], writer: Writer
) -> dict[Part, bytes]:
    """The new bytes of each part that a narrowed revision touches. `starts` are the offsets of the lines."""
    carrier = Carrier(lines, starts, revision, is_tracked, writer)
    groups: defaultdict[Part, list[_Group]] = defaultdict(list)
    for copies, offset, hunks in _neighbours(lines, starts, revision.hunks):
        splices = [Splice(hunk.old.shifted(-offset), carrier.pieces(hunk), is_tracked(hunk)) for hunk in hunks]
        paragraphs = [paragraph for line in copies for paragraph in line.paragraphs]
        items = carrier.remains(AtomRow(copies, splices, writer))
        groups[paragraphs[0].part].append(_Group(paragraphs, items, any(splice.is_tracked for splice in splices)))
    return {part: _PartRenderer(part, found, writer).between(0, len(part.data)) for part, found in groups.items()}


def _neighbours(
    lines: Sequence[TextLine], starts: list[int], hunks: Sequence[Hunk]
) -> Iterator[tuple[Sequence[TextLine], int, list[Hunk]]]:
    """Each run of lines that hunks connect, with its offset and its hunks; and then its twins, if it has any."""
    runs: list[tuple[int, int, list[Hunk]]] = []
    for hunk in hunks:
        first, last = (bisect_right(starts, offset) - 1 for offset in hunk.old)
        first, _, members = runs.pop() if runs and runs[-1][1] == first else (first, last, [])
        members.append(hunk)
        runs.append((first, last, members))
    for first, last, members in runs:
        copies = lines[first : last + 1]
        while len(copies) == last + 1 - first:
            yield copies, starts[first], members
            copies = [line.twin for line in copies if line.twin]


class _Output(NamedTuple):
    """A paragraph to write. `identity` is the same for the pieces of one that was split."""

    identity: ParagraphElement | PastedStart
    end: ParagraphEnd
    atoms: list[Atom]


class _PartRenderer:
    def __init__(self, part: Part, groups: list[_Group], writer: Writer) -> None:
        self.part, self._writer = part, writer
        self._groups = sorted(groups, key=lambda group: group.start)
        self._written: dict[int, bytes] = {}
        self._opened: set[Wrapper | ParagraphElement] = set()

    def between(self, start: int, end: int) -> bytes:
        """The part's bytes with the edits. A note or a text box is written when the element that holds it is."""
        pieces = []
        first, last = (bisect_left(self._groups, offset, key=lambda group: group.start) for offset in (start, end))
        for group in self._groups[first:last]:
            if group.start >= start:
                if group.start not in self._written:
                    items = self._writer.recorded(group.items, self)
                    self._written[group.start] = self.paragraphs(items, group)
                pieces += [self.part.data[start : group.start], self._written[group.start]]
                start = group.paragraphs[-1].node.end
        return b"".join([*pieces, self.part.data[start:end]])

    def element(self, node: Node) -> bytes:
        return self.between(node.start, node.end) if node.data is self.part.data else node.raw

    def paragraphs(self, items: Sequence[Item], group: _Group | None = None) -> bytes:
        """Without a `group`, the items are an excerpt, which claims no identifiers."""
        following = dict(pairwise(group.paragraphs if group else ()))
        outputs = list(_outputs(items))
        lasts = {output.identity: output for output in outputs}
        firsts = {output.identity: output for output in outputs[::-1]}
        pieces = []
        for output in outputs:
            identity, end, atoms = output
            owner = identity.source if isinstance(identity, PastedStart) else identity
            last, fate = end.paragraph, end.fate
            if fate is Fate.MOVED and end.source and not end.text:  # it is still tracked as deleted
                last = end.source
            elif fate not in _OLD:
                last, fate = owner, Fate.ADDED if fate is Fate.MOVED and end.source is not owner else fate
            is_tracked = group is not None and group.is_tracked
            piece = ParagraphPiece(owner, last, fate, firsts[identity] is output, lasts[identity] is output, is_tracked)
            pieces.append(self._paragraph(piece, atoms, is_copy=group is None or isinstance(identity, PastedStart)))
            if end.fate in _OLD and end.paragraph in following:
                pieces.append(self.part.data[end.paragraph.node.end : following[end.paragraph].node.start])
        return b"".join(pieces)

    def _paragraph(self, piece: ParagraphPiece, atoms: list[Atom], is_copy: bool) -> bytes:
        opening, closing = piece.owner.node.tags
        if is_copy or piece.owner in self._opened:
            opening = without_identifiers(opening)
        else:
            self._opened.add(piece.owner)
        prefix = self._writer.prefix
        if not opening.startswith(f"<{prefix}:".encode()) and f"xmlns:{prefix}=".encode() not in opening:
            opening = opening[:-1] + f' xmlns:{prefix}="{self.part.namespaces[prefix]}">'.encode()
        return b"".join([self._writer.start(opening, piece), *self._content(_joined(atoms)), closing])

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
            text = atom.unshown or atom.text
            if atom.xml:
                yield atom.xml
            elif atom.node:
                yield self.element(atom.node)
            elif text not in ("", OBJECT):
                yield self._writer.text(text, path, before, index == last_text)
            before = text[-1] if text not in ("", OBJECT) else before


def _outputs(items: Sequence[Item]) -> Iterator[_Output]:
    """A paragraph has the formatting of the first one that gave it any text in place, or else of a pasted one."""
    atoms: list[Atom] = []
    owner: ParagraphElement | None = None
    pasted: PastedStart | None = None
    has_text = has_own_text = False
    for item in items:
        if isinstance(item, PastedStart):
            pasted = pasted or item
        elif isinstance(item, Atom):
            atoms.append(item)
            has_text = has_text or bool(item.text)
            has_own_text = has_own_text or (bool(item.text) and item.fate is Fate.KEPT)
        elif item.fate is Fate.REMOVED:
            owner = owner or (item.paragraph if has_text else None)
            atoms += [Atom("", (), marker) for marker in item.paragraph.bridge or ()]
        else:
            yield _Output(pasted if pasted and not has_own_text else owner or item.paragraph, item, atoms)
            atoms, owner, pasted, has_text, has_own_text = [], None, None, False, False


def _joined(atoms: list[Atom]) -> list[Atom]:
    """The atoms, with neighbouring pieces of new text in one path made one."""
    joined: list[Atom] = []
    for path, group in groupby(atoms, key=lambda atom: atom.path if atom.is_text and not atom.node else None):
        run = list(group)
        joined += run if path is None else [Atom("".join(atom.text for atom in run), path)]
    return joined
