"""Lists for a selected phrase and for a technical term."""

import pytest

from lexassist import RankOptions, apply_edits
from lexassist.engine.results import Verdict


def ask(assistant, marked, **options):
    start, end = marked.index("["), marked.index("]") - 1
    return assistant.suggest(marked.replace("[", "").replace("]", ""), start, end, RankOptions(**options))


@pytest.mark.parametrize(
    ("marked", "revised"),
    [
        ("“Get out,” she [said angrily].", "“Get out,” she snapped."),
        ("“Get out,” she [replied very crossly].", "“Get out,” she snapped."),
        ("He [walks slowly] to the door.", "He strolls to the door."),
        ("She [quickly looked] at the clock.", "She glanced at the clock."),
        ("I was [extremely tired] that night.", "I was exhausted that night."),
        ("They live in a [small house] by the sea.", "They live in a cottage by the sea."),
        ("He [closed the door very loudly] and left.", "He slammed the door and left."),
        ("These drugs have a [wide variety of] effects.", "These drugs have many effects."),
        ("It needs [a great deal of] care.", "It needs much care."),
    ],
)
def test_a_phrase_gets_a_word_for_the_whole_of_it(assistant, marked, revised):
    first = ask(assistant, marked).suggestions[0]
    assert apply_edits(marked.replace("[", "").replace("]", ""), [first.edit]) == revised


def test_a_word_that_drops_the_modifier_says_so(assistant):
    suggestions = ask(assistant, "It was a [difficult problem].").suggestions
    bare = next(suggestion for suggestion in suggestions if suggestion.text == "problem")
    assert bare is not suggestions[0]
    assert bare.reasons[-1].detail == "It leaves out “difficult”."


@pytest.mark.parametrize(
    "marked",
    [
        "We took ten soil [cores] from each plot.",
        "The difference was highly [significant] (P < 0.001).",
        "We measure gas fluxes from soil [cores] over 100 days.",
        "The change was not statistically [significant].",
        "The [standard] deviation was small.",
        "We measured the magnetic [field] near the coil.",
        "The [expression] of this gene rose.",
        "Soil organic [matter] was measured in each plot.",
    ],
)
def test_nothing_is_close_to_a_term(assistant, marked):
    ranking = ask(assistant, marked)
    assert ranking.verdict == Verdict.NOTHING_CLOSE
    assert all(suggestion.probability < 0.2 for suggestion in ranking.suggestions)


@pytest.mark.parametrize(
    "marked",
    [
        "This was a [significant] step for the town.",
        "The [core] of the argument is simple.",
        "The [expression] on her face changed.",
        "Our current [work] builds on theirs.",
        "She has no real [power] here.",
        "We went on a school [trip].",
        "He is an [old] man now.",
    ],
)
def test_the_same_words_in_everyday_use_have_alternatives(assistant, marked):
    assert ask(assistant, marked).suggestions[0].probability > 0.35


def test_a_document_in_a_field_makes_its_recurring_word_a_term(assistant):
    sentence = "The [cores] were kept in the dark."
    paper = "\n\nWe drilled permafrost and peat down to the bedrock. Two cores broke, and one core was lost."
    assert ask(assistant, sentence).verdict != Verdict.NOTHING_CLOSE
    assert ask(assistant, sentence + paper).verdict == Verdict.NOTHING_CLOSE


@pytest.mark.parametrize("steer", [-1, 0, 1])
@pytest.mark.parametrize("marked", ["It was a [big] house.", "She [spoke softly] to him."])
def test_probabilities_fall_down_a_steered_list(assistant, marked, steer):
    chances = [suggestion.probability for suggestion in ask(assistant, marked, steer=steer).suggestions]
    assert chances == sorted(chances, reverse=True)
