"""A request's text with and without its markup, and the way back from one to the other."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from lexassist.errors import InputError
from lexassist.formats.narrowing import narrow
from lexassist.text.edits import Edit
from lexassist.text.spans import Span


class TextPart(NamedTuple):
    """`reading` is what the engine sees of `source`: text itself, or a markup's `interpretAs`."""

    source: str
    reading: str
    is_markup: bool


class AnnotatedText:
    """The engine checks `reading`. The client counts offsets in `source`, which includes the markup."""

    def __init__(self, parts: Iterable[TextPart]) -> None:
        self._parts = [part for part in parts if part.source or part.reading]
        self.source = "".join(part.source for part in self._parts)
        self.reading = "".join(part.reading for part in self._parts)
        self._source_starts = [*accumulate((len(part.source) for part in self._parts), initial=0)]
        self._reading_starts = [*accumulate((len(part.reading) for part in self._parts), initial=0)]

    @classmethod
    def plain(cls, text: str) -> AnnotatedText:
        return cls([TextPart(text, text, False)])

    @classmethod
    def from_json(cls, data: str) -> AnnotatedText:
        """The `data` parameter: {"annotation": [parts]}, or {"text": text} as browser add-ons send it."""
        try:
            fields = json.loads(data)
        except (ValueError, RecursionError) as error:
            raise InputError("The 'data' parameter is not JSON.") from error
        match fields:
            case {"annotation": list(parts)} if "text" not in fields:
                return cls(map(_read_part, parts))
            case {"text": str(text)} if "annotation" not in fields:
                return cls.plain(text)
        raise InputError("The 'data' parameter needs either 'annotation', a list, or 'text', a string.")

    def is_markup(self, span: Span) -> bool:
        """Whether a span of the reading has none of the writer's own text."""
        first, last = self._parts_at(span)
        return all(part.is_markup for part in self._parts[first : last + 1])

    def to_source(self, span: Span) -> Span:
        """Markup at either end is left outside, unless its reading is part of the span."""
        first, last = self._parts_at(span)
        start = self._source_starts[first] + (
            0 if self._parts[first].is_markup else span.start - self._reading_starts[first]
        )
        end = self._source_starts[last + 1] - (
            0 if self._parts[last].is_markup else self._reading_starts[last + 1] - span.end
        )
        return Span(start, end)

    def edits_of_source(self, edit: Edit) -> list[Edit]:
        """An edit of the reading as edits of the words that change. None are given if markup would be lost."""
        edits = []
        for piece in narrow(self.reading, edit):
            spans = [piece.span]
            if not piece.text and self.reading[piece.start] == " " == self.reading[piece.end : piece.end + 1]:
                spans += [piece.span.shifted(1), Span(piece.start + 1, piece.end)]  # with the other space, or neither
            if not (span := next(filter(self._is_text, spans), None)):
                return []
            edits.append(Edit(*self.to_source(span), piece.text))
        return edits

    def _is_text(self, span: Span) -> bool:
        first, last = self._parts_at(span)
        return not any(part.is_markup for part in self._parts[first : last + 1])

    def _parts_at(self, span: Span) -> tuple[int, int]:
        """The first and last parts that a span of the reading touches. An empty span joins the text beside it."""
        first = min(bisect_right(self._reading_starts, span.start), len(self._parts)) - 1
        last = max(bisect_left(self._reading_starts, span.end) - 1, 0)
        if span.start < span.end:
            return first, last
        return (first, first) if self._parts[last].is_markup else (last, last)


def _read_part(part: object) -> TextPart:
    match part:
        case {"text": str(text), **rest} if "markup" not in rest:
            return TextPart(text, text, False)
        case {"markup": str(markup), **rest} if "text" not in rest:
            if isinstance(reading := rest.get("interpretAs") or "", str):
                return TextPart(markup, reading, True)
    raise InputError("Each part of 'annotation' needs either 'text' or 'markup'. They and 'interpretAs' are strings.")
