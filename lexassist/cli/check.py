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
    GenreName,
    GlossaryFile,
    Model,
    Row,
    Top,
    answer_lines,
    finding_json,
    load_assistant,
)
from lexassist.cli.file_options import EncodingName, FormatName
from lexassist.cli.files import each_project, locations
from lexassist.engine.options import CheckOptions, Level
from lexassist.engine.results import Finding, FindingKind
from lexassist.errors import InputError
from lexassist.formats import Document, Project

_SHOWN = 3  # suggestions on a line of plain output


def check(
    files: Annotated[list[Path] | None, typer.Argument(help="Documents, or folders of them.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of {path, findings} for each file.")] = False,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Answer lines of {text} on standard input.")] = False,
    level: Annotated[Level, typer.Option(help="How readily to mark.")] = Level.NORMAL,
    without: Annotated[list[FindingKind] | None, typer.Option(help="Leave out a kind; may be repeated.")] = None,
    skip_quotes: Annotated[bool, typer.Option("--skip-quotes", help="Leave quoted speech unmarked.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 if there are findings.")] = False,
    model: Model = "full",
    glossary: GlossaryFile = None,
    dialect: DialectName = None,
    genre: GenreName = None,
    top: Top = 10,
    format: FormatName = None,
    encoding: EncodingName = None,
) -> int:
    """List the words that deserve a second look."""
    if jsonl == bool(files):
        raise InputError("Give either the files to check or --jsonl.")
    options = CheckOptions(level, frozenset(FindingKind).difference(without or ()), skip_quotes)
    assistant = cache(lambda: load_assistant(model, glossary, dialect, genre))  # a bad file is refused first
    found = False

    def answer(row: Row) -> Row:
        nonlocal found
        with progress_display() as progress:
            findings = assistant().check(row["text"], options, top, progress)
        found |= bool(findings)
        return {"findings": [*map(finding_json, findings)]}

    def report(project: Project) -> None:
        nonlocal found
        checker = assistant()
        with progress_display() as progress:
            by_file = checker.check_project(project, options, top if as_json else min(top, _SHOWN), progress)
        found |= any(by_file.values())
        for path, findings in by_file.items():
            (_print_json if as_json else _print_lines)(path, project.documents[path], findings)

    if jsonl:
        assistant()
    status = answer_lines(answer) if jsonl else each_project(files or (), report, format, encoding)
    return status or int(strict and found)


def _print_json(path: Path, document: Document, findings: list[Finding]) -> None:
    print_json({"path": str(path), "findings": [finding_json(_escaped(finding, document)) for finding in findings]})


def _print_lines(path: Path, document: Document, findings: list[Finding]) -> None:
    for place, finding in zip(locations(path, document.text, (f.start for f in findings)), findings, strict=True):
        offers = f" → {', '.join(s.text or '(delete)' for s in finding.suggestions)}" if finding.suggestions else ""
        print(printable(f"{place}: {finding.kind}: {finding.word}{offers}. {finding.reason}"))


def _escaped(finding: Finding, document: Document) -> Finding:
    """The finding with edits of the source. A suggestion that the markup cannot take is left out."""
    suggestions = []
    for suggestion in finding.suggestions:
        with suppress(InputError):
            suggestions.append(replace(suggestion, edit=document.replace(suggestion.edit)))
    return replace(finding, suggestions=tuple(suggestions))
