import random

import pytest

from lexassist.errors import InputError
from lexassist.language.glossary import finder
from lexassist.language.glossary.csv_format import read_glossary
from lexassist.language.glossary.entries import Entry, Glossary
from lexassist.language.glossary.saving import write_glossary
from lexassist.language.words.dialect import Dialect, in_dialect
from lexassist.language.words.inflection import forms_of
from lexassist.language.words.lexicon import load_lexicon

TABLE = "Word,Preferred,Note,Alternatives\nutilize,use,Café style,\nvery,,,\nmethod,,,approach; technique\n"
ENTRIES = (
    Entry("utilize", ("use",), note="Café style"),
    Entry("very"),
    Entry("method", ("approach", "technique"), False),
)


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "terms.csv"
        path.write_bytes(text.encode(encoding))
        return read_glossary(path)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        TABLE.replace("\n", "\r\n"),
        TABLE.replace("\n", "\r"),
        TABLE.replace(",", "\t"),
        "sep=;\n" + TABLE.replace("approach; technique", '"approach; technique"').replace(",", ";"),
        "House style,,,\n,,,\n" + TABLE + "\n,,,\n",
        TABLE.partition("\n")[2],
        "Id,Synonyms,Term,Use instead,Comments\n1,,utilize,use,Café style\n2,,very\n3,approach|technique,method\n",
    ],
)
def test_a_table_is_read_however_it_was_saved(read, text, encoding):
    assert read(text, encoding).entries == ENTRIES


def test_one_known_heading_is_a_header_unless_it_reads_as_an_entry(read):
    assert read("Word,Owner\nvery,Ann\n").entries == (Entry("very"),)
    assert read("term,expression\n").entries == (Entry("term", ("expression",)),)


def test_look_ups(read):
    glossary = read(TABLE + "Log  In,sign in\ngithub,GitHub\n")
    assert glossary.avoided("log in").preferred == "sign in"
    assert glossary.avoided("method") is None
    assert glossary.substitutes("technique") == ["method", "approach"]
    assert glossary.substitutes("utilize") == ["use"]
    assert glossary.substitutes("use") == []
    assert glossary.spelling("github") == "GitHub"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (",,only a note,", "no word"),
        ("42,use", "not a word"),
        ("use,use", "both avoided and preferred"),
        ("a,b,c,d,e", "more cells"),
        ('"open,quote', "quotation mark"),
    ],
)
def test_an_error_names_the_line(read, row, cause):
    with pytest.raises(InputError, match=f"line 6: .*{cause}"):
        read(f"{TABLE}\n{row}\n")


def test_missing_and_binary_files_are_refused(read, tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        read_glossary(tmp_path / "none.csv")
    with pytest.raises(InputError, match="as CSV"):
        read("PK\3\4\0\0\0")


def test_what_is_written_is_read_back_and_holds_no_formula(tmp_path):
    path = tmp_path / "terms.csv"
    glossary = Glossary(
        (*ENTRIES, Entry("qubit", avoid=False), Entry("#tag"), Entry("term", ("word",), note='=A1,\n"x"'))
    )
    write_glossary(path, glossary)
    assert read_glossary(path) == glossary
    assert "'=A1" in path.read_text("utf-8")


def test_a_newer_file_is_neither_read_nor_overwritten(read, tmp_path):
    newer = "LexAssist glossary format 2,,\n" + TABLE
    with pytest.raises(InputError, match="newer"):
        read(newer)
    with pytest.raises(InputError, match="newer"):
        write_glossary(tmp_path / "terms.csv", Glossary(ENTRIES))
    assert (tmp_path / "terms.csv").read_text("utf-8") == newer


def test_every_form_of_a_term_is_found():
    lemmas = random.Random(0).sample(load_lexicon().lemmas, 300)
    for term in [
        *lemmas,
        "go",
        "good",
        "mouse",
        "rerun",
        "give up",
        "point of view",
        "analyse",
        "field mouse",
        "colour centre",
        "fine tune",
        "ski jacket",
        "theater",
        "utilizing",
    ]:
        glossary = Glossary((Entry(term),))
        for form in (form for pos in "nva" for form in forms_of(term, pos)):
            for spelled in {form, in_dialect(form, Dialect.UK), in_dialect(form, Dialect.US)}:
                assert [span.of(spelled) for span, _ in glossary.avoided_in(spelled)] == [spelled], term


def test_only_terms_like_the_words_of_a_text_are_inflected(monkeypatch):
    inflected = set()
    monkeypatch.setattr(finder, "forms_of", lambda term, pos: inflected.add(term) or forms_of(term, pos))
    absent = (Entry(pattern.format(number)) for pattern in ("term{}x", "log term{}x") for number in range(5000))
    glossary = Glossary((*absent, Entry("utilize"), Entry("log in")))
    found = [entry.word for _, entry in glossary.avoided_in("We logged in and utilised the log")]
    assert found == ["log in", "utilize"]
    assert inflected == {"utilize", "log in"}


def test_a_form_of_two_terms_goes_to_the_earlier_row():
    for words in (("leaf", "leave"), ("leave", "leaf")):
        assert [entry.word for _, entry in Glossary(tuple(map(Entry, words))).avoided_in("leaves")] == [words[0]]
