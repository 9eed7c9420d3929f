"""What the commands that rank or check share: their options, the assistant, and JSON Lines in and out."""

import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lexassist.cli.console import print_error, print_json, progress_display
from lexassist.engine.options import Genre
from lexassist.engine.results import Finding, Suggestion
from lexassist.errors import InputError, ModelError
from lexassist.session.jobs import describe

if TYPE_CHECKING:
    from lexassist.engine.assistant import Assistant

Row = dict[str, Any]
_TYPE_NAMES = {str: "a string", int: "a whole number", list: "a list"}
_LONGEST_TEXT = 20_000_000


class Spelling(StrEnum):
    US = "us"
    UK = "uk"


Model = Annotated[str, typer.Option("--model", help="full, light, relatives, or a file from `lexassist train`.")]
GlossaryFile = Annotated[Path | None, typer.Option("--glossary", help="A CSV file of words to avoid and to prefer.")]
DialectName = Annotated[Spelling | None, typer.Option("--dialect", help="The spelling; by default the text's own.")]
GenreName = Annotated[Genre | None, typer.Option("--genre", help="The kind of text; by default it is guessed.")]
Top = Annotated[int, typer.Option("--top", min=0, max=100, help="How many suggestions to give for a word.")]


def load_assistant(
    model: str, glossary: Path | None = None, dialect: str | None = None, genre: str | None = None
) -> Assistant:
    from lexassist.engine.assistant import Assistant
    from lexassist.language.glossary.csv_format import read_glossary

    entries = read_glossary(glossary) if glossary else None
    with progress_display() as progress:
        return Assistant(model, glossary=entries, dialect=dialect, genre=genre, progress=progress)


def answer_lines(answer: Callable[[Row], Row]) -> int:
    """Answer each line of standard input with a line. A bad line gets an error in its place, and the rest go on."""
    status = 0
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            row = answer(_parse(line))
        except ModelError:
            raise
        except Exception as error:
            row = {"error": describe(error)}
            print_error(f"line {number}: {row['error']}")
            status = 2
        print_json(row)
    return status


def _parse(line: bytes) -> Row:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The line is not JSON in UTF-8: {error}") from error
    if not isinstance(row, dict):
        raise InputError("The line is not a JSON object.")
    if len(field(row, "text", str)) > _LONGEST_TEXT:
        raise InputError(f"The text is longer than {_LONGEST_TEXT:,} characters.")
    return row


def field[T](row: Row, name: str, kind: type[T]) -> T:
    value = row.get(name)
    if not isinstance(value, kind) or isinstance(value, bool):
        raise InputError(f"The line needs “{name}”, {_TYPE_NAMES[kind]}.")
    return value


def span_of(row: Row) -> tuple[str, int, int]:
    text, start, end = field(row, "text", str), field(row, "start", int), field(row, "end", int)
    if start == end:
        raise InputError(f"The span {start}-{end} is empty.")
    return text, start, end


def suggestion_json(suggestion: Suggestion) -> Row:
    return {
        "text": suggestion.text,
        "lemma": suggestion.lemma,
        "kind": suggestion.kind,
        "probability": suggestion.probability,
        "score": suggestion.score,
        "reasons": [{"name": r.name, "contribution": r.contribution, "detail": r.detail} for r in suggestion.reasons],
        "edit": asdict(suggestion.edit),
    }


def finding_json(finding: Finding) -> Row:
    plain = {name: getattr(finding, name) for name in ("start", "end", "word", "kind", "confidence", "reason")}
    return plain | {"suggestions": [*map(suggestion_json, finding.suggestions)]}
