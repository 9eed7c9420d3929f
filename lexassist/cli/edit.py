"""`lexassist [FILE]`: the editor."""

from pathlib import Path
from typing import Annotated

import typer

from lexassist.cli.file_options import EncodingName, FormatName
from lexassist.errors import InputError


def edit(
    file: Annotated[Path | None, typer.Argument(help="The document or folder to open.", show_default=False)] = None,
    sample: Annotated[bool, typer.Option("--sample", help="Open a sample text, with a short tour.")] = False,
    format: FormatName = None,
    encoding: EncodingName = None,
) -> None:
    """Open the editor."""
    from lexassist.formats import open_project
    from lexassist.gui.display import require_display

    if file and sample:
        raise InputError("Give a file or --sample, not both.")
    project = open_project(file, format=format, encoding=encoding) if file else None
    require_display()

    from lexassist.gui.app import run_editor

    run_editor(project, sample=sample)
