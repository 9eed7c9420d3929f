"""A glossary entry as the cells of a row, under whatever headings the writer's file has."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product

from lexassist.language.glossary.csv_format import (
    COLUMNS,
    FORMULA,
    LineError,
    clean,
    column_of,
    parse_entry,
    terms_in,
    values_by_column,
)
from lexassist.language.glossary.entries import Entry


def normal_entry(entry: Entry) -> Entry:
    """The entry as it would be read from a file. Raises `LineError` if it would not be."""
    is_approved = not entry.avoid and not entry.substitutes
    terms = ("", entry.word) if is_approved else (entry.word, "; ".join(entry.substitutes))
    cells = [*terms, entry.note, "", "avoid" if entry.avoid else "allow"]
    return parse_entry([*COLUMNS, "action"], [clean(_escaped(cell)) for cell in cells])


def cells_for(entry: Entry, headings: Sequence[str], old: Sequence[str]) -> tuple[list[str], list[str]]:
    """The headings, plus any that the entry needs, and the cells `old` changed so that they parse as the entry."""
    present, before = {*map(column_of, headings)}, values_by_column(headings, [*map(clean, old)])
    fitting = []
    for values in _layouts(entry, before, has_action="action" in present):
        wider = [*headings, *(column.title() for column, value in values.items() if value and column not in present)]
        cells = _filled(wider, old, {column: value for column, value in values.items() if value != before[column]})
        with suppress(LineError):
            if parse_entry(wider, [*map(clean, cells)]) == entry:
                fitting.append((wider, cells))
    return min(fitting, key=lambda layout: len(layout[0]), default=([*headings], [*old]))


def _layouts(entry: Entry, before: Mapping[str, str], *, has_action: bool) -> Iterator[dict[str, str]]:
    """Ways to put the entry in the columns, those nearest the old row first. The caller checks how each parses."""
    is_new, stated = not any(before.values()), "avoid" if entry.avoid else "allow"
    actions = [stated] if is_new and has_action else [before["action"], stated]
    words = [(entry.word, entry.substitutes), ("", (entry.word, *entry.substitutes))]
    if not entry.avoid and not (entry.substitutes and (is_new or before["word"])):
        words.reverse()
    were_alternatives = terms_in(before["alternatives"])
    for (word, terms), action in product(words, actions):
        usual = len(terms) if entry.avoid or not word else 0
        kept = next((place for place, term in enumerate(terms) if term in were_alternatives), usual)
        for cut in dict.fromkeys([kept, max(kept, 1), len(terms), 0]):
            lists = {"preferred": [*terms[:cut]], "alternatives": [*terms[cut:]]}
            listed = {
                name: before[name] if terms_in(before[name]) == own else "; ".join(own) for name, own in lists.items()
            }
            yield {"word": word, **listed, "note": entry.note, "action": action}


def _filled(headings: Sequence[str], old: Sequence[str], changes: Mapping[str, str]) -> list[str]:
    """The old cells with these changes by column. A value that was joined from several cells is split again."""
    cells = [*old]
    for column, value in changes.items():
        places = [place for place, heading in enumerate(headings) if column_of(heading) == column]
        places = [place for place in places if any(map(clean, old[place : place + 1]))] or places[:1]
        parts = value.split("; ", len(places) - 1) + [""] * len(places)
        for place, part in zip(places, parts, strict=False):
            cells += [""] * (place + 1 - len(cells))
            cells[place] = _escaped(part)
    return cells


def _escaped(cell: str) -> str:
    return "'" + cell if FORMULA.match(cell) else cell
