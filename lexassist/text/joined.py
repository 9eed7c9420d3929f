"""The prose of several files as one text, so that the engine sees a whole work."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate

from lexassist.text.edits import Edit
from lexassist.text.prose import Prose
from lexassist.text.spans import Span

_SEPARATOR = "\n\n"


def joined_text(texts: Iterable[str]) -> str:
    return _SEPARATOR.join(texts)


class JoinedOffsets:
    """Converts offsets between several texts and their `joined_text`. `starts` has the offset of each in it."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.starts = list(accumulate((len(text) + len(_SEPARATOR) for text in texts), initial=0))[:-1]

    def part_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def to_part(self, span: Span) -> tuple[int, Span]:
        """The number of the part that holds a span of the joined text, and the span in that part."""
        part = self.part_at(span.start)
        return part, span.shifted(-self.starts[part])

    def from_part(self, part: int, span: Span) -> Span:
        return span.shifted(self.starts[part])

    def edit_in_part(self, edit: Edit) -> tuple[int, Edit]:
        part, (start, end) = self.to_part(edit.span)
        return part, replace(edit, start=start, end=end)


class JoinedProse(JoinedOffsets):
    """`prose` holds the parts in order. Their blocks are shared, not copied."""

    def __init__(self, parts: Sequence[Prose]) -> None:
        super().__init__(part.text for part in parts)
        self.parts = parts
        placed = zip(self.starts, parts, strict=True)
        blocks = tuple((start + offset, block) for start, part in placed for offset, block in part.blocks)
        self.prose = Prose(joined_text(part.text for part in parts), blocks)
