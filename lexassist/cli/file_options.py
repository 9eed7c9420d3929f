"""The options of every command that opens a file."""

from typing import Annotated

import typer

FormatName = Annotated[
    str | None, typer.Option("--format", help="Read it as text, markdown, latex, docx or odt, whatever its name.")
]
EncodingName = Annotated[
    str | None, typer.Option("--encoding", help="A text file's encoding, such as utf-8, windows-1250 or mac-roman.")
]
