"""A document's headings, for an outline."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from lexassist.formats.content import Style, StyleKind
from lexassist.text.paragraphs import read_block
from lexassist.text.prose import Prose

_LATEX_LEVELS = {"part": 0, "chapter": 1, "addchap": 1, "section": 2, "addsec": 2, "subsection": 3}
_LATEX_LEVELS |= {"subsubsection": 4, "paragraph": 5, "subparagraph": 6}
_LATEX_COMMAND = re.compile(r"\\([a-z]+)\*?\s*(?:\[[^\]]*\]\s*)?\{\s*$")
_HASHES = re.compile(r"[ >]*(#{1,6})\s")
_UNDERLINE = re.compile(r"[^\n]*\n[ >]*(?:(=+)|-+) *$", re.MULTILINE)
_REACH = 200  # characters before a LaTeX heading's text in which its command is sought
_UNKNOWN_LEVEL = 7


class SectionHeading(NamedTuple):
    """A heading lies under the last one with a lower `level`. In DOCX and ODT all have the same level."""

    start: int
    level: int
    title: str


def headings_of(prose: Prose, styles: Iterable[Style]) -> list[SectionHeading]:
    """In order. `styles` are those of the same text."""
    headings: dict[int, SectionHeading] = {}
    for span, kind in styles:
        if kind is not StyleKind.HEADING:
            continue
        index = bisect_right(prose.blocks, span.start, key=lambda entry: entry[0] + len(entry[1].source))
        if index < len(prose.blocks) and index not in headings and prose.blocks[index][0] < span.end:
            start, block = prose.blocks[index]
            if title := " ".join(" ".join(paragraph.text for paragraph in read_block(block)).split()):
                headings[index] = SectionHeading(start, _level(prose.text, start), title)
    return list(headings.values())


def _level(text: str, start: int) -> int:
    line = text.rfind("\n", 0, start) + 1
    if command := _LATEX_COMMAND.search(text, max(start - _REACH, 0), start):
        return _LATEX_LEVELS.get(command[1], _UNKNOWN_LEVEL)
    if hashes := _HASHES.match(text, line):
        return len(hashes[1])
    if underline := _UNDERLINE.match(text, line):
        return 1 if underline[1] else 2
    return _UNKNOWN_LEVEL
