"""A block as it is read: without markup, line wraps or typographic variation, and with a way back to its source."""

import re
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lexassist.text.prose import OBJECT, Block
from lexassist.text.spans import Span

# A longer block is cut, so that no step of an analysis is long.
MAX_PARAGRAPH = 2000
_MAX_WORD = 80
_SKIP = "\0"
_PLAIN = str.maketrans(
    {**dict.fromkeys("‘’ʼ", "'"), **dict.fromkeys("“”„", '"'), **dict.fromkeys("\u2010\u2011", "-")}
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff", _SKIP)
    | dict.fromkeys(range(0xD800, 0xE000), "\ufffd")
)
_IRREGULAR = re.compile(
    rf"(?P<space>[\s\0]{{2,}}|[^\S ]|\0)|(?P<letter>[^\W\d][\u0300-\u036f]+|[\ufb00-\ufb06])"
    rf"|(?P<long>(?<![^\W_])[^\W_]{{{_MAX_WORD},}})"
)


@dataclass(frozen=True, eq=False)
class Paragraph:
    """`text[i]` stands for the block's source from `starts[i]` up to `ends[i]`."""

    text: str
    starts: "array[int]"
    ends: "array[int]"

    @cached_property
    def folded(self) -> str:
        return self.text.lower()

    def to_source(self, span: Span) -> Span:
        end = self.ends[span.end - 1] if span.end else self.starts[0]
        return Span(self.starts[span.start] if span.start < span.end else end, end)

    def from_source(self, span: Span) -> Span:
        """The part of this paragraph that a span of the source touches; it is empty if there is none."""
        start = bisect_right(self.ends, span.start)
        return Span(start, max(start, bisect_left(self.starts, span.end)))


def read_block(block: Block) -> list[Paragraph]:
    text, starts, ends = _normalise(block)
    return [Paragraph(text[a:b], starts[a:b], ends[a:b]) for a, b in _cuts(text)]


def _normalise(block: Block) -> tuple[str, "array[int]", "array[int]"]:
    source = _blank_out(block)
    pieces: list[str] = []
    starts, ends = array("i"), array("i")

    def copy(start: int, end: int) -> None:
        pieces.append(source[start:end])
        starts.extend(range(start, end))
        ends.extend(range(start + 1, end + 1))

    position = 0
    for match in _IRREGULAR.finditer(source):
        copy(position, match.start())
        start = match.end() - len(match[0].lstrip(_SKIP))
        if match.lastgroup == "space":
            reading = " " if start < match.end() else ""
        else:
            reading = OBJECT if match.lastgroup == "long" else unicodedata.normalize("NFKC", match[0])
        pieces.append(reading)
        starts.extend([start] * len(reading))
        ends.extend([match.end()] * len(reading))
        position = match.end()
    copy(position, len(source))
    for start, end in block.objects:
        if end > start and (index := bisect_right(starts, start) - 1) >= 0:
            ends[index] = max(ends[index], end)
    return "".join(pieces), starts, ends


def _blank_out(block: Block) -> str:
    """The source at its own length, with markup made skippable and each object made one character."""
    pieces, position = [], 0
    for (start, end), head in sorted([(s, _SKIP) for s in block.markup] + [(s, OBJECT) for s in block.objects]):
        if position <= start < end:
            pieces += [block.source[position:start], head.ljust(end - start, _SKIP)]
            position = end
    return "".join([*pieces, block.source[position:]]).translate(_PLAIN)


def _cuts(text: str) -> Iterator[Span]:
    start, last = len(text) - len(text.lstrip()), len(text.rstrip())
    while last - start > MAX_PARAGRAPH:
        low, high = start + MAX_PARAGRAPH // 2, start + MAX_PARAGRAPH
        end = text.rfind(". ", low, high) + 1 or max(text.rfind(" ", low, high), 0) or high
        yield Span(start, end)
        start = end + (text[end] == " ")
    if start < last:
        yield Span(start, last)
