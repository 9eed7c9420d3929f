"""What `lsp` and `serve` share. Each option overrides one of the editor's stored preferences."""

from pathlib import Path
from typing import Annotated

import typer

from lexassist.engine.options import Level

ModelOverride = Annotated[
    str | None, typer.Option("--model", help="full, light, relatives, or a file from `lexassist train`.")
]
LevelOverride = Annotated[Level | None, typer.Option("--level", help="How readily to mark.")]


def overrides(model: str | None, level: Level | None, glossary: Path | None, dialect: str | None) -> dict[str, str]:
    given = {"model": model, "level": level, "glossary": glossary, "dialect": dialect}
    return {name: str(value) for name, value in given.items() if value}
