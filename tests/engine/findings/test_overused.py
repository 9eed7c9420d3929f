"""The words and phrases that a document overuses."""

from lexassist.formats import open_document
from lexassist.language.glossary.entries import Entry, Glossary

PLACES = ["harbour", "kitchen", "orchard", "station", "chapel", "market", "cellar", "bridge"]
STORY = "\n\n".join(
    f"Suddenly Marta saw the dragon near the {place}. She shook her head, and {nod} to him. “Absolutely,” he said."
    for place, nod in zip(PLACES, ["nodded", "nodded", "nodded", "went on nodding"] * 2, strict=True)
)


def overused(assistant, text):
    return {found.text: found for found in assistant.analyse(text).overused()}


def test_habits_are_listed_with_their_places_but_not_names_subjects_or_speech(assistant):
    found = overused(assistant, STORY)
    assert {"suddenly", "nodded", "she shook her head"} <= found.keys()
    assert not {word for text in found for word in text.split()} & {"marta", "dragon", "absolutely", "said"}
    assert "shook her head" not in found
    assert [place.of(STORY) for place in found["nodded"].places] == ["nodded", "nodded", "nodded", "nodding"] * 2
    assert {place.of(STORY) for place in found["she shook her head"].places} == {"She shook her head"}
    assert found["suddenly"].times > 100


def test_places_count_in_the_source_and_markup_is_not_counted(assistant, tmp_path):
    text = "".join(f"😀 The {place} is *really* old. Call `clearly()`.\n\n" for place in PLACES)
    (tmp_path / "a.md").write_text(text, encoding="utf-8")
    found = overused(assistant, open_document(tmp_path / "a.md").prose())
    assert [place.of(text) for place in found["really"].places] == ["really"] * len(PLACES)
    assert "clearly" not in found


def test_a_name_that_is_also_a_word_is_no_habit(assistant):
    text = " ".join(f"Miss Bell ran to the {place}. Hope followed Miss Bell, and she saw Hope." for place in PLACES)
    assert not overused(assistant, text).keys() & {"miss", "hope"}


def test_a_glossarys_term_is_no_habit(assistant):
    analysis = assistant.analyse(STORY)
    analysis.glossary = Glossary((Entry("suddenly", avoid=False),))
    assert "suddenly" not in [found.text for found in analysis.overused()]


def test_a_short_or_empty_text_has_no_habits(assistant):
    assert (
        overused(assistant, "") == overused(assistant, "“Hello.”") == overused(assistant, "It is very, very old.") == {}
    )
