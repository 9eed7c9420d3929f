"""Where prose lies in the other languages of a Markdown file: YAML, a code cell's options, attributes and HTML."""

import re
from collections.abc import Iterator

from lexassist.text.prose import Embedding
from lexassist.text.spans import Span

_KEY = r"(?:sub|short-?)?title|abstract|description|summary|thanks|caption|(?:fig|tbl|tab|lst)[-.](?:s|sub)?cap"
_QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.|'')*+'"""
_STRING = re.compile(_QUOTED, re.DOTALL)
_ASSIGNED = re.compile(rf"(?<![\w.-])(?:{_KEY})[ \t]*=[ \t]*(?P<value>{_QUOTED})", re.DOTALL)
# A value goes on in the lines that are indented more than its key.
_YAML_ENTRY = re.compile(
    rf"^(?P<indent>[ ]*+)(?:{_KEY}):(?!\S)[ \t]*(?P<block>[|>][-+\d]*[ \t]*$)?"
    r"(?P<value>.*(?:\n(?:[ \t]*\n)*+(?P=indent)[ \t].*)*)",
    re.MULTILINE,
)
_NOT_A_SCALAR = re.compile(r"\s*(?:[!&*{]|[\w-]+:\s)")
_PARAGRAPH = re.compile(r"\S(?:.|\n(?![ \t]*\n))*")
_PLAIN_SCALAR = re.compile(r"(?!#)\S(?:(?!\s#).|\n)*")
_INLINE_TAGS = "a|abbr|b|br|cite|code|del|dfn|em|font|i|img|ins|kbd|mark|q|s|samp|small|span|strong|sub|sup|tt|u|var"
_HTML_STRUCTURE = re.compile(
    rf"""<!--.*?(?:-->|\Z) | <(?P<raw>script|style|pre|textarea|svg|math)\b.*?(?:</(?P=raw)\s*>|\Z)
    | <(?!/?(?:{_INLINE_TAGS})[\s/>])[/!?]?[A-Za-z\[](?:"[^"]*"|'[^']*'|[^>])*+>?""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


def assigned_strings(text: str, start: int, end: int) -> Iterator[tuple[Span, Embedding]]:
    """Titles and captions that are given as `fig.cap="…"`."""
    return (_inside(*entry.span("value"), text) for entry in _ASSIGNED.finditer(text, start, end))


def yaml_strings(text: str) -> Iterator[tuple[Span, Embedding]]:
    """Titles, abstracts and captions, a paragraph at a time."""
    for entry in _YAML_ENTRY.finditer(text):
        start, end = entry.span("value")
        if entry["block"]:
            yield from ((Span(*found.span()), Embedding.YAML) for found in _PARAGRAPH.finditer(text, start, end))
        elif entry["value"].lstrip().startswith(("'", '"', "[", "- '", '- "')):
            yield from (_inside(*found.span(), text) for found in _STRING.finditer(text, start, end))
        elif not _NOT_A_SCALAR.match(entry["value"]) and (found := _PLAIN_SCALAR.search(text, start, end)):
            yield Span(*found.span()), Embedding.YAML


def pandoc_title(block: str) -> Iterator[tuple[Span, None]]:
    """The first field of a title block. The authors and the date follow it."""
    yield Span(1, len(block.partition("\n%")[0])), None


def html_text(text: str, start: int, end: int) -> Iterator[tuple[Span, Embedding]]:
    """The text between an HTML block's structural tags. Inline tags stay in it."""
    for structure in _HTML_STRUCTURE.finditer(text, start, end):
        yield Span(start, structure.start()), Embedding.HTML
        start = structure.end()
    yield Span(start, end), Embedding.HTML


def _inside(start: int, end: int, text: str) -> tuple[Span, Embedding]:
    return Span(start + 1, end - 1), Embedding(text[start])
