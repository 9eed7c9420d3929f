import pytest

from lexassist.language.words.dialect import Dialect, detect_dialect, in_dialect
from lexassist.language.words.english import is_english
from lexassist.language.words.offensive import is_offensive, offends
from lexassist.language.words.spelling import corrections, is_word, look_alikes
from lexassist.language.words.word_counts import WordCounts


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("intergrate", "integrate"),
        ("recieve", "receive"),
        ("occured", "occurred"),
        ("teh", "the"),
        ("fysics", "physics"),
        ("buyed", "bought"),
        ("dont", "don't"),
        ("ofthe", "of the"),
        ("informations", "information"),
    ],
)
def test_a_slip_is_no_word_and_its_word_comes_first(written, meant):
    assert not is_word(written)
    assert corrections(written)[0][0] == meant


@pytest.mark.parametrize(
    "word", ["colour", "color", "learnt", "whereof", "softmax", "hyperparameters", "unclassifiable", "naïve", "z" * 500]
)
def test_terms_dialects_and_derived_words_are_words(word):
    assert is_word(word)


@pytest.mark.parametrize(
    ("written", "meant"),
    [("contract", "contrast"), ("spices", "species"), ("loose", "lose"), ("affect", "effect"), ("soles", "souls")],
)
def test_look_alikes(written, meant):
    others = dict(look_alikes(written))
    assert meant in others
    assert len(others) <= 8


def test_other_forms_and_spellings_of_a_word_are_no_look_alikes():
    assert {"colours", "color"}.isdisjoint(dict(look_alikes("colour")))


@pytest.mark.parametrize(
    ("text", "dialect"),
    [
        ("The colour of the centre.", Dialect.UK),
        ("We organize and realize a favourite plan.", Dialect.UK),
        ("The color of the center.", Dialect.US),
        ("We organize a dialogue on archaeology and check the program.", None),
    ],
)
def test_dialect_is_told_by_words_that_only_one_has(text, dialect):
    assert detect_dialect(WordCounts.of(text)) is dialect


def test_conversion_leaves_words_that_both_dialects_use():
    assert in_dialect("gray color draft story", Dialect.UK) == "grey colour draft story"
    assert in_dialect("aesthetic analyses of gases in litres", Dialect.US) == "aesthetic analyses of gases in liters"


@pytest.mark.parametrize(
    "text", ["Methods", "Softmax and ReLU backprop", "Teh goverment recieved it.", "Ana Silva, Jan de Wit", "", "α = 3"]
)
def test_headings_terms_slips_and_names_are_english(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text", ["Was machen wir also in der Stadt, und wann?", "Le chat dort sur la table.", "Кошка спит.", "猫在睡觉。"]
)
def test_other_languages_are_not(text):
    assert not is_english(text)


def test_obscenities_are_known_in_any_form_and_ordinary_words_are_not():
    assert all(map(is_offensive, ["shit", "bastards", "piss off", "motherfucking"]))
    assert not any(map(is_offensive, ["screw", "frog", "class", "cocktail", "assess", "as", "homo sapiens", "tool"]))


def test_a_word_can_offend_in_one_place_only():
    assert offends("frenchman", "frog")
    assert not offends("toad", "frog")
    assert offends("nonsense", "bullshit")
    assert not offends("crap", "bullshit")
