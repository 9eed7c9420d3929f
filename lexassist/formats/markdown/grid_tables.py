"""Pandoc's grid tables, whose columns must stay in line with the `+` signs of their borders."""

import re

from lexassist.errors import InputError
from lexassist.text.edits import Edit

_BORDER = re.compile(r"[ \t]*\+[-=:+]+\+")
_TALLEST_ROW = 100  # lines


def keep_columns(text: str, edit: Edit) -> Edit:
    """An edit in a cell, widened to the cell's edge so that it takes up or gives back the spaces there."""
    edge = text.find("|", edit.end, edit.end + 1000)
    if len(edit.text) == edit.end - edit.start or edge < 0 or not _is_in_grid(text, edit.start):
        return edit
    return _padded(text, edit.start, edge, edit.text + text[edit.end : edge])


def join_in_cell(text: str, first: Edit, second: Edit) -> Edit | None:
    """The one edit for two that `keep_columns` has widened to the same edge."""
    unchanged = second.span.of(text).rstrip()
    is_widened = all(len(edit.text) == edit.end - edit.start for edit in (first, second)) and first.end == second.end
    if not (is_widened and first.start < second.start and first.text.rstrip().endswith(unchanged)):
        return None
    if not text.startswith("|", first.end) or not _is_in_grid(text, first.start):
        return None
    return _padded(text, first.start, first.end, first.text.rstrip().removesuffix(unchanged) + second.text)


def _padded(text: str, start: int, edge: int, content: str) -> Edit:
    if len(content.rstrip()) > edge - start or "\n" in text[start:edge]:
        raise InputError("The new words do not fit their cell of the grid table. Widen the column first.")
    return Edit(start, edge, content.rstrip().ljust(edge - start))


def _is_in_grid(text: str, offset: int) -> bool:
    start = text.rfind("\n", 0, offset) + 1
    for _ in range(_TALLEST_ROW):
        if not start or not text[start : start + 40].lstrip(" \t").startswith("|"):
            break
        start = text.rfind("\n", 0, start - 1) + 1
    return bool(_BORDER.match(text, start))
