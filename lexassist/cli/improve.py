"""`lexassist improve`"""

import os
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Annotated

import typer

from lexassist.cli.brackets import unbracket
from lexassist.cli.console import print_error, print_json, printable, progress_display
from lexassist.cli.engine_options import (
    DialectName,
    GenreName,
    GlossaryFile,
    Model,
    Row,
    answer_lines,
    field,
    load_assistant,
    suggestion_json,
)
from lexassist.cli.file_options import EncodingName, FormatName
from lexassist.engine.options import CheckOptions, Level
from lexassist.engine.results import Suggestion
from lexassist.errors import InputError
from lexassist.formats import Document, open_document, open_project
from lexassist.text.edits import apply_edits
from lexassist.text.spans import Span

if TYPE_CHECKING:
    from lexassist.engine.assistant import Assistant


def improve(
    subject: Annotated[str | None, typer.Argument(help="Text with words in [brackets], or a file.")] = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Answer lines of {text, spans} or {text, blanks}.")] = False,
    level: Annotated[Level, typer.Option(help="How readily to mark and to correct.")] = Level.NORMAL,
    model: Model = "full",
    glossary: GlossaryFile = None,
    dialect: DialectName = None,
    genre: GenreName = None,
    format: FormatName = None,
    encoding: EncodingName = None,
) -> int:
    """Replace several words at once, so that the choices agree.

    For a file, the words are its findings, and the result is a JSON list of edits for `lexassist apply`.
    """
    if jsonl == (subject is not None):
        raise InputError('Give one of a text, such as "a [big] [problem]", a file and --jsonl.')
    text, spans = unbracket(subject or "")
    document = _document(subject, bool(spans), format, encoding) if subject is not None else None
    assistant = load_assistant(model, glossary, dialect, genre)

    def answer(row: Row) -> Row:
        if "blanks" in row:
            return {"probabilities": assistant.choose_together(row["text"], _blanks(row))}
        suggestions = assistant.improve(row["text"], _spans(row), level=level)
        return {"text": _improved(row["text"], suggestions), "suggestions": [*map(suggestion_json, suggestions)]}

    if jsonl:
        return answer_lines(answer)
    if document:
        print_json(_edits(assistant, document, level))
        for part in [*open_project(subject or "", format=format, encoding=encoding).documents][1:]:
            print_error(f"{part} is included, but these edits are for {subject} alone. Run improve on it too.")
    else:
        print(*map(printable, _improved(text, assistant.improve(text, spans, level=level)).split("\n")), sep="\n")
    return 0


def _document(subject: str, has_brackets: bool, format: str | None, encoding: str | None) -> Document | None:
    if os.path.exists(subject):  # noqa: PTH110 (Path.exists fails on a text too long to be a name)
        return open_document(Path(subject), format=format, encoding=encoding)
    if not has_brackets:
        raise InputError(f"“{shorten(subject, 80)}” is neither a file nor a text with words in [brackets].")
    return None


def _spans(row: Row) -> list[Span]:
    pairs = [[s.get("start"), s.get("end")] if isinstance(s, dict) else s for s in field(row, "spans", list)]
    if not all(isinstance(pair, list) and [*map(type, pair)] == [int, int] for pair in pairs):
        raise InputError("Each of “spans” must be [start, end] or {start, end}, in whole numbers.")
    return [Span(*pair) for pair in pairs]


def _blanks(row: Row) -> list[tuple[int, int, list[str]]]:
    blanks = field(row, "blanks", list)
    if not all(isinstance(blank, dict) for blank in blanks):
        raise InputError("Each of “blanks” must be {start, end, candidates}.")
    return [(field(b, "start", int), field(b, "end", int), field(b, "candidates", list)) for b in blanks]


def _improved(text: str, suggestions: Sequence[Suggestion]) -> str:
    return apply_edits(text, [suggestion.edit for suggestion in suggestions])


def _edits(assistant: Assistant, document: Document, level: Level) -> list[Row]:
    prose = document.prose()
    with progress_display() as progress:
        findings = assistant.check(prose, CheckOptions(level), 0, progress)
        suggestions = assistant.improve(prose, [finding.span for finding in findings], progress, level)
    starts, edits, reasons = [finding.start for finding in findings], [], {}
    for suggestion in suggestions:
        with suppress(InputError):  # the markup cannot take it, as when a link would lose its only word
            edits.append(document.replace(suggestion.edit))
            reasons[edits[-1].start] = findings[bisect_left(starts, suggestion.edit.end) - 1].reason
    return [{**asdict(edit), "reason": reasons[edit.start]} for edit in document.combined(edits)]
