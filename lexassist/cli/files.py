"""Going through the files named on a command line."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from lexassist.cli.console import print_error
from lexassist.errors import InputError
from lexassist.formats import Document, open_document


def each_document(
    paths: Iterable[Path], report: Callable[[Path, Document], None], format: str | None, encoding: str | None
) -> int:
    """Report on each file. One that cannot be read is named, the rest go on, and the status is 2."""
    status = 0
    for path in paths:
        try:
            document = open_document(path, format=format, encoding=encoding)
        except InputError as error:
            print_error(str(error))
            status = 2
        else:
            report(path, document)
    return status


def locations(path: Path, text: str, offsets: Iterable[int]) -> Iterator[str]:
    """`file:line:column` for offsets in rising order. Lines and columns count from 1."""
    line, line_start, previous = 1, 0, 0
    for offset in offsets:
        line += text.count("\n", previous, offset)
        line_start, previous = text.rfind("\n", previous, offset) + 1 or line_start, offset
        yield f"{path}:{line}:{offset - line_start + 1}"
