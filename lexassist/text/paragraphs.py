"""A block as it is read: without markup, line wraps or typographic variation, and with a way back to its source."""

import re
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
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
_SOFT_HYPHEN = "\u00ad"
_BROKEN_WORD = re.compile(
    r"(?<![^\W\d_])(?P<head>[^\W\d_]++)(?P<hyphen>[-\u2010\u00ad])[ \t\0]*+[\n\u2028][ \t\0]*+(?=(?P<tail>[^\W\d_]++))"
)
_CONJUNCTIONS = frozenset({"and", "or", "nor", "but", "to", "through", "versus", "vs"})
_IRREGULAR = re.compile(
    rf"(?P<space>[\s\0]{{2,}}|[^\S ]|\0)|(?P<letter>[^\W\d][\u0300-\u036f]+|[\ufb00-\ufb06])"
    rf"|(?P<long>(?<![^\W_])[^\W_]{{{_MAX_WORD},}})"
)


@dataclass(frozen=True, eq=False)
class Paragraph:
    """`text[i]` stands for the block's source from `starts[i]` up to `ends[i]`."""

    text: str
    starts: array[int]
    ends: array[int]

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


def read_block(block: Block, is_known: Callable[[str], bool] = lambda word: True) -> list[Paragraph]:
    """`is_known` says whether a lower-case word is in the dictionary, which decides about a hyphen at a line end."""
    text, starts, ends = _normalise(block, is_known)
    return [Paragraph(text[a:b], starts[a:b], ends[a:b]) for a, b in _cuts(text)]


def _normalise(block: Block, is_known: Callable[[str], bool]) -> tuple[str, array[int], array[int]]:
    source = _blank_out(block)
    if "-" in source or _SOFT_HYPHEN in source or "\u2010" in source:
        source = _BROKEN_WORD.sub(lambda match: _rejoined(match, is_known), source)
    source = source.translate(_PLAIN)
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
    return "".join([*pieces, block.source[position:]])


def _rejoined(broken: re.Match[str], is_known: Callable[[str], bool]) -> str:
    """The first half of a word that a line end divides. The wrap is skipped, and the hyphen too unless it belongs."""
    head, tail = (unicodedata.normalize("NFKC", broken[half]).lower() for half in ("head", "tail"))
    if broken["hyphen"] != _SOFT_HYPHEN and not is_known(head + tail):
        if tail in _CONJUNCTIONS:  # "pre- and post-war"
            return broken[0]
        is_name = not broken["head"][1:].islower() or not broken["tail"].islower()
        if is_name or (is_known(head) and is_known(tail)):  # "well-known"
            return f"{broken['head']}-".ljust(len(broken[0]), _SKIP)
    return broken["head"].ljust(len(broken[0]), _SKIP)


def _cuts(text: str) -> Iterator[Span]:
    start, last = len(text) - len(text.lstrip()), len(text.rstrip())
    while last - start > MAX_PARAGRAPH:
        low, high = start + MAX_PARAGRAPH // 2, start + MAX_PARAGRAPH
        end = text.rfind(". ", low, high) + 1 or max(text.rfind(" ", low, high), 0) or high
        yield Span(start, end)
        start = end + (text[end] == " ")
    if start < last:
        yield Span(start, last)
