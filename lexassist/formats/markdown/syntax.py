"""A Markdown file as a whole: its front matter, its chunks, and its escapes."""

import re

from lexassist.formats.blocks import Scan
from lexassist.formats.escaping import escape_markdown
from lexassist.formats.markdown.links import defined_labels
from lexassist.formats.markdown.mending import mend
from lexassist.formats.markdown.reader import read_body, read_front_matter
from lexassist.formats.syntax import Outline, Syntax

_FRONT_MATTER = re.compile(
    r"---[ \t]*\n(?=\#|[^\n:]{1,60}:\s|---).*?^(?:---|\.\.\.)[ \t]*$|\+\+\+\n.*?^\+\+\+$", re.DOTALL | re.MULTILINE
)
_TITLE_BLOCK = re.compile(r"% +[\w*“\"'].*(?:\n[ %].*)*")  # Pandoc's; later in a file, such lines are MyST's comments
_LATER_METADATA = re.compile(r"---\n(?:[a-z][\w-]*:(?: .*)?\n(?:[ \t].*\n|- .*\n)*)+(?:---|\.\.\.)\s*")
_CUT = re.compile(r"\n[ \t]*\n(?=\S)")


def _outline(text: str) -> Outline:
    front_matter = _FRONT_MATTER.match(text) or _TITLE_BLOCK.match(text)
    start = front_matter.end() if front_matter else 0
    cuts = [start, *(cut.end() for cut in _CUT.finditer(text, start)), len(text)]
    return Outline([0, *cuts] if front_matter else cuts, (defined_labels(text), text.startswith("%")))


def _scan(chunk: str, context: tuple[frozenset[str], bool]) -> Scan:
    """Only the front matter ends at its closing line; any other chunk goes on to the next paragraph."""
    labels, has_title_block = context
    front_matter = _FRONT_MATTER.match(chunk) or (has_title_block and _TITLE_BLOCK.match(chunk))
    is_front_matter = (front_matter and front_matter.end() == len(chunk)) or _LATER_METADATA.fullmatch(chunk)
    return read_front_matter(chunk) if is_front_matter else read_body(chunk, labels)


_SUFFIXES = (
    ".md",
    ".markdown",
    ".mdown",
    ".mkd",
    ".mkdn",
    ".rmd",
    ".rmarkdown",
    ".qmd",
    ".myst",
    ".mdwn",
    ".jmd",
    ".rpres",
    ".markua",
)
MARKDOWN = Syntax("markdown", _SUFFIXES, _outline, _scan, escape_markdown, mend)
