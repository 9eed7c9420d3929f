"""Making edits in the atoms of neighbouring lines. New text is formatted like what it replaces or follows."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from lexassist.formats.office.atoms import (
    Atom,
    Fate,
    Item,
    ParagraphElement,
    ParagraphEnd,
    TextLine,
    Tie,
    Trait,
    Wrapper,
)
from lexassist.formats.office.protocol import Writer
from lexassist.text.prose import OBJECT
from lexassist.text.spans import Span

_UNLIKE = {Trait.LINK, Trait.RAISED, Trait.LOWERED}


class Splice(NamedTuple):
    """An edit. Each of its `pieces` is typed text, or the items of a pasted passage."""

    span: Span
    pieces: Sequence[str | list[Item]]
    is_tracked: bool = False


class AtomRow:
    """The items of some lines, cut at `cuts` and wherever a splice starts or ends, and what the splices do to them.

    Offsets count from the start of the first line. `added` holds the new items that come before an index.
    """

    def __init__(
        self, lines: Sequence[TextLine], splices: Sequence[Splice], writer: Writer, cuts: Iterable[int] = ()
    ) -> None:
        self._writer = writer
        self.items: list[Atom | ParagraphEnd] = []
        self.paragraphs: list[ParagraphElement] = []
        self._cut(lines, sorted({*cuts, *(offset for splice in splices for offset in splice.span)}))
        self.offsets = list(accumulate((len(item.text) for item in self.items), initial=0))
        self._shown = [index for index, item in enumerate(self.items) if item.text]
        self._starts = [self.offsets[index] for index in self._shown]
        self.added: defaultdict[int, list[Item]] = defaultdict(list)
        self.fates: dict[int, Fate] = {}
        for splice in splices:
            self._make(splice)

    def fate_when_gone(self, index: int, is_tracked: bool) -> Fate:
        """What the writer inserted in an earlier round is simply taken out again."""
        item = self.items[index]
        insertion = item.insertion if isinstance(item, Atom) else item.paragraph.insertion
        is_own = insertion is not None and insertion.author == self._writer.author
        return Fate.DELETED if is_tracked and not is_own else Fate.REMOVED

    def _cut(self, lines: Sequence[TextLine], cuts: list[int]) -> None:
        position = 0
        for line in lines:
            for paragraph in line.paragraphs:
                for atom in paragraph.atoms:
                    end = position + len(atom.text)
                    inside = [cut - position for cut in cuts[bisect_right(cuts, position) : bisect_left(cuts, end)]]
                    pieces = pairwise([0, *inside, len(atom.text)])
                    self.items += (
                        [atom._replace(text=atom.text[a:b], node=None) for a, b in pieces] if inside else [atom]
                    )
                    position = end
                self.items.append(ParagraphEnd("\n" if paragraph is line.paragraphs[-1] else "", paragraph))
                self.paragraphs += [paragraph] * (len(self.items) - len(self.paragraphs))
            position += 1

    def _make(self, splice: Splice) -> None:
        first, last = (bisect_left(self._starts, offset) for offset in splice.span)
        for number in range(first, last):
            index, item = self._shown[number], self.items[self._shown[number]]
            is_field = isinstance(item, Atom) and item.text == OBJECT
            for gone in [index, *(self._rest_of_field(number) if is_field else ())]:
                self.fates[gone] = self.fate_when_gone(gone, splice.is_tracked)
        if not splice.pieces:
            return
        index, path = self._place(first, last, splice.is_tracked)
        pieces, fate = list(splice.pieces), Fate.INSERTED if splice.is_tracked else Fate.ADDED
        if not all(isinstance(piece, str) for piece in pieces):
            index = self._paste_place(last)
        elif (body := self._after_drop_cap(first, last)) is not None and isinstance(text := pieces[0], str):
            if first < last and self.paragraphs[self._shown[first]].is_drop_cap and text[0] != "\n":
                self.added[self._shown[first] + 1].append(Atom(text[0], path, fate=fate))
                pieces = [text[1:]]
            index, path = body, self._plain_path(self.paragraphs[body])
        host = self._host(index)
        for piece in pieces:
            for new in _typed(piece, path, host, fate) if isinstance(piece, str) else piece:
                self.added[index].append(new._replace(paragraph=host) if isinstance(new, ParagraphEnd) else new)

    def _place(self, first: int, last: int, is_tracked: bool) -> tuple[int, tuple[Wrapper, ...]]:
        """For text in the place of the shown items from `first` up to `last`: the item it precedes, and its path."""
        before, after = self._text(first - 1), self._text(first)
        if after and first < last:
            rest = map(self._text, range(first, last))
            is_even = all(
                atom and atom.path[:-1] == after.path[:-1] and _is_link(atom) == _is_link(after) for atom in rest
            )
            return self._shown[last - 1 if is_even and is_tracked else first] + 1, after.path
        # As in a word processor, typing at either end of a link does not extend it.
        if before and (not _is_link(before) or _is_link(after)):
            return self._shown[first - 1] + 1, before.path
        index, line_start = self._shown[first], self._gap(first).start
        if after and _is_link(after) and (not first or isinstance(self.items[line_start - 1], ParagraphEnd)):
            index = line_start
        elif after:
            return index, after.path
        return index, self._plain_path(self.paragraphs[index])

    def _paste_place(self, number: int) -> int:
        """Before a shown item: after the fields and ranges that end there, and before those that start."""
        gap = self._gap(number)
        place, has_started = gap.start, False
        for index in gap:
            tie = item.tie if isinstance(item := self.items[index], Atom) else Tie.CONTENT
            has_started = has_started or tie in (Tie.RANGE_START, Tie.LINK_START)
            if tie in (Tie.INNER, Tie.LINK_END) or (not has_started and tie in (Tie.RANGE_END, Tie.FIXED)):
                place = index + 1
        return place

    def _after_drop_cap(self, first: int, last: int) -> int | None:
        """Where the text goes on, if an edit reaches the end of a drop cap."""
        if not last or not self.paragraphs[self._shown[max(first - (first == last), 0)]].is_drop_cap:
            return None
        body = self._shown[last]
        return None if self.paragraphs[body].is_drop_cap else body

    def _host(self, index: int) -> ParagraphElement:
        """The paragraph whose style a new paragraph at this index takes."""
        return next(self.paragraphs[at] for at in range(index, len(self.items)) if not self.paragraphs[at].is_drop_cap)

    def _rest_of_field(self, number: int) -> list[int]:
        head = self.items[self._shown[number]]
        return [index for index in self._gap(number + 1) if _is_inside(self.items[index], head)]

    def _gap(self, number: int) -> range:
        end = self._shown[number] if number < len(self._shown) else len(self.items)
        return range(self._shown[number - 1] + 1 if number else 0, end)

    def _plain_path(self, paragraph: ParagraphElement) -> tuple[Wrapper, ...]:
        like = next((atom for atom in paragraph.atoms[::-1] if atom.is_text and not atom.traits & _UNLIKE), None)
        return self._writer.bare_path(paragraph, like)

    def _text(self, number: int) -> Atom | None:
        item = self.items[self._shown[number]] if number >= 0 else None
        return item if isinstance(item, Atom) and item.is_text else None


def _typed(text: str, path: tuple[Wrapper, ...], host: ParagraphElement, fate: Fate) -> list[Item]:
    items: list[Item] = []
    for number, line in enumerate(text.split("\n")):
        items += [ParagraphEnd("\n", host, fate)] if number else []
        items += [Atom(line, path, fate=fate)] if line else []
    return items


def _is_inside(item: Item, head: Item) -> bool:
    return isinstance(item, Atom) and isinstance(head, Atom) and item.tie is Tie.INNER and item.key == head.key


def _is_link(atom: Atom | None) -> bool:
    return atom is not None and Trait.LINK in atom.traits
