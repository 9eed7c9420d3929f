"""`lexassist train`: adapt the fit model to a folder of the user's own writing."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexassist.cli.console import print_json, printable, progress_display
from lexassist.text.progress import Progress

if TYPE_CHECKING:
    from lexassist.training.adapt import TrainingReport
    from lexassist.training.own_writing import Skipped

_NAMED_IN_SUMMARY = 10


def train(
    folder: Annotated[Path, typer.Argument(help="A folder of your documents, in any format that LexAssist reads.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model to write, such as my-field.npz.")],
    model: Annotated[str, typer.Option(help="The model to build on: full or light.")] = "full",
    as_json: Annotated[bool, typer.Option("--json", help="Print progress and the result as lines of JSON.")] = False,
) -> None:
    """Learn the words of your field from your own writing. Use the result with --model."""
    from lexassist.training.adapt import train_on_folder

    def name_skipped(skipped: Skipped) -> None:
        if as_json:
            print_json({"skipped": str(skipped.path), "reason": skipped.reason})
        else:
            print(printable(f"Skipped {skipped.path}: {skipped.reason}"), file=sys.stderr)

    with nullcontext(_json_progress()) if as_json else progress_display() as progress:
        report = train_on_folder(folder, output, model, progress, name_skipped)
    summary = _summary(report)
    if as_json:
        skipped = [f"Skipped {path.name}: {reason}" for path, reason in report.skipped[:_NAMED_IN_SUMMARY]]
        if len(report.skipped) > len(skipped):
            skipped.append(f"Skipped {len(report.skipped) - len(skipped):,} more.")
        figures = {"files": report.files, "words": report.words, **vars(report.held_out)}
        print_json({"summary": summary + skipped, **figures})
    else:
        print(*summary, printable(f"Use it with --model {output}"), sep="\n")


def _summary(report: TrainingReport) -> list[str]:
    held_out = report.held_out
    return [
        f"Learnt from {report.words:,} words in {report.files:,} file{'s' * (report.files != 1)}.",
        f"In {held_out.gaps:,} places that were held out, it picks your word among its synonyms "
        f"{held_out.after:.1%} of the time, up from {held_out.before:.1%}.",
        *["That gain is small enough to be chance; more text would help."] * (held_out.p >= 0.05),
    ]


def _json_progress() -> Progress:
    """A line for each hundredth of a task."""
    reported: dict[str, int] = {}

    def report(task: str, done: int, total: int) -> None:
        hundredth = 100 * done // max(total, 1)
        if reported.get(task) != hundredth:
            reported[task] = hundredth
            print_json({"task": task, "done": done, "total": total})

    return report
