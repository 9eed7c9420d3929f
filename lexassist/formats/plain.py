"""Plain text, whether it is wrapped by hand or has a paragraph on each line."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lexassist.formats.blocks import BlockBuilder, Scan
from lexassist.formats.content import StyleKind
from lexassist.formats.syntax import Outline, Syntax

_BLANK_LINES = re.compile(r"\n[^\S\n]*\n\s*")
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\bSt)(?<!\b[A-Z])[.!?:…][\"'”’)\]_]*\s*$")
_LIST_ITEM = re.compile(r"[ \t]*(?:[-*•]|\d{1,3}[.)])[ \t]+(?=\S)")
_ITALIC = re.compile(r"_(?<!\w_)(?=[^\s_])[^_]{1,2000}(?<=\S)_(?!\w)")
_LOWER_CASE_LINE = re.compile(r"\n[a-z]")
_WIDEST_WRAP = 130
_LONG_CHUNK = 5000


def _outline(text: str) -> Outline:
    cuts = [0]
    for end in [*(match.end() for match in _BLANK_LINES.finditer(text)), len(text)]:
        start = cuts[-1]
        if end - start > _LONG_CHUNK:
            cuts += [start + offset for offset in _paragraph_starts(text[start:end])]
        cuts.append(end)
    return Outline(cuts)


def _paragraph_starts(chunk: str) -> Iterator[int]:
    """Where new paragraphs start, in lines that have no blank one between them."""
    lines = chunk.rstrip().split("\n")
    finished = [bool(_SENTENCE_END.search(line, max(0, len(line) - 8))) for line in lines]
    running_on = [len(line) for line, is_finished in zip(lines[:-1], finished, strict=False) if not is_finished]
    is_wrapped = bool(running_on) and (3 * len(running_on) >= len(lines) or bool(_LOWER_CASE_LINE.search(chunk)))
    width = sorted(running_on)[len(running_on) // 2] if is_wrapped else 0
    position = 0
    for (line, following), is_finished in zip(pairwise(lines), finished, strict=False):
        position += len(line) + 1
        if _LIST_ITEM.match(following) and (
            is_finished or not following.lstrip()[0].isdigit() or _LIST_ITEM.match(line)
        ):
            yield position
        elif following.lstrip()[:1].islower():
            continue
        elif is_finished:
            is_indented = following[:1].isspace() and not line[:1].isspace()
            if not is_wrapped or is_indented or not 0.7 * width < len(line) <= _WIDEST_WRAP:
                yield position
        elif len(following) > _WIDEST_WRAP and 3 * len(line) < len(following) and line[:1].isupper():
            yield position  # after a heading


def _scan(chunk: str, context: None) -> Scan:
    builder = BlockBuilder(chunk)
    for start, end in pairwise([0, *_paragraph_starts(chunk), len(chunk)]):
        if item := _LIST_ITEM.match(chunk, start, end):
            start = item.end()
        for italic in _ITALIC.finditer(chunk, start, end):
            builder.prose(start, italic.start())
            builder.prose(italic.start() + 1, italic.end() - 1)
            builder.style(*italic.span(), StyleKind.ITALIC)
            start = italic.end()
        builder.prose(start, end)
        builder.end_block()
    return builder.finish()


PLAIN = Syntax("text", (".txt", ".text"), _outline, _scan)
