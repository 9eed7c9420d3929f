"""Spans that stay on their words while the text around them changes."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from lexassist.text.edits import Edit
from lexassist.text.spans import Span

T = TypeVar("T")


class Anchors(Generic[T]):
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

    def follow(self, edit: Edit) -> None:
        low, high = edit.start, edit.end
        growth = len(edit.text) - (high - low)
        followed = []
        for entry in self._entries:
            start, end, value = entry
            if end <= low:
                followed.append(entry)
            elif start >= high:
                followed.append((start + growth, end + growth, value))
            elif self._elastic and (start < low or end > high):
                followed.append((start if start <= low else high + growth, end + growth if end >= high else low, value))
        self._entries = followed
