import pytest

from lexassist.language.words.articles import indefinite_article
from lexassist.language.words.inflection import base_form, forms_of, inflect, lemma_of


@pytest.mark.parametrize(
    ("lemma", "tag", "form"),
    [
        ("leave", "VBD", "left"),
        ("mimic", "VBG", "mimicking"),
        ("wake", "VBN", "woken"),
        ("sting", "VBG", "stinging"),
        ("co-write", "VBD", "co-wrote"),
        ("fine tune", "VBZ", "fine tunes"),
        ("be made of", "VBZ", "is made of"),
        ("tokenize", "VBG", "tokenizing"),
        ("amazed", "VBN", "amazed"),
        ("mother-in-law", "NNS", "mothers-in-law"),
        ("police officer", "NNS", "police officers"),
        ("criterion", "NNS", "criteria"),
        ("goods", "NNS", "goods"),
        ("happy", "JJR", "happier"),
        ("common", "JJS", "most common"),
        ("tired", "JJR", "more tired"),
        ("quickly", "RBR", "more quickly"),
    ],
)
def test_inflect(lemma, tag, form):
    assert inflect(lemma, tag) == form


def test_lemmas():
    assert [lemma_of(word, "n") for word in ("things", "leaves", "species", "datasets")] == [
        "thing",
        "leaf",
        "species",
        "dataset",
    ]
    assert lemma_of("gave up", "v") == "give up"
    assert [base_form(word) for word in ("saw", "children", "number", "evening")] == [
        "see",
        "child",
        "number",
        "evening",
    ]


def test_a_noun_in_er_is_no_comparative():
    assert [base_form(word) for word in ("customer", "owner", "offer", "bigger")] == [
        "customer",
        "owner",
        "offer",
        "big",
    ]


def test_forms_hold_every_spelling():
    assert forms_of("learn", "v") == {"learn", "learns", "learned", "learnt", "learning"}
    assert forms_of("spacious", "a") == {"spacious"}


@pytest.mark.parametrize(
    "phrase",
    [
        *("an hour", "an heir", "a hotel", "a unit", "an unimportant", "an uninformed", "a usual", "an umbrella"),
        *("a European", "a one-off", "an onerous", "an x-ray", "a U-turn", "an MRI", "a NATO", "an 18th", "a 180"),
        *("a utility", "an utter", "an urban", "a unanimous", "an unusual", "an unidentified", "a ubiquitous"),
    ],
)
def test_the_article_follows_the_sound(phrase):
    article, word = phrase.split()
    assert indefinite_article(word) == article
