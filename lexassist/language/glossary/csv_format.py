"""Reading a glossary from its file: a CSV table as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lexassist.errors import InputError
from lexassist.language.glossary.entries import Entry, Glossary

FORMAT_VERSION = 1
MAX_BYTES = 5_000_000
_LONGEST_TERM = 100
COLUMNS = ("word", "preferred", "note", "alternatives")
_HEADINGS = {
    "word": r"(word|term|phrase|word or phrase)s?( to avoid)?|avoid|do ?n[o']t use|instead of|original|from",
    "preferred": r"prefer(red)?( (term|word)s?)?|use( instead)?|instead|replace(ments?| with)|suggestions?|to",
    "note": r"(note|comment|reason|remark|explanation)s?|why",
    "alternatives": r"(alternative|synonym|substitute|substitution)s?",
    "action": r"action|type|kind|rule",
}
_NO_VALUES = dict.fromkeys(_HEADINGS, "")
_AVOIDING = ("avoid", "prefer", "preferred", "replace")
_ALLOWING = ("allow", "set", "synonym", "synonyms", "alternative", "alternatives", "substitute", "substitutes")
_VERSION = re.compile(r"\W*LexAssist glossary format (\d{1,9})", re.IGNORECASE)
_SEPARATORS = ",;\t|"
_BETWEEN_TERMS = re.compile(r"[;,|\n]| / ")
FORMULA = re.compile(r"'*[=+\-@]")  # a spreadsheet would run such a cell, unless an apostrophe comes first


class CsvLine(NamedTuple):
    """One row of the file: its number in an editor, its text with the line end, and its cells as they stand."""

    number: int
    source: str
    cells: list[str]


class CsvText(NamedTuple):
    text: str
    encoding: str
    byte_order_mark: bytes


@dataclass(frozen=True)
class CsvTable:
    """`headers` and the keys of `rows` are indices of `lines`. The other lines are titles, comments and blanks."""

    lines: list[CsvLine]
    separator: str
    headings: Sequence[str]
    headers: list[int]
    rows: dict[int, Entry]


class LineError(ValueError):
    """What is wrong with one line."""


def read_glossary(path: Path) -> Glossary:
    """Raises `InputError`, naming the line, for a file that cannot be understood."""
    return Glossary(tuple(parse_table(path, decode(path, read_bytes(path)).text).rows.values()))


def parse_table(path: Path, text: str) -> CsvTable:
    _refuse_newer(path, text)
    separator = _separator(text)
    lines = [*_lines(path, text, separator)]
    cleaned = ((index, [*map(clean, line.cells)]) for index, line in enumerate(lines))
    filled = [(index, cells) for index, cells in cleaned if any(cells) and not _is_comment(cells[0])]
    header = next((place for place, (_, cells) in enumerate(filled[:20]) if _is_header(cells, place)), None)
    headings = COLUMNS if header is None else filled[header][1]
    headers, rows = [], {}
    for index, cells in filled[header:]:
        try:
            if cells == headings:
                headers.append(index)
            else:
                rows[index] = parse_entry(headings, cells)
        except LineError as error:
            raise InputError(f"{path}, line {lines[index].number}: {error}") from None
    return CsvTable(lines, separator, headings, headers, rows)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"The glossary {path} cannot be read: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"The glossary {path} is larger than {MAX_BYTES // 1_000_000} MB. Shorten it.")
    return data


def decode(path: Path, data: bytes) -> CsvText:
    from bs4.dammit import EncodingDetector, UnicodeDammit  # slow to import, and most runs have no glossary

    body, marked = EncodingDetector.strip_byte_order_mark(data)
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = found.unicode_markup if body else ""
    if text is None or "\0" in text:
        raise InputError(f"The glossary {path} is not a text file. Save it from the spreadsheet as CSV.")
    return CsvText(text, found.original_encoding or marked or "utf-8", data[: len(data) - len(body)])


def _refuse_newer(path: Path, text: str) -> None:
    versions = filter(None, map(_VERSION.match, text[:2000].splitlines()))
    if any(int(version[1]) > FORMAT_VERSION for version in versions):
        raise InputError(f"The glossary {path} was made by a newer LexAssist. Upgrade to use it.")


def _separator(text: str) -> str:
    """The separator that gives a header row, or else the one that ends the first cell of most lines."""
    lines = text[:20_000].splitlines()[:100]
    for separator in _SEPARATORS:
        rows = (list(map(clean, next(csv.reader([line], delimiter=separator), []))) for line in lines[:20])
        if any(_is_header(cells, 1) for cells in rows):
            return separator
    firsts = [match[1] for line in lines if (match := re.match(rf'(?:"[^"]*"|[^"]*?)\s*([{_SEPARATORS}])', line))]
    return max(_SEPARATORS, key=firsts.count)


def _lines(path: Path, text: str, separator: str) -> Iterator[CsvLine]:
    source = io.StringIO(text, newline="").readlines()
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield CsvLine(number, "".join(source[number - 1 : reader.line_num]), cells)
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {number}: a quotation mark is unclosed or misplaced. Correct it.") from error


def _is_comment(first_cell: str) -> bool:
    return first_cell.startswith(("# ", "sep=")) or bool(_VERSION.match(first_cell))


def clean(cell: str) -> str:
    cell = unicodedata.normalize("NFC", cell).replace("\xa0", " ").replace("\r\n", "\n").strip(" \t\n\ufeff\u200b")
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


@lru_cache(1000)
def column_of(heading: str) -> str | None:
    name = " ".join(re.sub(r"\(.*\)|[_:*-]", " ", heading[:80].lower().replace("’", "'")).split())
    return next((column for column, pattern in _HEADINGS.items() if re.fullmatch(pattern, name)), None)


def _is_header(cells: list[str], position: int) -> bool:
    """A header has two known headings, or is the first row and has one that is alone or capitalised."""
    columns = {column_of(cell) for cell in cells if cell}
    # A first row of "term,expression" is an entry.
    is_plain_heading = len(columns) == 1 or any(cell[:1].isupper() and column_of(cell) for cell in cells)
    return "word" in columns and (len(columns - {None}) > 1 or (position == 0 and is_plain_heading))


def values_by_column(headings: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    """Cells whose headings mean the same are joined."""
    values = _NO_VALUES.copy()
    for column, cell in zip(map(column_of, headings), cells, strict=False):
        if cell and column:
            values[column] += f"; {cell}" if values[column] else cell
    return values


def parse_entry(headings: Sequence[str], cells: Sequence[str]) -> Entry:
    if any(cells[len(headings) :]):
        raise LineError(f"it has more cells than the table has columns ({len(headings)}). Quote cells with commas.")
    values = values_by_column(headings, cells)
    word, note, action = " ".join(values["word"].split()), values["note"], values["action"].lower()
    preferred, alternatives = terms_in(values["preferred"]), terms_in(values["alternatives"])
    if action and action not in _AVOIDING + _ALLOWING:
        shown = action[:40].replace("\n", " ")
        raise LineError(f'"{shown}" is not an action. Write avoid, prefer, synonym or allow.')
    substitutes = tuple(dict.fromkeys(preferred + alternatives))
    if not word and not substitutes:
        raise LineError("it has no word. Add one, or delete the line.")
    for term in filter(None, (word, *substitutes)):
        if len(term) > _LONGEST_TERM or not any(map(str.isalpha, term)) or not term.isprintable():
            raise LineError(f"{term[:40]!r} is not a word or a short phrase. Correct it, or move it to the note.")
    if not word:
        return Entry(substitutes[0], substitutes[1:], False, note)
    is_set = not preferred and alternatives and not any("avoid" in heading.lower() for heading in headings)
    avoid = action in _AVOIDING if action else not is_set
    if avoid and word in substitutes:
        raise LineError(f'"{word}" is both avoided and preferred. Remove it from one of the columns.')
    return Entry(word, substitutes, avoid, note)


def terms_in(cell: str) -> list[str]:
    parts = _BETWEEN_TERMS.split(cell) if cell else ()
    return [term for part in parts if (term := " ".join(part.split())).strip("-–—")]
