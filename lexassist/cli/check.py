"""`lexassist check`"""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from lexassist.cli.console import print_json, printable, progress_display
from lexassist.cli.engine_options import (
    DialectName,
    GlossaryFile,
    Model,
    Row,
    Top,
    answer_lines,
    finding_json,
    load_assistant,
)
from lexassist.cli.file_options import EncodingName, FormatName
from lexassist.cli.files import each_document, locations
from lexassist.engine.options import CheckOptions, Level
from lexassist.engine.results import Finding, FindingKind
from lexassist.errors import InputError
from lexassist.formats import Document
from lexassist.text.prose import Prose

_SHOWN = 3  # suggestions on a line of plain output


def check(
    files: Annotated[list[Path] | None, typer.Argument(help="Text, Markdown, LaTeX, DOCX or ODT files.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of {path, findings} for each file.")] = False,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Answer lines of {text} on standard input.")] = False,
    level: Annotated[Level, typer.Option(help="How readily to mark.")] = Level.NORMAL,
    without: Annotated[list[FindingKind] | None, typer.Option(help="Leave out a kind; may be repeated.")] = None,
    skip_quotes: Annotated[bool, typer.Option("--skip-quotes", help="Leave quoted speech unmarked.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 if there are findings.")] = False,
    model: Model = "full",
    glossary: GlossaryFile = None,
    dialect: DialectName = None,
    top: Top = 10,
    format: FormatName = None,
    encoding: EncodingName = None,
) -> int:
    """List the words that deserve a second look."""
    if jsonl == bool(files):
        raise InputError("Give either the files to check or --jsonl.")
    options = CheckOptions(level, frozenset(FindingKind).difference(without or ()), skip_quotes)
    assistant = cache(lambda: load_assistant(model, glossary, dialect))  # a bad file is refused before models load
    found = False

    def findings_in(text: str | Prose) -> list[Finding]:
        nonlocal found
        checker = assistant()
        with progress_display() as progress:
            findings = checker.check(text, options, top if as_json or jsonl else min(top, _SHOWN), progress)
        found = found or bool(findings)
        return findings

    def answer(row: Row) -> Row:
        return {"findings": [*map(finding_json, findings_in(row["text"]))]}

    def report(path: Path, document: Document) -> None:
        findings = findings_in(document.prose())
        if as_json:
            print_json({"path": str(path), "findings": [finding_json(_escaped(f, document)) for f in findings]})
            return
        for place, finding in zip(locations(path, document.text, (f.start for f in findings)), findings, strict=True):
            offers = f" → {', '.join(s.text for s in finding.suggestions)}" if finding.suggestions else ""
            print(printable(f"{place}: {finding.kind}: {finding.word}{offers}. {finding.reason}"))

    if jsonl:
        assistant()
    status = answer_lines(answer) if jsonl else each_document(files or (), report, format, encoding)
    return status or int(strict and found)


def _escaped(finding: Finding, document: Document) -> Finding:
    """The finding with edits of the source. A suggestion that the markup cannot take is left out."""
    suggestions = []
    for suggestion in finding.suggestions:
        with suppress(InputError):
            suggestions.append(replace(suggestion, edit=document.replace(suggestion.edit)))
    return replace(finding, suggestions=tuple(suggestions))
