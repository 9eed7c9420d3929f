"""Saving a glossary into its file, whose other columns, rows, separator and encoding stay as they are."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path

from lexassist.errors import InputError
from lexassist.language.glossary.cells import cells_for, normal_entry
from lexassist.language.glossary.csv_format import (
    COLUMNS,
    FORMAT_VERSION,
    CsvTable,
    CsvText,
    LineError,
    decode,
    parse_table,
    read_bytes,
)
from lexassist.language.glossary.entries import Entry, Glossary
from lexassist.storage.atomic import write_atomically

_HEADER = [column.title() for column in COLUMNS]
_MARKED_UTF8 = "utf-8-sig"  # without the mark, Excel misreads UTF-8
_NEW_FILE = f"LexAssist glossary format {FORMAT_VERSION}\r\n{','.join(_HEADER)}\r\n".encode(_MARKED_UTF8)


def write_glossary(path: Path, glossary: Glossary, origins: Sequence[int | None] = ()) -> None:
    """Change only what differs. `origins` has, for each entry, the index of the file's entry that it was made from."""
    data = (path.is_file() and read_bytes(path)) or _NEW_FILE
    decoded = decode(path, data)
    table = parse_table(path, decoded.text)
    if _encoded(decoded.text, decoded) != data:
        raise InputError(f"The glossary {path} has characters that cannot be read. Save it again as CSV in UTF-8.")
    sound = {*table.rows.values()}
    rows = [entry if entry in sound else _checked(entry, number) for number, entry in enumerate(glossary.entries, 1)]
    text = _revised(path, table, _placed(table, rows, origins))
    try:
        write_atomically(path, _encoded(text, decoded))
    except OSError as error:
        raise InputError(f"The glossary could not be saved to {path}: {error.strerror}.") from error


def _checked(row: Entry, number: int) -> Entry:
    try:
        return normal_entry(row)
    except LineError as error:
        raise InputError(f"Glossary entry {number}: {error}") from None


def _placed(table: CsvTable, rows: Sequence[Entry], origins: Sequence[int | None]) -> dict[int, Entry]:
    """The entries by line, in order. One with no origin takes a freed line that had its word, or a new last line."""
    line_of = dict(enumerate(table.rows))
    wanted = [(row, None if origin is None else line_of.get(origin)) for row, origin in zip_longest(rows, origins)]
    placed = {line: row for row, line in wanted if line is not None}
    vacated: dict[str, list[int]] = {}
    for line in sorted(table.rows.keys() - placed.keys()):
        vacated.setdefault(table.rows[line].word, []).append(line)
    for new_line, row in enumerate((row for row, line in wanted if line is None), len(table.lines)):
        placed[vacated[row.word].pop(0) if vacated.get(row.word) else new_line] = row
    return dict(sorted(placed.items()))


def _revised(path: Path, table: CsvTable, placed: dict[int, Entry]) -> str:
    """The new text of the file. It is parsed again, to check that it gives exactly these entries."""
    sources, headings = {index: line.source for index, line in enumerate(table.lines)}, [*table.headings]
    ending = next(filter(None, map(_line_end, sources.values())), "\r\n")

    def source(cells: Sequence[str]) -> str:
        written = io.StringIO()
        csv.writer(written, delimiter=table.separator).writerow(cells)
        return written.getvalue().removesuffix("\r\n") + ending

    for index in table.rows.keys() - placed.keys():
        del sources[index]
    for index, row in placed.items():
        if row != table.rows.get(index):
            old = table.lines[index].cells if index in table.rows else [""] * len(headings)
            headings, cells = cells_for(row, headings, old)
            sources[index] = source(cells)
    for index in table.headers if (added := headings[len(table.headings) :]) else ():
        sources[index] = source([*table.lines[index].cells, *added])
    texts = [each if _line_end(each) else each + ending for each in sources.values()]
    versions = ["".join(texts)]
    if not table.headers:  # an entry such as "term,use" would be read as a header
        first = next((place for place, index in enumerate(sources) if index in placed), len(texts))
        versions.append("".join([*texts[:first], source(_HEADER), *texts[first:]]))
    for text in versions:
        with suppress(InputError):
            if [*parse_table(path, text).rows.values()] == [*placed.values()]:
                return text
    raise InputError("An entry starts with “# ” or repeats the headings, so it would be skipped. Change it.")


def _line_end(source: str) -> str:
    return source[len(source.rstrip("\r\n")) :]


def _encoded(text: str, earlier: CsvText) -> bytes:
    """In the file's own encoding, or in UTF-8 if that lacks a character. Unmarked ASCII may be meant as either."""
    is_ascii = earlier.text.isascii() and not earlier.byte_order_mark
    try:
        return earlier.byte_order_mark + text.encode("ascii" if is_ascii else earlier.encoding)
    except UnicodeEncodeError:
        return text.encode(_MARKED_UTF8)
