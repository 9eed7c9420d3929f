"""Widening an edit of prose so that the Markdown round it keeps its meaning."""

import re
from collections.abc import Iterable

from lexassist.formats.escaping import escape_markdown
from lexassist.formats.markdown.grid_tables import join_in_cell, keep_columns
from lexassist.formats.markdown.links import join_in_link, keep_links
from lexassist.formats.rewording import starts_line
from lexassist.text.edits import Edit

_FIRST_WORD = re.compile(r"(?:\d{1,9}[.)]|\#{1,6}|[-+])\s|>")


def mend(text: str, edit: Edit) -> Edit:
    """No line comes to start like a list or a heading, links keep their targets, and grid tables their columns."""
    is_at_start = not edit.text and starts_line(text, edit.start)
    if is_at_start and (marker := _FIRST_WORD.match(text, edit.end)):
        edit = Edit(edit.start, marker.end(), escape_markdown(marker[0], True))
    return keep_columns(text, keep_links(text, edit))


def join_mended(text: str, edits: Iterable[Edit]) -> list[Edit]:
    """The edits in order. Those that overlap only because `mend` has widened them become one."""
    joined: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: edit.span)[::-1]:
        overlaps = joined and joined[-1].start < edit.end
        if overlaps and (both := join_in_link(text, edit, joined[-1]) or join_in_cell(text, edit, joined[-1])):
            joined[-1] = both.made_for(text)
        else:
            joined.append(edit)
    return joined[::-1]
