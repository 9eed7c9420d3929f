"""Standard output for results, standard error for progress and errors."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lexassist.text.progress import Progress

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    return _CONTROLS.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def print_json(value: Any) -> None:
    line = json.dumps(value, ensure_ascii=False)
    print(_CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", line), flush=True)


def print_error(message: str) -> None:
    print(f"lexassist: {printable(message)}", file=sys.stderr)


@contextmanager
def progress_display() -> Iterator[Progress]:
    """Bars on a terminal; elsewhere a line for each tenth of a task."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress as Bars
    from rich.progress import TaskID

    bars = Bars(console=Console(stderr=True), transient=True, redirect_stdout=False)
    tasks: dict[str, TaskID] = {}
    tenths: dict[str, int] = {}

    def draw(task: str, done: int, total: int) -> None:
        if task not in tasks:
            bars.start()
            tasks[task] = bars.add_task(escape(printable(task)))
        bars.update(tasks[task], completed=done, total=total or None, visible=not total or done < total)

    def log(task: str, done: int, total: int) -> None:
        tenth = 10 * done // total if total else -1
        if tenths.get(task) != tenth:
            tenths[task] = tenth
            print(printable(task) + (f": {100 * done // total}%" if total else ""), file=sys.stderr, flush=True)

    try:
        yield draw if sys.stderr.isatty() else log
    finally:
        if tasks:
            bars.stop()
