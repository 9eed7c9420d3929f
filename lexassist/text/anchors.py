"""Spans that stay on their words while the text around them changes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from lexassist.text.edits import Edit
from lexassist.text.spans import Span


class Anchors[T]:
    """Values at spans, in text order. An edit inside a span removes it, or resizes it if the anchors are `elastic`."""

    def __init__(self, entries: Iterable[tuple[Span, T]] = (), *, elastic: bool = False) -> None:
        self._elastic = elastic
        # Plain tuples, because every keystroke shifts thousands of them in a book.
        self._entries = sorted(((start, end, value) for (start, end), value in entries), key=lambda entry: entry[:2])

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[tuple[Span, T]]:
        return ((Span(start, end), value) for start, end, value in self._entries)

    def touching(self, span: Span) -> list[tuple[Span, T]]:
        """The anchors that overlap the span or meet one of its ends."""
        low, high = span
        return [(Span(start, end), value) for start, end, value in self._entries if start <= high and end >= low]

    def add(self, span: Span, value: T) -> None:
        self._entries = sorted([*self._entries, (span.start, span.end, value)], key=lambda entry: entry[:2])

    def remove(self, span: Span) -> None:
        """Remove every anchor that overlaps the span."""
        self._entries = [entry for entry in self._entries if entry[1] <= span.start or entry[0] >= span.end]

    def follow(self, edits: Sequence[Edit]) -> None:
        """The edits are in order, lie apart and count in the text as it was."""
        starts, ends = [edit.start for edit in edits], [edit.end for edit in edits]
        shifts = list(accumulate((len(edit.text) - edit.end + edit.start for edit in edits), initial=0))
        followed = []
        for start, end, value in self._entries:
            first, last = bisect_right(ends, start), bisect_left(starts, end)  # the edits that reach into the span
            if first >= last:
                followed.append((start + shifts[first], end + shifts[first], value))
            elif self._elastic and (start < starts[first] or end > ends[first]):
                low = start + shifts[first] if start <= starts[first] else ends[first] + shifts[first + 1]
                high = end + shifts[last] if end >= ends[last - 1] else starts[last - 1] + shifts[last - 1]
                followed += [(low, high, value)] if low < high else []
        self._entries = followed
