"""`lexassist apply`"""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from lexassist.cli.file_options import EncodingName, FormatName
from lexassist.errors import InputError
from lexassist.text.edits import Edit


def apply(
    file: Annotated[Path, typer.Argument(help="The document to edit.")],
    edits: Annotated[
        Path, typer.Option(help="A JSON list of {start, end, text}, each with optional was and reason; or -.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write; it may be FILE itself.")],
    track_changes: Annotated[
        bool, typer.Option("--track-changes", help="Track the changes, even if the DOCX or ODT file does not ask.")
    ] = False,
    author: Annotated[str | None, typer.Option(help="Sign tracked changes with this name, not LexAssist.")] = None,
    plain: Annotated[bool, typer.Option("--plain", help="Write plain text, not the document's own format.")] = False,
    report: Annotated[Path | None, typer.Option(help="Also write an HTML report of the changes.")] = None,
    literal: Annotated[bool, typer.Option("--literal", help="Take each text as source: escape nothing.")] = False,
    utf8: Annotated[bool, typer.Option("--utf8", help="Write a text file as UTF-8, whatever it was.")] = False,
    format: FormatName = None,
    encoding: EncodingName = None,
) -> None:
    """Apply edits, whose offsets count in what `lexassist text` prints, and change nothing else."""
    from lexassist.formats import CannotEncode, ExportKind, open_document
    from lexassist.formats.disk import write_file

    if plain and track_changes:
        raise InputError("Plain text cannot hold tracked changes. Leave out --plain or --track-changes.")
    if report and report.resolve() in (file.resolve(), output.resolve()):
        raise InputError("The report would replace the document. Give --report another name.")
    document = open_document(file, format=format, encoding=encoding)
    if author is not None:
        document.author = author
    explained = _read_edits(edits)
    document.combined([edit for edit, _ in explained])  # refuses those that are stale or overlap
    if not literal:
        explained = [(document.as_source(edit), reason) for edit, reason in explained]
    for edit, reason in explained:
        document.explain(edit, reason)
    document.edit([edit for edit, _ in explained])
    kind = ExportKind.TEXT if plain else ExportKind.TRACKED if track_changes else ExportKind.OWN
    try:
        data = document.exported(output, kind, utf8=utf8)
    except CannotEncode as error:
        raise InputError(f"{str(error).removesuffix('.')} with --utf8.") from error
    if report:
        document.export(report, ExportKind.REPORT)
    write_file(output, data, file)


def _read_edits(path: Path) -> list[tuple[Edit, str]]:
    try:
        items = json.loads(sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON in UTF-8: {error}") from error
    if not isinstance(items, list):
        raise InputError(f'{path} must hold a list, such as [{{"start": 0, "end": 3, "text": "new"}}].')
    return [_edit(item, f"Edit {number} of {path}") for number, item in enumerate(items, 1)]


def _edit(item: Any, name: str) -> tuple[Edit, str]:
    start, end, text, was = (
        item.get(key) if isinstance(item, dict) else None for key in ("start", "end", "text", "was")
    )
    if not isinstance(text, str):
        raise InputError(f"{name} needs start, end, and a string for text.")
    if was is not None and not isinstance(was, str):
        raise InputError(f"{name} needs a string for was, or no was.")
    return Edit(_offset(start, name), _offset(end, name), text, was), str(item.get("reason") or "")


def _offset(value: Any, name: str) -> int:
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    raise InputError(f"{name} needs whole numbers for start and end.")
