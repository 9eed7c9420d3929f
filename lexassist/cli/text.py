"""`lexassist text`"""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from lexassist.cli.console import printable


def text(file: Annotated[Path, typer.Argument(help="A text, Markdown, LaTeX, DOCX or ODT file.")]) -> None:
    """Print the text as the editor shows it. Every offset counts in this text."""
    from lexassist.formats import open_document

    shown = open_document(file).text
    if sys.stdout.isatty():
        shown = re.sub(r"[^\t\n]+", lambda match: printable(match[0]), shown).removesuffix("\n") + "\n"
    sys.stdout.write(shown)
    sys.stdout.flush()
