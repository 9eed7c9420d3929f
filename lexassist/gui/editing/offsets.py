"""The document counts code points and holds any character. Qt counts UTF-16 units and obeys some characters."""

import re
from bisect import bisect_left

from lexassist.text.edits import Edit
from lexassist.text.prose import OBJECT

PLACEHOLDER = "▣"
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_STAND_INS = {OBJECT: PLACEHOLDER, "\u2029": "¶", "\r": "␍", "\ufeff": "\u2060"}
_SPECIAL = re.compile(f"[{''.join(_STAND_INS)}\0\ufdd0\ufdd1\ufffe\ud800-\udfff]")


def displayed(text: str) -> str:
    """The text at its own length, with a stand-in for each character that Qt would drop, hide or break a block at."""
    return _SPECIAL.sub(lambda match: _STAND_INS.get(match[0], "\ufffd"), text)


class Offsets:
    """Converts between offsets in a text and Qt's positions, given the characters that take two units."""

    def __init__(self, text: str) -> None:
        self._wide = [match.start() for match in _ASTRAL.finditer(text)]

    def to_qt(self, offset: int) -> int:
        return offset + bisect_left(self._wide, offset)

    def from_qt(self, position: int) -> int:
        return position - bisect_left(range(len(self._wide)), position, key=lambda index: self._wide[index] + index)

    def follow(self, edit: Edit) -> None:
        first, last = bisect_left(self._wide, edit.start), bisect_left(self._wide, edit.end)
        added = [edit.start + match.start() for match in _ASTRAL.finditer(edit.text)]
        growth = len(edit.text) - (edit.end - edit.start)
        self._wide[first:] = added + [offset + growth for offset in self._wide[last:]]
