"""`lexassist text`"""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from lexassist.cli.console import printable
from lexassist.cli.file_options import EncodingName, FormatName


def text(
    file: Annotated[Path, typer.Argument(help="A text, Markdown, LaTeX, DOCX or ODT file.")],
    format: FormatName = None,
    encoding: EncodingName = None,
) -> None:
    """Print the text as the editor shows it. Every offset counts in this text."""
    from lexassist.formats import open_document

    shown = open_document(file, format=format, encoding=encoding).text
    if sys.stdout.isatty():
        shown = re.sub(r"[^\t\n]+", lambda match: printable(match[0]), shown).removesuffix("\n") + "\n"
    sys.stdout.write(shown)
    sys.stdout.flush()
