"""Saving a glossary changes what the writer changed, and nothing else in the spreadsheet."""

from dataclasses import replace
from itertools import product

import pytest

from lexassist.errors import InputError
from lexassist.language.glossary.csv_format import read_glossary
from lexassist.language.glossary.entries import Entry, Glossary
from lexassist.language.glossary.saving import write_glossary

SHEET = """House style,,,,
,,,,
Id,Use instead,Term,Owner,Synonyms
1,use,utilize,Zoë,employ / apply
# checked in May,,,,
2,"begin",commence,=B2,
3,buy,purchase,Cy,
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "terms.csv"


def change_first(path, **changes):
    first, *others = read_glossary(path).entries
    write_glossary(path, Glossary((replace(first, **changes), *others)), range(1 + len(others)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize(("separator", "line_end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r"), ("|", "\n")])
def test_only_the_changed_cells_and_rows_differ(path, encoding, separator, line_end):
    def as_saved(text):
        return text.replace(",", separator).replace("\n", line_end).encode(encoding)

    path.write_bytes(as_saved(SHEET))
    first, second, _ = read_glossary(path).entries
    write_glossary(path, Glossary((replace(first, word="leverage"), second, Entry("café", ("bar",)))), [0, 1, None])
    assert path.read_bytes() == as_saved(
        SHEET.replace("utilize", "leverage").replace("3,buy,purchase,Cy", ",bar,café,")
    )


def test_a_missing_column_is_added_on_the_right(path):
    path.write_text("Word,Owner\nvery,Ann\nWord,Owner\nquite,Bo")
    change_first(path, note="Weak")
    assert path.read_text() == "Word,Owner,Note\nvery,Ann,Weak\nWord,Owner,Note\nquite,Bo\n"


def test_columns_that_mean_the_same_keep_their_own_text(path):
    path.write_text("Word,Note,Reason\nvery,Weak,Vague\n")
    change_first(path, note="Too weak; Vague")
    assert path.read_text() == "Word,Note,Reason\nvery,Too weak,Vague\n"


@pytest.mark.parametrize(
    "text",
    [
        "mill,works\n",
        "mill\n",
        "Word\nmill\n",
        "Avoid;Prefer\nmill;works\n",
        "Term,Synonyms,Owner\nmill,works,Ann\n",
        "Action,Word,Use,Alternatives\nprefer,mill,works,plant\n",
        "Word,Preferred\n,mill\n",
    ],
)
def test_any_entry_can_be_saved_under_any_headings(path, text):
    for word, substitutes, avoid, note in product(
        ["mill", "term"], [(), ("use",), ("plant", "works")], [True, False], ["", '-a; "b",\nc']
    ):
        path.write_text(text)
        entries = (Entry(word, substitutes, avoid, note),) * 2
        write_glossary(path, Glossary(entries), [0, None])
        assert read_glossary(path).entries == entries


@pytest.mark.parametrize("owner", ["Zoë", "Ann"])
def test_a_character_that_the_encoding_lacks_makes_the_file_utf8(path, owner):
    path.write_bytes(f"Word,Owner,Note\nalpha,{owner},\n".encode("windows-1252"))
    change_first(path, note="Write →")
    assert path.read_bytes() == f"Word,Owner,Note\nalpha,{owner},Write →\n".encode("utf-8-sig")


def test_an_entry_that_would_be_skipped_is_refused(path):
    path.write_text("Word,Note\nvery,\n")
    with pytest.raises(InputError, match="skipped"):
        change_first(path, word="# of cases")
    assert path.read_text() == "Word,Note\nvery,\n"
