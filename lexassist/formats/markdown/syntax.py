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
_CUT = re.compile(r"\n[ \t]*\n(?=\S)")


def _outline(text: str) -> Outline:
    front_matter = _FRONT_MATTER.match(text)
    start = front_matter.end() if front_matter else 0
    cuts = [start, *(cut.end() for cut in _CUT.finditer(text, start)), len(text)]
    return Outline([0, *cuts] if front_matter else cuts, defined_labels(text))


def _scan(chunk: str, labels: frozenset[str]) -> Scan:
    """Only the front matter ends at its closing line; any other chunk goes on to the next paragraph."""
    front_matter = _FRONT_MATTER.match(chunk)
    is_front_matter = front_matter and front_matter.end() == len(chunk)
    return read_front_matter(chunk) if is_front_matter else read_body(chunk, labels)


_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mkdn", ".rmd", ".rmarkdown", ".qmd", ".myst")
MARKDOWN = Syntax("markdown", _SUFFIXES, _outline, _scan, escape_markdown, mend)
