"""`lexassist suggest`"""

from typing import Annotated

import typer

from lexassist.cli.brackets import unbracket
from lexassist.cli.console import printable
from lexassist.cli.engine_options import (
    DialectName,
    GenreName,
    GlossaryFile,
    Model,
    Row,
    Top,
    answer_lines,
    load_assistant,
    span_of,
    suggestion_json,
)
from lexassist.engine.options import Level, RankOptions
from lexassist.engine.results import Ranking, SuggestionKind, Verdict
from lexassist.errors import InputError

_VERDICTS = {
    Verdict.DOUBTFUL: "another word was probably meant",
    Verdict.BEST: "your word is the best fit",
    Verdict.FINE: "your word works; others are more usual here",
    Verdict.NOTHING_CLOSE: "nothing is close",
    Verdict.UNKNOWN: "this model cannot judge your word",
}


def suggest(
    sentence: Annotated[str | None, typer.Argument(help="Text with one word or phrase in [brackets].")] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Give the reasons for each suggestion.")] = False,
    jsonl: Annotated[
        bool, typer.Option("--jsonl", help="Answer lines of {text, start, end} on standard input.")
    ] = False,
    model: Model = "full",
    glossary: GlossaryFile = None,
    dialect: DialectName = None,
    genre: GenreName = None,
    top: Top = 10,
    level: Annotated[Level, typer.Option(help="Give the list that `check` gives at this level.")] = Level.NORMAL,
) -> int:
    """Rank alternatives for a word."""
    if jsonl == (sentence is not None):
        raise InputError('Give either a sentence, such as "the imported [substance]", or --jsonl.')
    question = _unbracket(sentence) if sentence is not None else None
    assistant, options = (
        load_assistant(model, glossary, dialect, genre),
        RankOptions(top=top, level=level, details=False),
    )

    def answer(row: Row) -> Row:
        ranking = assistant.suggest(*span_of(row), options)
        suggestions = [*map(suggestion_json, ranking.suggestions)]
        return {
            "word": ranking.word,
            "confidence": ranking.confidence,
            "verdict": ranking.verdict,
            "suggestions": suggestions,
        }

    if question is None:
        return answer_lines(answer)
    _print_table(assistant.suggest(*question, options), explain)
    return 0


def _unbracket(sentence: str) -> tuple[str, int, int]:
    text, spans = unbracket(sentence)
    if len(spans) != 1:
        raise InputError('Put exactly one word or phrase in brackets, as in "the imported [substance]".')
    return text, *spans[0]


def _print_table(ranking: Ranking, explain: bool) -> None:
    confidence = "" if ranking.confidence is None else f" (confidence {min(max(ranking.confidence, 0.01), 0.99):.0%})"
    print(f"{printable(ranking.word)}: {_VERDICTS[ranking.verdict]}{confidence}")
    width = max((len(suggestion.edit.text) for suggestion in ranking.suggestions), default=0)
    for place, suggestion in enumerate(ranking.suggestions, 1):
        kind = "  correction" if suggestion.kind == SuggestionKind.CORRECTION else ""
        print(f"{place:>3}  {printable(suggestion.edit.text):<{width}}  {suggestion.probability:>4.0%}{kind}")
        for reason in sorted(suggestion.reasons, key=lambda reason: -abs(reason.contribution)) if explain else ():
            print(f"       {reason.contribution:+6.2f}  {reason.name}: {printable(reason.detail)}")
