"""Markdown: CommonMark with GitHub's extensions, and the citations, maths and templates that site builders add."""

import html
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import pyromark
from pyromark import Options

from lexassist.formats.blocks import BlockBuilder, Scan
from lexassist.formats.content import StyleKind
from lexassist.formats.syntax import Outline, Syntax

_PARSER = pyromark.Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
)
_FRONT_MATTER = re.compile(
    r"---[ \t]*\n(?!\s*\n).*?^(?:---|\.\.\.)[ \t]*$|\+\+\+\n.*?^\+\+\+$", re.DOTALL | re.MULTILINE
)
_CUT = re.compile(r"\n[ \t]*\n(?=\S)")
# Parsed after each chunk: it comes out as a paragraph unless a fence or a comment is still open.
_PROBE = "\n\nx"
_INLINE = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_STYLES = {"Heading": StyleKind.HEADING, "Strong": StyleKind.BOLD, "Emphasis": StyleKind.ITALIC}
_CODE_TAG = re.compile(r"<(code|kbd|samp|tt|var|math|sup|script|style)\b", re.IGNORECASE)
_LINE_BREAK_TAG = re.compile(r"<br\b", re.IGNORECASE)
# What the parser takes for text. It sees one chunk, so references that are defined elsewhere are among it.
_EXTENSION = re.compile(
    r"""(?P<escape>\\[!-'*-Z\]-~])
    | (?P<entity>&\#?\w{1,32};)
    | (?P<object>\\\\?\((?:(?!\\\().){1,2000}?\\\) | \\\\\[(?:(?!\\\[).){1,2000}?\\\]
        | \\\[\s(?:(?!\\\[).){1,2000}?\\\]
        | \{\{[^{}]*\}\} | \[\[[^\[\]\n]*\]\] | (?<![\w.+-])@\w[\w:-]* | (?<!\S):[a-z_]+:(?!\w)
        | \\[A-Za-z]+(?:\{[^{}]*\})+ )
    | (?P<citation>\[[^\[\]@]{0,40}(?<!\w)@[^\[\]]*\])
    | (?P<markup>\[\^[^\[\]\s]+\]:? | \[![\w-]+\] | \{%[^{}]*%\} | \{[:\#.][^{}\n]*\}
        | ^(?::::|!!!)[^\n]* )
    | (?P<reference>\[(?P<label>[^\[\]]*)\]\[[^\[\]]*\])
    | (?P<bracket>\\[(\[)\\])""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# Blocks of maths or code that may hold blank lines, by how they start.
_RAW_BLOCK = re.compile(r"\$\$|\\begin\{[\w*]+\}|\{%-?\s*(highlight|raw|comment)\b")
_SPECIAL = re.compile(r"[\\`*\[\]$|~]|(?<![^\W_])_|_(?![^\W_])|<(?=[A-Za-z/!?])|&(?=#?\w+;)")
_LINE_MARKER = re.compile(r"\A(?:\d{1,9}(?=[.)](?:\s|$))|(?=>|#{1,6}(?:\s|$)|[-+](?:\s|$)))")


def _outline(text: str) -> Outline:
    front_matter = _FRONT_MATTER.match(text)
    start = front_matter.end() if front_matter else 0
    return Outline([start, *(cut.end() for cut in _CUT.finditer(text, start)), len(text)])


def _events(source: str) -> Iterator[tuple[str, str, Any, int, int]]:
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
    def __init__(self, chunk: str) -> None:
        self.chunk = chunk
        self.builder = BlockBuilder(chunk)
        self.is_open = True
        self._in_raw_block = False
        self._extensions = _EXTENSION.finditer(chunk)
        self._extension = next(self._extensions, None)

    def read(self) -> Scan:
        for kind, tag, details, start, end in _events(self.chunk + _PROBE):
            if start >= len(self.chunk):
                self.is_open &= tag != "Paragraph"
            elif kind == "Text":
                self._text(start, min(end, len(self.chunk)))
            else:
                self._event(kind, tag, details, start, min(end, len(self.chunk)))
        return self.builder.finish(self.is_open or self._in_raw_block)

    def _event(self, kind: str, tag: str, details: Any, start: int, end: int) -> None:
        if kind in ("Code", "InlineMath", "DisplayMath"):
            self.builder.object(start, end)
        elif kind in ("SoftBreak", "HardBreak"):
            self._text(end - 1, end)
        elif kind == "InlineHtml":
            self._inline_html(start, end)
        elif tag and tag not in _INLINE:
            self.builder.end_block()
        if kind != "Start":
            return
        if tag in _STYLES:
            self.builder.style(start, end - (self.chunk[end - 1] == "\n"), _STYLES[tag])
        elif tag in ("CodeBlock", "Image"):
            self.builder.skip_to(end)
        elif tag == "Link" and details["link_type"] in ("Autolink", "Email"):
            self.builder.object(start, end)
        elif tag == "Paragraph":
            self._skip_raw_block(start)

    def _inline_html(self, start: int, end: int) -> None:
        if _LINE_BREAK_TAG.match(self.chunk, start):
            self.builder.character(start, end, " ")
        elif tag := _CODE_TAG.match(self.chunk, start):
            closing = f"</{tag[1]}>"
            if (found := self.chunk.find(closing, end, end + 2000)) >= 0:
                if tag[1] != "sup":
                    self.builder.object(start, found + len(closing))
                self.builder.skip_to(found + len(closing))

    def _skip_raw_block(self, start: int) -> None:
        if start >= self.builder.position and (opening := _RAW_BLOCK.match(self.chunk, start)):
            closing = f"end{opening[1]}" if opening[1] else opening[0].replace("begin", "end", 1)
            found = self.chunk.find(closing, opening.end())
            self._in_raw_block = found < 0
            self.builder.skip_to(len(self.chunk) if found < 0 else found + len(closing))
            if opening[1]:
                self.builder.skip_to(self.chunk.find("}", found) + 1)

    def _text(self, start: int, end: int) -> None:
        """Prose, apart from the extensions that start in it. The parser leaves an escape's backslash out."""
        first = start - (self.chunk[start - 1 : start] == "\\")
        while (match := self._extension) and match.start() < end:
            if match.start() >= max(first, self.builder.position):
                self.builder.prose(start, match.start())
                self._read_extension(match)
                self._extension = next(self._extensions, None)
            else:
                self._extensions = _EXTENSION.finditer(self.chunk, max(first, self.builder.position))
                self._extension = next(self._extensions, None)
        self.builder.prose(start, end)

    def _read_extension(self, match: re.Match[str]) -> None:
        if match.lastgroup in ("escape", "bracket"):
            self.builder.character(*match.span(), match[0][1])
        elif match.lastgroup == "entity" and len(reading := html.unescape(match[0])) == 1:
            self.builder.character(*match.span(), reading)
        elif match.lastgroup == "reference":
            self.builder.prose(*match.span("label"))
        elif match.lastgroup == "citation":
            self.builder.citation(*match.span())
        elif match.lastgroup != "markup":
            self.builder.object(*match.span())
        self.builder.skip_to(match.end())


def _escape(words: str, starts_line: bool) -> str:
    escaped = _SPECIAL.sub(r"\\\g<0>", words)
    return _LINE_MARKER.sub(r"\g<0>\\", escaped) if starts_line else escaped


MARKDOWN = Syntax(
    "markdown",
    (".md", ".markdown", ".mdown", ".mkd", ".rmd", ".qmd"),
    _outline,
    lambda chunk, _: _Reader(chunk).read(),
    _escape,
)
