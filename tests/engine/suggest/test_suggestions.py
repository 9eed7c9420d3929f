import math

import pytest

from lexassist import RankOptions, apply_edits
from lexassist.engine.results import Verdict
from lexassist.errors import InputError
from lexassist.language.glossary.entries import Entry, Glossary


@pytest.fixture(params=["assistant", "full_assistant"])
def either(request):
    return request.getfixturevalue(request.param)


def ask(assistant, marked, **options):
    start, end = marked.index("["), marked.index("]") - 1
    return assistant.suggest(marked.replace("[", "").replace("]", ""), start, end, RankOptions(**options))


def texts(ranking):
    return [suggestion.text for suggestion in ranking.suggestions]


@pytest.mark.parametrize(
    ("marked", "wanted", "unwanted"),
    [
        ("Workers dumped large burlap sacks of the imported [substance] into a huge bin.", "material", "substances"),
        ("The guests [departed] before supper.", "left", "leaved"),
        ("The train [departed] at noon.", "left", "arrived"),
        ("Nobody knew how the fire [happened].", "occurred", "occured"),
        ("The water is [hot].", "warm", "cold"),
        ("They made a [bid] for the house.", "offer", "bidder"),
        ("The [shade] of the paint is grey, a lovely colour.", "colour", "color"),
    ],
)
def test_a_list_has_the_right_words_and_not_the_wrong(either, marked, wanted, unwanted):
    offered = texts(ask(either, marked))
    assert wanted in offered
    assert unwanted not in offered


def test_the_sentence_decides_the_sense(full_assistant):
    offered = texts(ask(full_assistant, "If we [order] our lives well, we have time to spare."))
    assert {"organize", "arrange"} <= set(offered)
    assert "range" not in offered
    assert ask(full_assistant, "She is a [bright] student.").suggestions[0].lemma in {
        "smart",
        "clever",
        "brilliant",
        "intelligent",
    }
    assert not {"smart", "clever"} & {*texts(ask(full_assistant, "The [bright] lamp hurt my eyes."))[:3]}


@pytest.mark.parametrize("marked", ["It was a [big] mistake.", "We protect endangered [spices].", "I [recieve] it."])
def test_terms_sum_to_reasons_and_reasons_to_the_score(either, marked):
    ranking = ask(either, marked, steer=0.5)
    assert ranking.suggestions
    for suggestion in (*ranking.suggestions, *ranking.by_fit, ranking.written):
        assert 0 < len(suggestion.reasons) <= 7
        assert 0 <= suggestion.probability <= 1
        assert math.fsum(reason.contribution for reason in suggestion.reasons) == pytest.approx(suggestion.score)
        for reason in suggestion.reasons:
            assert reason.detail
            assert sum(term.value * term.weight for term in reason.terms) == pytest.approx(
                reason.contribution, abs=1e-3
            )


def test_a_list_is_full_though_two_words_share_a_form(either):
    assert len(set(texts(ask(either, "Many [people] came to the fair.")))) == 10


def test_a_correction_takes_the_form_that_the_sentence_needs(full_assistant):
    first, *others = ask(full_assistant, "Two years later my wish [get] true.").suggestions[:3]
    assert first.text == "came"
    assert first.lemma not in [other.lemma for other in others]


def test_corrections_head_the_list_only_for_a_doubtful_word(either):
    wrong = ask(either, "The law protects endangered [spices] of birds.")
    assert (wrong.verdict, wrong.suggestions[0].text, wrong.suggestions[0].kind) == (
        Verdict.DOUBTFUL,
        "species",
        "correction",
    )
    right = ask(either, "The law protects endangered [species] of birds.")
    assert {suggestion.kind for suggestion in right.suggestions} == {"alternative"}
    assert wrong.confidence < 0.5 < 0.9 < right.confidence


def test_a_distant_paragraph_changes_the_ranking_and_its_reason(either):
    opening = "We tried a new [method] on the samples.\n\n" + "The weather was mild that week.\n\n" * 20
    before = ask(either, opening)
    word = before.suggestions[2].lemma
    text = opening + f"The {word} worked, and this {word} is cheap. A better {word} is hard to find. " * 4
    after = ask(either, text)
    assert texts(after).index(word) < 2
    [reason] = [r for r in after.suggestions[texts(after).index(word)].reasons if r.name == "This document"]
    assert "12 times" in reason.detail
    assert {place.of(text.replace("[", "").replace("]", "")) for place in reason.places} == {word}


def test_wrapping_and_typography_change_nothing(either):
    plain = ask(either, "It's a very [big] house, and it isn't far.")
    typeset = ask(either, "It’s a\u00a0very\n[big] house, and\r\nit isn’t far.")
    assert [(s.text, s.score) for s in plain.suggestions] == [(s.text, s.score) for s in typeset.suggestions]


def test_an_edit_lands_after_an_emoji_and_keeps_what_lies_between(assistant):
    text = "😀 The cafe\u0301 made a “big” mistake."
    _, suggestion, _ = assistant.analyse(text).rank_word(text.index("big"), text.index("big"), "Enormous")
    assert apply_edits(text, [suggestion.edit]) == text.replace("a “big", "an “enormous")


def test_a_typed_word_ranks_where_the_list_has_it(either):
    analysis = either.analyse("They bought a large house.")
    third = analysis.suggest(14, 19).suggestions[2]
    place, typed, _ = analysis.rank_word(14, 19, third.text)
    assert (place, typed.score) == (3, pytest.approx(third.score, abs=0.2))
    assert analysis.rank_word(14, 19, "zzyzx")[0] > 11


def test_steering_is_a_visible_reason(assistant):
    common, rare = (ask(assistant, "It was a [big] house.", steer=steer) for steer in (1, -1))
    assert sum(map(len, texts(common))) < sum(map(len, texts(rare)))
    assert "rarer" in rare.suggestions[0].reasons[-1].detail


def test_a_glossary_adds_and_withholds_words(assistant, monkeypatch):
    marked = "They bought a [large] house."
    usual = texts(ask(assistant, marked))[0]
    monkeypatch.setattr(assistant, "glossary", Glossary((Entry("large", ("palatial",), avoid=False), Entry(usual))))
    offered = texts(ask(assistant, marked))
    assert "palatial" in offered
    assert usual not in offered


def test_a_sentence_longer_than_the_encoders_window(full_assistant):
    assert "big" in texts(ask(full_assistant, "and then we walked on " * 400 + "to a [large] house " + "and on " * 400))


@pytest.mark.parametrize(
    ("text", "start", "end"), [("", 0, 0), ("Some text.", 4, 99), ("Some text.", 5, 2), ("a . b", 2, 3)]
)
def test_a_span_without_a_word_is_refused(assistant, text, start, end):
    with pytest.raises(InputError):
        assistant.suggest(text, start, end)


def test_choose_cannot_see_the_word_in_the_gap(either):
    candidates = ["job", "task", "duty"]
    asked = [
        either.choose(f"She applied for a {word} at the bank.", 18, 18 + len(word), candidates) for word in candidates
    ]
    assert asked[0][0] > 0.8
    assert asked[1] == pytest.approx(asked[0]) == asked[2]


@pytest.mark.parametrize("marked", ["The effect [isn't] large.", "It [doesn’t] matter much.", "[It's] a large effect."])
def test_no_alternative_to_a_contraction_loses_its_negation_or_subject(either, marked):
    assert set(texts(ask(either, marked))) <= {"is not", "does not", "It is"}
