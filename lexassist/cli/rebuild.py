"""`lexassist rebuild`"""

from pathlib import Path
from typing import Annotated

import typer

from lexassist.cli.console import progress_display
from lexassist.errors import InputError


def rebuild(
    data: Annotated[Path, typer.Argument(help="A folder with corpus/ and labelled/.")],
    only: Annotated[list[str] | None, typer.Argument(help="The steps to run; by default all.")] = None,
    seed: Annotated[int, typer.Option(help="Seeds every sample.")] = 0,
) -> None:
    """Build the shipped resources and models again, in place."""
    from lexassist.training.rebuild import steps

    with progress_display() as progress:
        known = steps(data, progress, seed)
        if unknown := [name for name in only or () if name not in known]:
            raise InputError(f"There is no step “{unknown[0]}”. The steps are {', '.join(known)}.")
        for name, step in known.items():
            if not only or name in only:
                step()
                print(f"Built {name}.", flush=True)
