"""Making edits in the atoms of neighbouring lines. New text is formatted like what it replaces or follows."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from lexassist.formats.office.atoms import Atom, Ending, Line, Paragraph, Trait, Wrapper, Writer
from lexassist.text.edits import Edit


class Mark(NamedTuple):
    """The end of a paragraph. Its `text` is a line end, or nothing if the file already has it as deleted."""

    text: str
    paragraph: Paragraph
    ending: Ending = Ending.KEPT


Item = Atom | Mark
_UNLIKE = {Trait.LINK, Trait.RAISED}


def splice(lines: Sequence[Line], edits: Sequence[Edit], writer: Writer) -> list[Item]:
    """The atoms and marks of the lines after edits, which count from the start of the first line."""
    row = _Row(lines, sorted({offset for edit in edits for offset in edit.span}))
    replaced: dict[int, list[Item]] = {}
    added: defaultdict[int, list[Item]] = defaultdict(list)
    for edit in edits:
        first, last = (bisect_left(row.starts, offset) for offset in edit.span)
        if edit.text:
            index, path = row.place(first, last, writer)
            path = writer.inserted(path)
            for number, text in enumerate(edit.text.split("\n")):
                added[index] += [Mark("\n", row.paragraphs[index], Ending.INSERTED)] if number else []
                added[index] += [Atom(text, path)] if text else []
        gone = {index: row.items[index] for index in row.shown[first:last]}
        atoms = {index: item for index, item in gone.items() if isinstance(item, Atom)}
        replaced |= {index: [] if isinstance(item, Atom) else [_deleted(item)] for index, item in gone.items()}
        replaced |= {index: [atom] for index, atom in zip(atoms, writer.deleted([*atoms.values()]), strict=False)}
    return [new for index, item in enumerate(row.items) for new in added[index] + replaced.get(index, [item])]


def _deleted(mark: Mark) -> Mark:
    return mark._replace(ending=Ending.DELETED)


class _Row:
    """The items of the lines, cut wherever an edit starts or ends. `shown` lists those that have text."""

    def __init__(self, lines: Sequence[Line], cuts: list[int]) -> None:
        self.items: list[Item] = []
        self.paragraphs: list[Paragraph] = []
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
                self.items.append(Mark("\n" if paragraph is line.paragraphs[-1] else "", paragraph))
                self.paragraphs += [paragraph] * (len(self.items) - len(self.paragraphs))
            position += 1
        self.shown = [index for index, item in enumerate(self.items) if item.text]
        self.starts = list(accumulate((len(self.items[index].text) for index in self.shown), initial=0))

    def place(self, first: int, last: int, writer: Writer) -> tuple[int, tuple[Wrapper, ...]]:
        """For text in the place of the shown items from `first` up to `last`: the item it precedes, and its path."""
        before, after = self._text(first - 1), self._text(first)
        if after and first < last:
            rest = map(self._text, range(first, last))
            is_even = all(
                atom and atom.path[:-1] == after.path[:-1] and _is_link(atom) == _is_link(after) for atom in rest
            )
            return self.shown[last - 1 if is_even and writer.tracked else first] + 1, after.path
        # As in a word processor, typing at either end of a link does not extend it.
        if before and (not _is_link(before) or _is_link(after)):
            return self.shown[first - 1] + 1, before.path
        index = self.shown[first]
        line_start = self.shown[first - 1] + 1 if first else 0
        if after and _is_link(after) and (not first or isinstance(self.items[line_start - 1], Mark)):
            index = line_start
        elif after:
            return index, after.path
        paragraph = self.paragraphs[index]
        like = next((atom for atom in paragraph.atoms[::-1] if atom.is_text and not atom.traits & _UNLIKE), None)
        return index, writer.bare_path(paragraph, like)

    def _text(self, number: int) -> Atom | None:
        item = self.items[self.shown[number]] if number >= 0 else None
        return item if isinstance(item, Atom) and item.is_text else None


def _is_link(atom: Atom | None) -> bool:
    return atom is not None and Trait.LINK in atom.traits
