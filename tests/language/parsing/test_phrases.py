import pytest

from lexassist.language.parsing.phrases import fixed_tokens, gap_at, phrase_alternatives
from lexassist.text.prose import OBJECT
from lexassist.text.spans import Span
from lexassist.training.data.corpus import shared_tagger


def parse(text):
    return next(shared_tagger().tag([text]))[0]


@pytest.mark.parametrize(
    ("text", "clicked", "word", "lemma", "tag"),
    [
        ("They gave up the search.", "up", "gave up", "give up", "VBD"),
        ("They gave it up.", "up", "gave", "give up", "VBD"),
        ("She looks after the shop.", "looks", "looks after", "look after", "VBZ"),
        ("At least five came.", "least", "At least", "at least", "RB"),
        ("We left in spite of the rain.", "spite", "in spite of", "in spite of", "IN"),
        ("He is a well-known man.", "known", "well-known", "well-known", "JJ"),
        ("We read the firm's report.", "firm", "firm", "firm", "NN"),
        ("A LARGE HALL", "LARGE", "LARGE", "large", "JJ"),
        # These stay single words.
        ("The police station was closed.", "station", "station", "station", "NN"),
        ("She walked up the hill.", "walked", "walked", "walk", "VBD"),
        ("It consists of two parts.", "consists", "consists", "consist", "VBZ"),
        ("The cost of course materials rose.", "course", "course", "course", "NN"),
        ("It was love at first sight.", "first", "first", "first", "JJ"),
    ],
)
def test_the_unit_round_a_click(text, clicked, word, lemma, tag):
    place = text.index(clicked) + 1
    gap = gap_at(parse(text), Span(place, place))
    assert (gap.word, gap.lemma, gap.tag) == (word, lemma, tag)


def test_a_selected_phrase_is_one_gap_with_its_head_as_lemma():
    text = "We sold the imported substances."
    gap = gap_at(parse(text), Span(text.index("ported"), text.index("ances")))
    assert (gap.word, gap.lemma, gap.tag) == ("imported substances", "imported substance", "NNS")


def test_punctuation_and_objects_are_no_gaps():
    sentence = parse(f"So , {OBJECT} is big.")
    assert gap_at(sentence, Span(3, 4)) is None
    assert gap_at(sentence, Span(5, 6)) is None


def test_fixed_phrases_are_listed_for_the_sweep_and_have_alternatives():
    assert fixed_tokens(parse("Of course we stayed in spite of it.")) == {0, 1, 4, 5, 6}
    assert "despite" in phrase_alternatives("in spite of")
    assert phrase_alternatives("despite") == []
