"""The atoms that pasted passages take with them, and what that leaves in their old places."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from lexassist.formats.office.atoms import (
    Atom,
    Fate,
    Item,
    ParagraphElement,
    ParagraphEnd,
    PastedStart,
    TextLine,
    Tie,
    Trait,
)
from lexassist.formats.office.protocol import Writer
from lexassist.formats.office.splicing import AtomRow, Splice
from lexassist.formats.passages import moved_passages
from lexassist.formats.revision import Hunk, PastedText, Revision
from lexassist.text.spans import Span

_RANGES = (Tie.RANGE_START, Tie.RANGE_END, Tie.POINT)
_STARTS, _ENDS = (Tie.RANGE_START, Tie.LINK_START), (Tie.RANGE_END, Tie.LINK_END)


class _Found(NamedTuple):
    """An item of a passage, and the paragraph that it comes from."""

    item: Atom | ParagraphEnd
    paragraph: ParagraphElement


class Carrier:
    """Works out one save's passages. Items are told apart by identity, since two atoms can be equal."""

    def __init__(
        self,
        lines: Sequence[TextLine],
        starts: Sequence[int],
        revision: Revision,
        is_tracked: Callable[[Hunk], bool],
        writer: Writer,
    ) -> None:
        self._lines, self._starts, self._revision, self._is_tracked = lines, starts, revision, is_tracked
        self._copies = count(1)
        self._contents = {passage: list(self._content(passage, writer)) for passage in revision.passages}
        self._owners: dict[int, PastedText] = {}  # for what is not plain text, the passage that has moved it
        for passage in moved_passages(revision):
            for item, _ in self._contents[passage]:
                is_text = isinstance(item, Atom) and item.is_text
                if not is_text and item.fate is Fate.KEPT and self._may_move(item, passage):
                    self._owners.setdefault(_identity(item), passage)
        self._leave_broken_ranges()

    def pieces(self, hunk: Hunk) -> list[str | list[Item]]:
        """A hunk's new text, as what was typed and the items of what was pasted."""
        text, passages, position = self._revision.text, self._revision.passages, hunk.new.start
        first, last = (bisect_left(passages, offset, key=lambda passage: passage.start) for offset in hunk.new)
        pieces: list[str | list[Item]] = []
        for passage in passages[first:last]:
            pieces += [text[position : passage.start], list(self._items(passage))]
            position = passage.span.end
        return [piece for piece in [*pieces, text[position : hunk.new.end]] if piece]

    def remains(self, row: AtomRow) -> list[Item]:
        """The items of edited lines, with their fates."""
        items: list[Item] = []
        for index, item in enumerate(row.items):
            items += row.added.get(index, ())
            fate = row.fates.get(index)
            passage = self._owners.get(_identity(item)) if self._owners else None
            if passage and not item.text and fate is None:
                fate = row.fate_when_gone(index, self._is_cut_tracked(passage) and not _moves_at_once(item))
            if isinstance(item, ParagraphEnd):
                items.append(item._replace(fate=fate or Fate.KEPT))
            elif fate is None:
                items.append(item)
            elif fate is Fate.DELETED:  # what has moved keeps its identifiers, so this is the copy
                items.append(item._replace(fate=fate, copy=self._copy_number(passage)))
        return items

    def _content(self, passage: PastedText, writer: Writer) -> Iterator[_Found]:
        first, last = (bisect_right(self._starts, offset) - 1 for offset in passage.source)
        low, high = source = passage.source.shifted(-self._starts[first])
        edits = passage.revision.narrowed.as_typed()
        splices = [Splice(edit.span.shifted(low), [edit.text] if edit.text else []) for edit in edits]
        row = AtomRow(self._lines[first : last + 1], splices, writer, source)
        chosen = self._chosen(row, source, passage)
        for index, item in enumerate(row.items):
            paragraph = row.paragraphs[index]
            yield from (_Found(new, paragraph) for new in row.added.get(index, ()) if not isinstance(new, PastedStart))
            is_inside = low <= row.offsets[index] < high if item.text else index in chosen
            if is_inside and index not in row.fates:
                yield _Found(item, paragraph)

    def _chosen(self, row: AtomRow, source: Span, passage: PastedText) -> set[int]:
        """The indices of the items without text that belong to a passage."""
        text, (start, end) = self._revision.original, passage.source
        opens_line = text[start - 1 : start] in ("", "\n")
        closes_line = text[end : end + 1] in ("", "\n") and text[end - 1 : end] != "\n"
        chosen, heads = set(), set()
        for index, item in enumerate(row.items if start < end else ()):
            offset = row.offsets[index]
            tie, key = (item.tie, item.key) if isinstance(item, Atom) else (Tie.CONTENT, "")
            if item.text:
                is_chosen = source.start <= offset < source.end
            elif tie is Tie.INNER:
                is_chosen = key in heads
            elif offset == source.start:
                is_chosen = opens_line or (tie in _STARTS and text[start] != "\n")
            elif offset == source.end:
                is_chosen = closes_line or (tie in _ENDS and text[end - 1] != "\n")
            else:
                is_chosen = source.start < offset < source.end
            if is_chosen and tie is not Tie.FIXED:
                chosen.add(index)
                heads.add(key)
        links = {index: item for index in chosen if isinstance(item := row.items[index], Atom) and _is_link(item)}
        ends = Counter(key for key, _ in {(atom.key, atom.tie) for atom in links.values()})
        return chosen - {index for index, atom in links.items() if ends[atom.key] < 2}

    def _may_move(self, item: Atom | ParagraphEnd, passage: PastedText) -> bool:
        if _is_deletion(item) and not self._is_untracked(passage):
            return False
        if isinstance(item, Atom) and item.tie in _RANGES:
            old, new = (self._line(at) for at in (passage.origin, self._hunk_with(passage).old.start))
            return old.paragraphs[0].part is new.paragraphs[0].part and not old.twin and not new.twin
        return True

    def _leave_broken_ranges(self) -> None:
        """A range stays where it is unless all of its markers move, and in their order."""
        if not self._owners:
            return
        ranges: dict[str, list[Atom]] = {}
        for atom in (atom for line in self._lines for atom in line.atoms):
            if atom.key and (atom.tie in _RANGES or atom.tie is Tie.FIXED):
                ranges.setdefault(atom.key, []).append(atom)
        for markers in ranges.values():
            places = [passage.start for marker in markers if (passage := self._owners.get(id(marker)))]
            if len(places) < len(markers) or places != sorted(places):
                for marker in markers:
                    self._owners.pop(id(marker), None)

    def _items(self, passage: PastedText) -> Iterator[Item]:
        is_moved = self._revision.hunk_that_removed(passage.source) is not None and self._is_untracked(passage)
        new = Fate.INSERTED if self._is_tracked(self._hunk_with(passage)) else Fate.ADDED
        copy = next(self._copies)
        starts = {paragraph: PastedStart(paragraph) for _, paragraph in self._contents[passage]}
        has_paragraphs = "\n" in passage.revision.text or self._is_whole_line(passage.source)
        opens_line = self._revision.text[passage.start - 1 : passage.start] in ("", "\n")
        for item, paragraph in self._contents[passage]:
            owner = self._owners.get(_identity(item))
            is_owned = owner is passage
            is_range = isinstance(item, Atom) and item.tie in _RANGES
            if (is_range or _is_deletion(item)) and not is_owned:
                continue
            if owner and not item.text and not is_owned and _was_cut_from(owner, passage):
                continue
            if isinstance(item, ParagraphEnd):
                if paragraph.is_drop_cap and not item.text and not (has_paragraphs and opens_line):
                    continue
                opens_line = opens_line or bool(item.text)
            if has_paragraphs:
                yield starts[paragraph]
            fate = Fate.MOVED if _moves_at_once(item) or (is_moved and item.fate is Fate.KEPT) else new
            if isinstance(item, ParagraphEnd):
                yield item._replace(fate=fate, source=paragraph)
            else:
                yield item._replace(fate=fate, copy=0 if is_owned or item.is_text else copy)

    def _copy_number(self, passage: PastedText | None) -> int:
        """One number for all that a passage leaves behind, so that the two ends of a citation still match."""
        return -1 - self._revision.passages.index(passage) if passage else 0

    def _is_whole_line(self, span: Span) -> bool:
        number = bisect_right(self._starts, span.start) - 1
        return span == (self._starts[number], self._starts[number + 1] - 1) and span.start < span.end

    def _line(self, offset: int) -> TextLine:
        return self._lines[bisect_right(self._starts, offset) - 1]

    def _hunk_with(self, passage: PastedText) -> Hunk:
        hunks = self._revision.hunks
        return hunks[bisect_right(hunks, passage.start, key=lambda hunk: hunk.new.start) - 1]

    def _is_cut_tracked(self, passage: PastedText) -> bool:
        hunk = self._revision.hunk_that_removed(passage.source)
        return hunk is not None and self._is_tracked(hunk)

    def _is_untracked(self, passage: PastedText) -> bool:
        return not self._is_cut_tracked(passage) and not self._is_tracked(self._hunk_with(passage))


def _was_cut_from(part: PastedText, whole: PastedText) -> bool:
    return whole.revision.hunk_that_removed(part.source.shifted(-whole.origin)) is not None


def _identity(item: Atom | ParagraphEnd) -> int:
    return id(item if isinstance(item, Atom) else item.paragraph)


def _moves_at_once(item: Atom | ParagraphEnd) -> bool:
    """Even in a tracked move. A bookmark's name is unique; and LibreOffice would keep both copies of a DOCX comment."""
    return isinstance(item, Atom) and item.tie in _RANGES and Trait.TRACKABLE not in item.traits


def _is_deletion(item: Atom | ParagraphEnd) -> bool:
    return item.tie is Tie.DELETION if isinstance(item, Atom) else not item.text and not item.paragraph.is_drop_cap


def _is_link(atom: Atom) -> bool:
    return atom.tie in (Tie.LINK_START, Tie.LINK_END)
