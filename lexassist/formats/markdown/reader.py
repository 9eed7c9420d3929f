"""Finding the prose in a chunk of Markdown, from the parser's events."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

import pyromark
from pyromark import Options

from lexassist.formats.blocks import BlockBuilder, Scan
from lexassist.formats.content import StyleKind
from lexassist.formats.markdown.containers import as_commonmark
from lexassist.formats.markdown.embedded import assigned_strings, html_text, pandoc_title, yaml_strings
from lexassist.formats.markdown.inline import InlineReader
from lexassist.text.prose import Embedding
from lexassist.text.spans import Span

_PARSER = pyromark.Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
)
# Parsed after each chunk: it comes out as a paragraph unless a fence or a comment is still open.
_PROBE = "\n\nx"
_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_STYLES = {"Heading": StyleKind.HEADING, "Strong": StyleKind.BOLD, "Emphasis": StyleKind.ITALIC}
_CODE_TAG = re.compile(r"<(code|kbd|samp|tt|var|math|sup|script|style)\b", re.IGNORECASE)
_LINE_BREAK_TAG = re.compile(r"<br\b", re.IGNORECASE)
# Blocks of maths or code that may hold blank lines, by how they start.
_RAW_BLOCK = re.compile(r"\$\$|\{%-?\s*(highlight|raw|comment)\b")
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_SENTENCE = re.compile(r"\\[A-Za-z]+(?:\{[^{}]*\})?|(?P<words>\b(?:[A-Za-z]{2,}[,;:.]?[ ]+){2}[A-Za-z]{2})")
_OPENS_MATHS = re.compile(r"(?<=\n\n)\$\$[ \t]*\n?[ \t]*\S")
_TWO_PRICES = re.compile(r"\$\d[^$\\^_]*\$\d")  # as in Pandoc, no digit follows the end of maths
_CAPTION_OPTION = re.compile(r"(?:\n[ \t]*:[\w-]+:.*)*?\n[ \t]*:caption:[ \t]+(.+)")
_CELL_OPTIONS = re.compile(r"(?:\n[ \t]*(?:#|//|%%|--)\|.*)+")
_OPTION_PREFIX = re.compile(r"(?<=\n)[ \t]*\S{1,2}?\|")
_FIGURE = re.compile(r"(?<![^\n])[ \t>]*+(?=!\[(?:[^\s\]]+\s|[A-Z][a-z]+\]))")
_AFTER_FIGURE = re.compile(r"\{|[ \t]*$", re.MULTILINE)
# Put before embedded text, so that the parser takes it for the rest of a paragraph.
_LEAD = "x "


def read_body(chunk: str, labels: frozenset[str]) -> Scan:
    view = as_commonmark(chunk)
    reader = _Reader(BlockBuilder(chunk), view.text, len(chunk), labels)
    is_open = reader.read_blocks()
    return reader.builder.finish(is_open or view.is_open)


def read_front_matter(chunk: str) -> Scan:
    reader = _Reader(BlockBuilder(chunk), chunk, len(chunk), frozenset())
    if chunk.startswith("%"):
        reader.read_embedded(pandoc_title(chunk))
    else:
        reader.read_embedded(yaml_strings(chunk) if chunk.startswith("-") else assigned_strings(chunk, 0, len(chunk)))
    return reader.builder.finish()


def parser_events(source: str) -> Iterator[tuple[str, str, Any, int, int]]:
    """Each event's kind, the tag that it starts or ends, its details, and its range in code points."""
    data = source.encode(errors="replace")
    offsets = range(len(data) + 1) if source.isascii() else [0, *accumulate(byte & 0xC0 != 0x80 for byte in data)]
    for event, place in _PARSER.events_with_range(data.decode()):
        kind, value = _unpack(event)
        tag, details = _unpack(value) if kind in ("Start", "End") else ("", value)
        yield kind, tag, details, offsets[place["start"]], offsets[place["end"]]


def _unpack(value: Any) -> tuple[str, Any]:
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


class _Reader:
    """Parses `view`, which has the builder's prose at the same offsets, up to `end`."""

    def __init__(self, builder: BlockBuilder, view: str, end: int, labels: frozenset[str]) -> None:
        self.builder, self._view, self._end, self._labels = builder, view, end, labels
        self._inline = InlineReader(builder, view, end, labels, self.read_embedded)
        self._unclosed: set[str] = set()
        self._figure_end = -1

    def read_blocks(self) -> bool:
        """Returns whether the chunk ends inside a block."""
        is_open = True
        for kind, tag, details, start, end in parser_events(self._view + _PROBE):
            if start >= self._end:
                is_open &= tag != "Paragraph"
            else:
                self._event(kind, tag, details, start, min(end, self._end))
        return is_open or bool(self._unclosed) or self._inline.is_open

    def read_embedded(self, stretches: Iterable[tuple[Span, Embedding | None]]) -> None:
        """Each stretch is a block of inline Markdown."""
        for span, embedding in stretches:
            if span.start >= self.builder.position and span.of(self._view).strip():
                with self.builder.apart(embedding):
                    _Reader(self.builder, self._view, span.end, self._labels)._read_inline(span.start)

    def _read_inline(self, first: int) -> None:
        shift = first - len(_LEAD)
        for kind, tag, details, start, end in parser_events(_LEAD + self._view[first : self._end].replace("\n", " ")):
            if tag != "Paragraph":
                self._event(kind, tag, details, max(first, start + shift), end + shift)

    def _event(self, kind: str, tag: str, details: Any, start: int, end: int) -> None:
        if kind == "Text" or (kind == "InlineMath" and _TWO_PRICES.fullmatch(self._view, start, end + 1)):
            self._inline.text(start, end)
        elif kind in ("Code", "InlineMath", "DisplayMath"):
            self.builder.object(start, end)
        elif kind in ("SoftBreak", "HardBreak"):
            self._inline.text(end - 1, end)
        elif kind == "InlineHtml":
            self._inline_html(start, end)
        elif (tag and tag not in _INLINE) or (tag == "Image" and end == self._figure_end):
            self.builder.end_block()
        if kind == "Start":
            self._start(tag, details, start, end)

    def _start(self, tag: str, details: Any, start: int, end: int) -> None:
        if tag in _STYLES:
            self.builder.style(start, end - (self._view[end - 1] == "\n"), _STYLES[tag])
        elif tag == "Image" and self._is_figure(start, end):
            self.builder.end_block()
            self._figure_end = end
        elif tag == "Link" and details["link_type"] in ("Autolink", "Email"):
            self.builder.object(start, end)
        elif tag == "Paragraph":
            self._skip_raw_block(start)
        elif tag in ("CodeBlock", "HtmlBlock", "Image"):
            if tag == "HtmlBlock":
                self.read_embedded(html_text(self._view, start, end))
            elif tag == "CodeBlock":
                self._read_captions(start, end)
            self.builder.skip_to(end)

    def _is_figure(self, start: int, end: int) -> bool:
        """An image on a line of its own, whose text is its caption."""
        indent = _FIGURE.match(self._view, self._view.rfind("\n", max(0, start - 40), start) + 1)
        return bool(indent and indent.end() == start and _AFTER_FIGURE.match(self._view, end))

    def _read_captions(self, start: int, end: int) -> None:
        """Those of a code cell: in its first line for R Markdown, and in the options below for Quarto and MyST."""
        line_end = self._view.find("\n", start, end)
        if line_end < 0 or not self._view.startswith(("```", "~~~"), start):
            return
        if caption := _CAPTION_OPTION.match(self._view, line_end, end):
            self.read_embedded([(Span(*caption.span(1)), None)])
        options = _CELL_OPTIONS.match(self._view, line_end, end)
        self.read_embedded(assigned_strings(self._view, start, options.end() if options else line_end))
        if options:
            yaml = _OPTION_PREFIX.sub(lambda prefix: " " * len(prefix[0]), options[0])
            strings = [(span.shifted(line_end), embedding) for span, embedding in yaml_strings(yaml)]
            self.read_embedded(strings)

    def _inline_html(self, start: int, end: int) -> None:
        if _LINE_BREAK_TAG.match(self._view, start):
            self.builder.character(start, end, " ")
        elif tag := _CODE_TAG.match(self._view, start):
            closing = f"</{tag[1]}>"
            if (found := self._view.find(closing, end, min(end + 2000, self._end))) >= 0:
                if tag[1] != "sup":
                    self.builder.object(start, found + len(closing))
                self.builder.skip_to(found + len(closing))

    def _skip_raw_block(self, start: int) -> None:
        """One that is never closed is read as prose."""
        if start < self.builder.position or not (opening := _RAW_BLOCK.match(self._view, start)):
            return
        closing = f"end{opening[1]}" if opening[1] else "$$"
        found = -1 if closing in self._unclosed else self._view.find(closing, opening.end())
        if closing == "$$" and not self._may_be_maths(opening.end(), self._end if found < 0 else found):
            return
        if found < 0:
            self._unclosed.add(closing)
        else:
            self.builder.skip_to(self._view.find("}", found) + 1 if opening[1] else found + len(closing))

    def _may_be_maths(self, start: int, end: int) -> bool:
        """Maths that runs over a blank line holds no sentence, and does not end where other maths starts."""
        if end < self._end and not _BLANK_LINE.search(self._view, start, end):
            return True
        has_words = any(part["words"] for part in _SENTENCE.finditer(self._view, start, end))
        return not has_words and not _OPENS_MATHS.match(self._view, end)
