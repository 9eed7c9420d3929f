"""The ways in which one Markdown file includes another: Quarto's, MyST's and knitr's."""

import re
from collections.abc import Iterator

from lexassist.formats.latex.includes import Include
from lexassist.formats.markdown.containers import as_commonmark
from lexassist.formats.markdown.reader import parser_events

_SHORTCODE = re.compile(r"""^[ \t]*\{\{<[ \t]*include[ \t]+("[^"\n]+"|'[^'\n]+'|\S+?)[ \t]*>\}\}""", re.MULTILINE)
_DIRECTIVE = re.compile(r"[`~]{3,}\{include\}[ \t]+(\S.*)")
_CHILDREN = re.compile(r"`{3,}\{r\b(?:.*?\bchild[ \t]*=|.*(?:\n#\|.*)*?\n#\|[ \t]*child:)[ \t]*(c\([^()]*\)|\[.*\]|.*)")
_CHILD = re.compile(r"""["']([^"'\n]+)["']|^([\w./-]+)$""")


def markdown_includes(text: str) -> Iterator[Include]:
    """In order. Those in comments and in examples of code do not count."""
    if "include" not in text and "child" not in text:
        return
    view = as_commonmark(text).text
    for kind, tag, _, start, end in parser_events(view):
        if (kind, tag) == ("Start", "Paragraph"):
            for found in _SHORTCODE.finditer(view[start:end]):
                yield Include(start + found.start(), found[1].strip("\"'"))
        elif (kind, tag) == ("Start", "CodeBlock"):
            if directive := _DIRECTIVE.match(view, start, end):
                yield Include(start, directive[1].strip())
            elif children := _CHILDREN.match(view, start, end):
                yield from (Include(start, quoted or bare) for quoted, bare in _CHILD.findall(children[1]))
