"""Writing words so that a format reads them as words. What is escaped already stays as it is."""

import re
from collections.abc import Callable
from functools import partial

from lexassist.text.prose import Block, Embedding

# Takes the words, and whether they start a line.
Escape = Callable[[str, bool], str]

ESCAPED = r"\\[^\w\s]|\\_|\\text[a-z]+\{\}"
_LATEX_NAMES = {"\\": "backslash", "~": "asciitilde", "^": "asciicircum", "<": "less", ">": "greater", "|": "bar"}
_LATEX_SPECIAL = re.compile(rf"{ESCAPED}|(?P<special>[&%$#_{{}}\\~^<>|])")
_MARKDOWN = r"[\\`*\[\]$|~]|(?<![^\W_])_|_(?![^\W_])|<(?=[A-Za-z/!?])"
_MARKDOWN_SPECIAL = re.compile(rf"{ESCAPED}|(?P<special>{_MARKDOWN}|&(?=#?\w+;))")
_LINE_MARKER = re.compile(r"\A(?:\d{1,9}(?=[.)](?:\s|$))|(?=>|#{1,6}(?:\s|$)|[-+](?:\s|$)))")


def escape_latex(words: str, starts_line: bool) -> str:
    def escaped(match: re.Match[str]) -> str:
        special = match["special"]
        return f"\\text{_LATEX_NAMES[special]}{{}}" if special in _LATEX_NAMES else "\\" * bool(special) + match[0]

    return _LATEX_SPECIAL.sub(escaped, words)


def escape_markdown(words: str, starts_line: bool) -> str:
    escaped = _MARKDOWN_SPECIAL.sub(lambda match: "\\" * bool(match["special"]) + match[0], words)
    return _LINE_MARKER.sub(r"\g<0>\\", escaped) if starts_line else escaped


def _escape_by_reference(reserved: str, words: str, starts_line: bool) -> str:
    """For Markdown in HTML or in a string, where a backslash has another meaning or none."""
    return re.sub(f"{_MARKDOWN}|{reserved}", lambda match: "’" if match[0] == "'" else f"&#{ord(match[0])};", words)


_EMBEDDED: dict[Embedding, Escape] = {
    Embedding.LATEX: escape_latex,
    Embedding.HTML: partial(_escape_by_reference, "<"),
    Embedding.SINGLE_QUOTED: partial(_escape_by_reference, "'"),
    Embedding.DOUBLE_QUOTED: partial(_escape_by_reference, '"'),
    Embedding.YAML: partial(_escape_by_reference, r":(?!\S)|(?<!\S)#"),
}


def escape_for(block: Block, usual: Escape) -> Escape:
    return _EMBEDDED[block.embedding] if block.embedding else usual
