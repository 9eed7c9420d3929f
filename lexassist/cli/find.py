"""`lexassist find`"""

from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from lexassist.cli.console import print_json, printable, progress_display
from lexassist.cli.engine_options import Model, load_assistant
from lexassist.cli.file_options import EncodingName, FormatName
from lexassist.cli.files import each_project, locations
from lexassist.engine.results import Match
from lexassist.formats import Project

_CONTEXT = 40  # characters on each side


def find(
    word: Annotated[str, typer.Argument(help="A word or a short phrase.")],
    files: Annotated[list[Path], typer.Argument(help="Documents, or folders of them.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of {path, matches} for each file.")] = False,
    model: Model = "full",
    format: FormatName = None,
    encoding: EncodingName = None,
) -> int:
    """Find a word, its forms, and other words that are used to mean the same."""
    assistant = cache(lambda: load_assistant(model))  # a bad file is refused before models load

    def report(project: Project) -> None:
        finder = assistant()
        with progress_display() as progress:
            by_file = finder.find_in_project(word, project, progress)
        for path, matches in by_file.items():
            if as_json:
                print_json({"path": str(path), "matches": [*map(asdict, matches)]})
            else:
                _print_lines(path, project.documents[path].text, matches)

    return each_project(files, report, format, encoding)


def _print_lines(path: Path, text: str, matches: list[Match]) -> None:
    for place, match in zip(locations(path, text, (match.start for match in matches)), matches, strict=True):
        before = text[max(0, match.start - _CONTEXT) : match.start].rpartition("\n")[2]
        after = text[match.end : match.end + _CONTEXT].partition("\n")[0]
        print(printable(f"{place}: {before}[{match.word}]{after}"))
