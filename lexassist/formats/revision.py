"""A text, and how it differs from the text that was opened."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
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


@dataclass(frozen=True)
class Revision:
    """Hunks are in order and never touch. One that is typed back to its original vanishes."""

    original: str
    text: str
    hunks: tuple[Hunk, ...] = ()

    def edited(self, edits: list[Edit]) -> "Revision":
        """The next revision, after edits that count in the current text."""
        text = apply_edits(self.text, edits)
        merged = () if text == self.original else _merge(self.hunks, edits)
        hunks = (hunk for hunk in merged if hunk.old.of(self.original) != hunk.new.of(text))
        return Revision(self.original, text, tuple(hunks))

    def as_typed(self) -> list[Edit]:
        """The edits of the original that give this revision again."""
        return [Edit(*old, new.of(self.text)) for old, new in self.hunks]

    @cached_property
    def narrowed(self) -> "Revision":
        """The same text, with whatever was retyped unchanged left to the original and its formatting."""
        edits = [piece for edit in self.as_typed() for piece in narrow(self.original, edit)]
        return Revision(self.original, self.text, tuple(_merge((), edits)))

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
