"""The prose of several files as one text, so that the engine sees a whole work."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from lexassist.text.prose import Prose
from lexassist.text.spans import Span

_SEPARATOR = "\n\n"


class JoinedProse:
    """`prose` holds the parts in order, and `starts` the offset of each in it. Their blocks are shared, not copied."""

    def __init__(self, parts: Sequence[Prose]) -> None:
        self.starts = list(accumulate((len(part.text) + len(_SEPARATOR) for part in parts), initial=0))[:-1]
        placed = zip(self.starts, parts, strict=True)
        blocks = tuple((start + offset, block) for start, part in placed for offset, block in part.blocks)
        self.prose = Prose(_SEPARATOR.join(part.text for part in parts), blocks)

    def part_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def to_part(self, span: Span) -> tuple[int, Span]:
        """The number of the part that holds a span of `prose`, and the span in that part."""
        part = self.part_at(span.start)
        return part, span.shifted(-self.starts[part])

    def from_part(self, part: int, span: Span) -> Span:
        return span.shifted(self.starts[part])
