"""What a format tells the engine: which parts of a text are prose."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from lexassist.text.spans import Span

OBJECT = "\ufffc"


class Embedding(StrEnum):
    """Another syntax inside a Markdown file. It decides how words are escaped there."""

    LATEX = "latex"
    HTML = "html"
    YAML = "yaml"  # a value without quotation marks
    SINGLE_QUOTED = "'"
    DOUBLE_QUOTED = '"'


class Block(NamedTuple):
    """One paragraph, heading, list item or cell. It may be wrapped over several lines.

    `markup` and `objects` are in order, lie apart and count from the start of the block, so a block that only
    moves stays equal. Markup is skipped; an object (maths, code, a URL) reads as a noun. Neither is ever changed.
    """

    source: str
    markup: tuple[Span, ...] = ()
    objects: tuple[Span, ...] = ()
    embedding: Embedding | None = None


@dataclass(frozen=True)
class Prose:
    """A text, and its blocks with their starts, in order. Text outside every block is not prose."""

    text: str
    blocks: tuple[tuple[int, Block], ...]
