"""`lexassist download`"""

from pathlib import Path
from typing import Annotated

import typer

from lexassist.cli.console import print_error, progress_display
from lexassist.cli.engine_options import Model
from lexassist.errors import ModelError


def download(
    model: Model = "full",
    source: Annotated[Path | None, typer.Option("--from", help="Read the encoder from this folder.")] = None,
    definitions: Annotated[bool, typer.Option(help="Also get WordNet's definitions, for the editor.")] = True,
) -> None:
    """Get what a model needs, so that nothing uses the network afterwards."""
    from lexassist.engine.assistant import Assistant
    from lexassist.language.words.definitions import download_definitions

    with progress_display() as progress:
        Assistant(model, encoder_folder=source, progress=progress)  # loading also finds a damaged file
        try:
            if definitions:
                download_definitions(progress)
        except ModelError as error:  # everything works without them
            print_error(str(error))
    print(f"The {model} model is ready.")
