"""The glossary's file format: a CSV table as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from bs4 import UnicodeDammit

from lexassist.errors import InputError
from lexassist.storage.atomic import write_atomically

FORMAT_VERSION = 1
MAX_BYTES = 5_000_000
_LONGEST_TERM = 100
_COLUMNS = ("word", "preferred", "note", "alternatives")
_HEADINGS = {
    "word": r"(word|term|phrase|word or phrase)s?( to avoid)?|avoid|do ?n[o']t use|instead of|original|from",
    "preferred": r"prefer(red)?( (term|word)s?)?|use( instead)?|instead|replace(ments?| with)|suggestions?|to",
    "note": r"(note|comment|reason|remark|explanation)s?|why",
    "alternatives": r"(alternative|synonym|substitute|substitution)s?",
    "action": r"action|type|kind|rule",
}
_AVOIDS = dict.fromkeys(("avoid", "prefer", "preferred", "replace"), True) | dict.fromkeys(
    ("allow", "set", "synonym", "synonyms", "alternative", "alternatives", "substitute", "substitutes"), False
)
_VERSION = re.compile(r"\W*LexAssist glossary format (\d{1,9})", re.IGNORECASE)
_SEPARATORS = ",;\t|"
_FORMULA = re.compile(r"'*[=+\-@]")  # a spreadsheet would run such a cell, unless an apostrophe comes first

_Line = tuple[int, list[str]]


class Row(NamedTuple):
    word: str
    substitutes: tuple[str, ...]
    avoid: bool
    note: str


class _LineError(ValueError):
    """What is wrong with one line."""


def read_rows(path: Path) -> list[Row]:
    text = _read_text(path)
    _refuse_newer(path, text)
    lines = list(_lines(path, text, _separator(text)))
    header = next((index for index, (_, cells) in enumerate(lines[:20]) if _is_header(cells, index)), None)
    headings = _COLUMNS if header is None else lines[header][1]
    rows = []
    for number, cells in lines if header is None else lines[header + 1 :]:
        try:
            if cells != headings:
                rows.append(_row(headings, cells))
        except _LineError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    return rows


def write_rows(path: Path, rows: Sequence[Row]) -> None:
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerows([[f"LexAssist glossary format {FORMAT_VERSION}"], [name.title() for name in _COLUMNS]])
    for number, row in enumerate(rows, 1):
        listed = "; ".join(row.substitutes)
        cells = [row.word, listed, row.note, ""] if row.avoid else [row.word, "", row.note, listed]
        if not row.avoid and not listed:
            cells[:2] = "", row.word
        try:
            _row(_COLUMNS, cells)
        except _LineError as error:
            raise InputError(f"Glossary entry {number}: {error}") from None
        writer.writerow(["'" + cell if _FORMULA.match(cell) else cell for cell in cells])
    if path.is_file():
        _refuse_newer(path, _read_text(path))
    try:
        write_atomically(path, table.getvalue().encode("utf-8-sig"))  # without the mark, Excel misreads UTF-8
    except OSError as error:
        raise InputError(f"The glossary could not be saved to {path}: {error.strerror}.") from error


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"The glossary {path} cannot be read: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"The glossary {path} is larger than {MAX_BYTES // 1_000_000} MB. Shorten it.")
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup if data else ""
    if text is None or "\0" in text:
        raise InputError(f"The glossary {path} is not a text file. Save it from the spreadsheet as CSV.")
    return unicodedata.normalize("NFC", text)


def _refuse_newer(path: Path, text: str) -> None:
    versions = filter(None, map(_VERSION.match, text[:2000].splitlines()))
    if any(int(version[1]) > FORMAT_VERSION for version in versions):
        raise InputError(f"The glossary {path} was made by a newer LexAssist. Upgrade to use it.")


def _separator(text: str) -> str:
    """The one that reveals the headings, or else the one that ends the first cell of most lines."""
    lines = text[:20_000].splitlines()[:100]
    for separator in _SEPARATORS:
        rows = (list(map(_clean, next(csv.reader([line], delimiter=separator), []))) for line in lines[:20])
        if any(_is_header(cells, 1) for cells in rows):
            return separator
    firsts = [match[1] for line in lines if (match := re.match(rf'(?:"[^"]*"|[^"]*?)\s*([{_SEPARATORS}])', line))]
    return max(_SEPARATORS, key=firsts.count)


def _lines(path: Path, text: str, separator: str) -> Iterator[_Line]:
    """The lines that hold something, numbered as an editor numbers them."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            cells = [_clean(cell) for cell in row]
            if any(cells) and not (cells[0].startswith(("# ", "sep=")) or _VERSION.match(cells[0])):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {number}: a quotation mark is unclosed or misplaced. Correct it.") from error


def _clean(cell: str) -> str:
    cell = cell.replace("\xa0", " ").replace("\r\n", "\n").strip(" \t\n\ufeff\u200b")
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _column(heading: str) -> str | None:
    name = " ".join(re.sub(r"\(.*\)|[_:*-]", " ", heading[:80].lower().replace("’", "'")).split())
    return next((column for column, pattern in _HEADINGS.items() if re.fullmatch(pattern, name)), None)


def _is_header(cells: list[str], position: int) -> bool:
    """One heading makes a header only on the first line, and not beside a word: "term,expression" is an entry."""
    columns = {_column(cell) for cell in cells if cell}
    return "word" in columns and (len(columns - {None}) > 1 or (position == 0 and len(columns) == 1))


def _row(headings: Sequence[str], cells: list[str]) -> Row:
    if any(cells[len(headings) :]):
        raise _LineError(f"it has more cells than the table has columns ({len(headings)}). Quote cells with commas.")
    values = dict.fromkeys(_HEADINGS, "")
    for heading, cell in zip(headings, cells, strict=False):
        if cell and (column := _column(heading)):
            values[column] += f"; {cell}" if values[column] else cell
    word, note, action = " ".join(values["word"].split()), values["note"], values["action"].lower()
    preferred, alternatives = _terms(values["preferred"]), _terms(values["alternatives"])
    if action and action not in _AVOIDS:
        raise _LineError(
            f'"{action[:40]!s}" is not an action. Write avoid, prefer, synonym or allow.'.replace("\n", " ")
        )
    substitutes = tuple(dict.fromkeys(preferred + alternatives))
    if not word and not substitutes:
        raise _LineError("it has no word. Add one, or delete the line.")
    for term in filter(None, (word, *substitutes)):
        if len(term) > _LONGEST_TERM or not any(map(str.isalpha, term)) or not term.isprintable():
            raise _LineError(f"{term[:40]!r} is not a word or a short phrase. Correct it, or move it to the note.")
    if not word:
        return Row(substitutes[0], substitutes[1:], False, note)
    lists_avoided = any("avoid" in heading.lower() for heading in headings)
    avoid = _AVOIDS[action] if action else bool(preferred) or not alternatives or lists_avoided
    if avoid and word in substitutes:
        raise _LineError(f'"{word}" is both avoided and preferred. Remove it from one of the columns.')
    return Row(word, substitutes, avoid, note)


def _terms(cell: str) -> list[str]:
    terms = (" ".join(term.split()) for term in re.split(r"[;,|\n]| / ", cell))
    return [term for term in terms if term.strip("-–—")]
