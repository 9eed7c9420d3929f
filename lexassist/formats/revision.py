"""A text, and how it differs from the text that was opened."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lexassist.formats.narrowing import narrow
from lexassist.text.edits import Edit, apply_edits
from lexassist.text.spans import Span


class Hunk(NamedTuple):
    """A stretch of the original, and the stretch of the current text that stands in its place."""

    old: Span
    new: Span


class PastedText(NamedTuple):
    """Text that was pasted at `start`, and keeps what the original has from `origin` on: formatting, notes and so on.

    `revision` leads from that stretch of the original to the passage's text.
    """

    start: int
    origin: int
    revision: Revision

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.revision.text))

    @property
    def source(self) -> Span:
        return Span(self.origin, self.origin + len(self.revision.original))


# A revision apart from its text: its passages, and each hunk as its old start, old end and new length.
Shape = frozenset[PastedText | tuple[int, int, int]]


def shape_difference(one: Shape, other: Shape) -> Shape:
    """The symmetric difference, made anew: the result of `^` keeps a table as large as its operands'."""
    return frozenset([*one ^ other])


@dataclass(frozen=True)
class Revision:
    """Hunks are in order and never touch. One that is typed back to its original vanishes.

    Passages are in order too, and each lies in the new text of a hunk.
    """

    original: str
    text: str
    hunks: tuple[Hunk, ...] = ()
    passages: tuple[PastedText, ...] = ()

    @classmethod
    def of(cls, original: str, edits: Sequence[Edit], passages: Iterable[PastedText] = ()) -> Revision:
        """The revision that edits of the original make."""
        return cls(original, apply_edits(original, edits), tuple(_merge((), edits)), tuple(passages))._pruned()

    def edited(self, edits: list[Edit]) -> Revision:
        """The next revision, after edits that count in the current text."""
        text, passages = apply_edits(self.text, edits), self.passages
        for edit in sorted(edits, key=lambda edit: edit.span)[::-1] if passages else ():
            passages = tuple(_follow(passages, edit))
        return Revision(self.original, text, tuple(_merge(self.hunks, edits)), passages)._pruned()

    def inserted(self, edit: Edit, passages: Iterable[PastedText]) -> Revision:
        """The next revision after an insertion, with these passages in the place of its own."""
        text = apply_edits(self.text, [edit])
        return Revision(self.original, text, tuple(_merge(self.hunks, [edit])), tuple(passages))

    def as_typed(self) -> list[Edit]:
        """The edits of the original that give this text again."""
        return [Edit(*old, new.of(self.text)) for old, new in self.hunks]

    @cached_property
    def shape(self) -> Shape:
        return frozenset([*self.passages, *((*old, new.end - new.start) for old, new in self.hunks)])

    def reshaped(self, text: str, difference: Shape) -> Revision:
        """The revision with this text whose shape differs from this one's by the symmetric `difference`."""
        shape, hunks, shift = self.shape ^ difference, [], 0
        for start, end, length in sorted(item for item in shape if not isinstance(item, PastedText)):
            hunks.append(Hunk(Span(start, end), Span(start + shift, start + shift + length)))
            shift += length - (end - start)
        passages = sorted((item for item in shape if isinstance(item, PastedText)), key=lambda passage: passage.start)
        return Revision(self.original, text, tuple(hunks), tuple(passages))

    @cached_property
    def narrowed(self) -> Revision:
        """The same text, with whatever was retyped unchanged left to the original and its formatting.

        Here two hunks may touch: one that only removes text, and one whose new text is formatted like what follows.
        """
        whole = self._pasted_hunks | {self.hunk_that_removed(passage.source) for passage in self.passages}
        edits = [
            piece
            for hunk, edit in zip(self.hunks, self.as_typed(), strict=True)
            for piece in ([edit] if hunk in whole else narrow(self.original, edit))
        ]
        hunks = (piece for hunk in _merge((), edits) for piece in self._parted(hunk))
        return Revision(self.original, self.text, tuple(hunks), self.passages)

    def hunk_that_removed(self, span: Span) -> Hunk | None:
        """The hunk that has taken the place of all of a span of the original. A passage from there was moved."""
        index = bisect_right(self._old_starts, span.start) - 1
        return self.hunks[index] if index >= 0 and span.start < span.end <= self.hunks[index].old.end else None

    def to_original(self, span: Span) -> Span:
        """A span of the current text in the original, widened to the hunks that it touches."""
        first = bisect_right(self.hunks, span.start, key=lambda hunk: hunk.new.start)
        last = bisect_left(self.hunks, span.end, key=lambda hunk: hunk.new.end)
        start, end = span
        if first:
            old, new = self.hunks[first - 1]
            start = old.start if start <= new.end else start + old.end - new.end
        if last < len(self.hunks) and self.hunks[last].new.start <= end:
            end = self.hunks[last].old.end
        elif last:
            end += self.hunks[last - 1].old.end - self.hunks[last - 1].new.end
        return Span(start, end)

    def to_current(self, offset: int) -> int:
        """Where a boundary of the original lies now. New text belongs with the first character that it
        replaced, or else with the one before it, unless it starts a line."""
        index = bisect_right(self._old_starts, offset)
        if not index:
            return offset
        old, new = self.hunks[index - 1]
        if offset == old.start and (offset < old.end or self.original[offset - 1 : offset] in ("", "\n")):
            return new.start
        return new.end + max(0, offset - old.end)

    @cached_property
    def _old_starts(self) -> list[int]:
        return [hunk.old.start for hunk in self.hunks]

    @property
    def _pasted_hunks(self) -> set[Hunk]:
        indices = (bisect_right(self.hunks, each.start, key=lambda hunk: hunk.new.start) for each in self.passages)
        return {self.hunks[index - 1] for index in indices if index}

    def _parted(self, hunk: Hunk) -> list[Hunk]:
        """New text does not replace whole lines that were removed before it, nor a passage that was moved away."""
        (start, end), new = hunk
        if new.start == new.end or start == end:
            return [hunk]
        opens_line, pivot = self.original[start - 1 : start] in ("", "\n"), start
        if opens_line and self.text.find("\n", *new) < 0:
            pivot = self.original.rfind("\n", start, end) + 1 or start
        for source in sorted(passage.source for passage in self.passages if hunk.old.contains(passage.source)):
            pivot = max(pivot, source.end) if source.start <= pivot else pivot
        if pivot == start or (pivot == end and self.original[end - 1] != "\n"):
            return [hunk]
        return [Hunk(Span(start, pivot), Span(new.start, new.start)), Hunk(Span(pivot, end), new)]

    def _pruned(self) -> Revision:
        pasted, text = self._pasted_hunks, self.text
        if text == self.original and not pasted:
            return Revision(self.original, text)
        hunks = (hunk for hunk in self.hunks if hunk.old.of(self.original) != hunk.new.of(text) or hunk in pasted)
        return Revision(self.original, text, tuple(hunks), self.passages)


def _follow(passages: Iterable[PastedText], edit: Edit) -> Iterator[PastedText]:
    """The passages after an edit. Its text joins the passage whose first character it replaces, or that it follows."""
    words, growth = edit.text, len(edit.text) - (edit.end - edit.start)
    for passage in passages:
        (start, end), revision = passage.span, passage.revision
        goes_on = edit.start == edit.end == end and not revision.text.endswith("\n")
        if edit.start >= end and not goes_on:
            yield passage
        elif edit.end < start or (edit.end == start and (edit.start < start or not words)):
            yield passage._replace(start=start + growth)
        else:
            taken, words = words if edit.start >= start else "", ""
            revision = revision.edited([Edit(max(edit.start, start) - start, min(edit.end, end) - start, taken)])
            if revision.text:
                yield PastedText(start if edit.start >= start else edit.end + growth, passage.origin, revision)


def _merge(hunks: Iterable[Hunk], edits: Iterable[Edit]) -> Iterator[Hunk]:
    """Join hunks and edits that touch. Both are placed by the text between them: after the hunks, before the edits."""
    steps = [(*new, (old.end - old.start) - (new.end - new.start), 0) for old, new in hunks]
    steps += [(edit.start, edit.end, 0, len(edit.text) - (edit.end - edit.start)) for edit in edits]
    steps.sort()
    to_old = to_new = index = 0
    while index < len(steps):
        end = steps[index][0]
        old_start, new_start = end + to_old, end + to_new
        while index < len(steps) and steps[index][0] <= end:
            _, step_end, old_growth, new_growth = steps[index]
            end, to_old, to_new, index = max(end, step_end), to_old + old_growth, to_new + new_growth, index + 1
        yield Hunk(Span(old_start, end + to_old), Span(new_start, end + to_new))
