"""`lexassist choose`"""

from typing import Annotated

import typer

from lexassist.cli.engine_options import Model, answer_lines, field, load_assistant, span_of
from lexassist.errors import InputError


def choose(
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Answer lines of {text, start, end, candidates}.")] = False,
    model: Model = "full",
) -> int:
    """Say how well each of some words fits a gap."""
    if not jsonl:
        raise InputError("Use --jsonl, and give lines of {text, start, end, candidates} on standard input.")
    assistant = load_assistant(model)
    return answer_lines(lambda row: {"probabilities": assistant.choose(*span_of(row), field(row, "candidates", list))})
