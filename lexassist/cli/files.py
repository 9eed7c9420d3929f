"""Going through the files and folders named on a command line."""

import glob
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from lexassist.cli.console import print_error
from lexassist.errors import InputError
from lexassist.formats import Project, open_project
from lexassist.formats.latex.syntax import LATEX
from lexassist.formats.markdown.syntax import MARKDOWN


def each_project(
    paths: Sequence[Path], report: Callable[[Project], None], format: str | None, encoding: str | None
) -> int:
    """Report on each work. A file that is missing or cannot be read is named, the rest go on, and the status is 2."""
    status, open_work = 0, partial(open_project, format=format, encoding=encoding)
    for path in _outermost([match for pattern in paths for match in _matches(pattern)], open_work):
        try:
            project = open_work(path)
        except InputError as error:
            print_error(str(error))
            status = 2
            continue
        for line in project.problems + project.notes:
            print_error(line)
        status = 2 if project.problems else status
        report(project)
    return status


def _matches(path: Path) -> list[Path]:
    """Windows' shells leave `*` and `?` to the program. No name there can hold them, but one can hold brackets."""
    if sys.platform != "win32" or not {"*", "?"} & set(str(path)):
        return [path]
    return sorted(map(Path, glob.glob(str(path).replace("[", "[[]")))) or [path]  # noqa: PTH207 (it may be absolute)


def _outermost(paths: Sequence[Path], open_work: Callable[[Path], Project]) -> list[Path]:
    """The paths without those that are part of another's work, as the chapters are in `check *.tex`."""
    parts: dict[Path, set[str]] = {}
    for path in paths if len(paths) > 1 else ():
        with suppress(InputError):
            if path.suffix.lower() in LATEX.suffixes + MARKDOWN.suffixes or os.path.isdir(path):  # noqa: PTH112 (never raises)
                parts[path] = set(map(os.path.realpath, open_work(path).documents))
    covered: set[str] = set()
    for path in sorted(parts, key=lambda path: -len(parts[path])):
        if os.path.realpath(path) not in covered:
            covered |= parts[path] - {os.path.realpath(path)}
    return [path for path in paths if os.path.realpath(path) not in covered]


def locations(path: Path, text: str, offsets: Iterable[int]) -> Iterator[str]:
    """`file:line:column` for offsets in rising order. Lines and columns count from 1."""
    line, line_start, previous = 1, 0, 0
    for offset in offsets:
        line += text.count("\n", previous, offset)
        line_start, previous = text.rfind("\n", previous, offset) + 1 or line_start, offset
        yield f"{path}:{line}:{offset - line_start + 1}"
