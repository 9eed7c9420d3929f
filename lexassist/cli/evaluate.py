"""`lexassist evaluate`: measure the models on a data folder."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexassist.cli.console import print_json, progress_display
from lexassist.errors import InputError

if TYPE_CHECKING:
    from lexassist.evaluation.table import Table


def evaluate(
    data: Annotated[Path, typer.Argument(help="A folder with corpus/ and labelled/.")],
    tables: Annotated[list[str] | None, typer.Argument(help="The tables to make; all of them by default.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each table.")] = False,
    only_list: Annotated[bool, typer.Option("--list", help="Name the tables, and make none.")] = False,
) -> None:
    """Reproduce the papers' experiments and measure the shipped models."""
    from lexassist.evaluation.tables import TABLES

    if unknown := [name for name in tables or [] if name not in TABLES]:
        raise InputError(f"There is no table called {unknown[0]}. Choose from {', '.join(TABLES)}.")
    if only_list:
        print(*TABLES, sep="\n")
        return
    if not data.is_dir():
        raise InputError(f"{data} is not a folder. Name the one that holds corpus/ and labelled/.")
    for name in tables or TABLES:
        with progress_display() as progress:
            table = TABLES[name](data, progress)
        if as_json:
            print_json({"table": name, **asdict(table)})
        else:
            print(_markdown(table), flush=True)


def _markdown(table: Table) -> str:
    headings = list(dict.fromkeys(heading for row in table.rows for heading in row))
    cells = [headings, *([_cell(row.get(heading)) for heading in headings] for row in table.rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    lines = [f"| {' | '.join(map(str.ljust, row, widths, strict=False))} |" for row in cells if row]
    return "\n\n".join(filter(None, [table.title, "\n".join(lines), table.note])) + "\n"


def _cell(value: str | float | None) -> str:
    return "" if value is None else f"{value:,}" if isinstance(value, int) else str(value)
