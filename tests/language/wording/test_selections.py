"""Selections of several words, and adverbs after "as"."""

import random
import re

import pytest

from lexassist import RankOptions, apply_edits


@pytest.mark.parametrize(
    ("marked", "lemma", "expected"),
    [
        ("We measured it in [a lot of] places.", "many", "We measured it in many places."),
        ("We measured it in [a lot of] places.", "much", None),
        ("It took [a lot of] time.", "many", None),
        ("[A lot of] the water was lost.", "much", "Much of the water was lost."),
        ("[A lot of] the seeds were lost.", "numerous", None),
        ("They have a [wide variety of] effects.", "many", "They have many effects."),
        ("We saw [a small number of] them.", "a few", "We saw a few of them."),
        ("We lost [a great deal of] our grain.", "much", "We lost much of our grain."),
        ("The [number of] cases rose.", "several", None),
        ("We heard [a loud noise].", "explosion", "We heard an explosion."),
        ("She saw [her mistake].", "error", "She saw her error."),
        ("It helped [a lot].", "greatly", "It helped greatly."),
        ("I lost, as [before].", "in the past", "I lost, as in the past."),
        ("It has changed since [then].", "at that time", "It has changed since that time."),
    ],
)
def test_a_replacement_reads_correctly_or_is_refused(rewritten, marked, lemma, expected):
    assert rewritten(marked, lemma) == expected


def test_a_phrase_of_amount_is_offered_a_quantifier(assistant):
    assert assistant.suggest("We measured it in a lot of places.", 18, 26).suggestions[0].text == "many"


def test_improve_takes_a_candidate_that_loses_a_word_in_its_gap(assistant):
    text = "We have waited since then; I lost, as before; and again, as before, she has watched until now."
    improved = assistant.improve(text, [match.span() for match in re.finditer("then|before|now", text)])
    assert improved
    assert "as the past" not in apply_edits(text, [suggestion.edit for suggestion in improved])


def test_any_run_of_words_gets_a_list_whose_edits_apply(assistant):
    text = "A few of the kids' dogs gave it up as an even more useless job, and were not long enough able to go."
    words, generator = [*re.finditer(r"\w+", text)], random.Random(0)
    for _ in range(40):
        run = words[generator.randrange(len(words)) :][: generator.randint(2, 4)]
        for suggestion in assistant.suggest(
            text, run[0].start(), run[-1].end(), RankOptions(details=False)
        ).suggestions:
            assert suggestion.text in apply_edits(text, [suggestion.edit])
