"""Between offsets in a text and the protocol's lines and UTF-16 columns.

pygls has its own conversion, but it also ends lines at form feeds and U+2028, which editors do not.
"""

import re
from bisect import bisect_right

from lsprotocol.types import Position, Range

from lexassist.text.edits import Edit
from lexassist.text.spans import Span
from lexassist.text.utf16 import Utf16Offsets

_LINE_END = re.compile("\n")


class Positions:
    """For a text whose lines end in LF."""

    def __init__(self, text: str) -> None:
        self._units, self._length = Utf16Offsets(text), len(text)
        self._line_starts = [0, *(end.end() for end in _LINE_END.finditer(text))]

    def follow(self, edit: Edit) -> None:
        starts, growth = self._line_starts, len(edit.text) - (edit.end - edit.start)
        added = [edit.start + end.end() for end in _LINE_END.finditer(edit.text)]
        later = [start + growth for start in starts[bisect_right(starts, edit.end) :]]
        starts[bisect_right(starts, edit.start) :] = added + later
        self._units.follow(edit)
        self._length += growth

    def range(self, span: Span) -> Range:
        return Range(self._position(span.start), self._position(span.end))

    def span(self, range: Range) -> Span:
        return Span(*sorted([self._offset(range.start), self._offset(range.end)]))

    def _position(self, offset: int) -> Position:
        line = bisect_right(self._line_starts, offset) - 1
        return Position(line, self._units.to_units(offset) - self._units.to_units(self._line_starts[line]))

    def _offset(self, position: Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        starts, line = self._line_starts, position.line
        if line >= len(starts):
            return self._length
        end = starts[line + 1] - 1 if line + 1 < len(starts) else self._length
        return min(self._units.from_units(self._units.to_units(starts[line]) + position.character), end)
