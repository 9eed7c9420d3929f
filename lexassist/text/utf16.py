"""Our offsets count code points. Qt and other editors' protocols count UTF-16 units."""

import re
from bisect import bisect_left

from lexassist.text.edits import Edit

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Utf16Offsets:
    """Converts between code points and UTF-16 units in one text. It lists the characters that take two units."""

    def __init__(self, text: str) -> None:
        self._wide = [match.start() for match in _ASTRAL.finditer(text)]

    def to_units(self, offset: int) -> int:
        return offset + bisect_left(self._wide, offset)

    def from_units(self, position: int) -> int:
        return position - bisect_left(range(len(self._wide)), position, key=lambda index: self._wide[index] + index)

    def follow(self, edit: Edit) -> None:
        first, last = bisect_left(self._wide, edit.start), bisect_left(self._wide, edit.end)
        added = [edit.start + match.start() for match in _ASTRAL.finditer(edit.text)]
        growth = len(edit.text) - (edit.end - edit.start)
        self._wide[first:] = added + [offset + growth for offset in self._wide[last:]]
