"""A block's source as tokens: each is one character as it reads, one object, or one piece of markup."""

from bisect import bisect_right
from enum import Enum, auto
from typing import NamedTuple

from lexassist.text.prose import OBJECT, Block, Prose
from lexassist.text.spans import Span


class TokenKind(Enum):
    LETTER = auto()  # of the words to replace
    SPACE = auto()
    MARKUP = auto()
    OUTSIDE = auto()  # prose beyond the edit, or an object


class SourceToken(NamedTuple):
    kind: TokenKind
    source: str
    reading: str = ""


def block_at(prose: Prose, span: Span) -> tuple[int, Block] | None:
    """The block that holds the whole span, with its start."""
    index = bisect_right(prose.blocks, span.start, key=lambda placed: placed[0]) - 1
    if index >= 0 and span.end <= prose.blocks[index][0] + len(prose.blocks[index][1].source):
        return prose.blocks[index]
    return None


def source_tokens(source: str, block: Block, span: Span, margin: int = 0) -> tuple[Span, list[SourceToken]]:
    """The tokens that a span and a margin round it touch, and the span that they cover."""
    opaque = dict(block.markup + block.objects)
    objects = set(block.objects)

    def escape_end(start: int) -> int | None:
        """A block reads an escape, such as `\\&` or `&quot;`, as its character followed by markup."""
        end = None if start in opaque else opaque.get(start + 1)
        if end is None or (start + 1, end) in objects:
            return None
        written, is_changed = source[start:end], source[start] != block.source[start]
        is_entity = written[0] == "&" and written[-1] == ";"
        is_escape = written[0] == "\\" or written in ("``", "''") or (written[0] == "<" and is_changed)
        return end if is_entity or is_escape else None

    first = max(0, span.start - margin)
    first = next((start for start, end in opaque.items() if start <= first < end), first)
    first = position = first - bool(first and escape_end(first - 1))
    tokens = []
    while position < min(len(source), span.end + margin):
        if position in opaque:
            end = opaque[position]
            kind, reading = (TokenKind.OUTSIDE, OBJECT) if (position, end) in objects else (TokenKind.MARKUP, "")
        else:
            end, reading = escape_end(position) or position + 1, block.source[position]
            kind = TokenKind.LETTER if span.overlaps(Span(position, end)) else TokenKind.OUTSIDE
            kind = TokenKind.SPACE if reading.isspace() else kind
        tokens.append(SourceToken(kind, source[position:end], reading))
        position = end
    return Span(first, position), tokens


def reading_of(tokens: list[SourceToken]) -> str:
    return "".join(token.reading for token in tokens)
