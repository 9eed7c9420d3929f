"""The findings that depend on the kind of text: padding, informal words and repetition."""

import random

import pytest

from lexassist import CheckOptions, FindingKind, Level, LexAssistError, apply_edits
from lexassist.engine.suggest.certainty import keeps_meaning
from lexassist.language.glossary.entries import Entry, Glossary
from lexassist.language.wording.phrase_conditions import CONDITIONS
from lexassist.language.words.word_lists import word_rows

PAPER = "We measured the growth of each sample. The results show a pretty large effect of the stuff in the medium."
STORY = "Nell crept down the stairs. The house was dark, and she could hear him breathing behind the door."
LETTER = "Hi Tom, could you bring the stuff for Friday's meeting? Thanks, and see you soon."


@pytest.fixture
def checker(assistant):
    return assistant.with_models(assistant.models)


def marks(checker, text, kind=FindingKind.WORDY, genre=None, level=Level.NORMAL, top=0):
    checker.genre = genre
    return checker.check(text, CheckOptions(level, frozenset([kind])), top)


def words(*arguments, **keywords):
    return [finding.word for finding in marks(*arguments, **keywords)]


def improved(checker, text, **keywords):
    spans = [finding.span for finding in marks(checker, text, **keywords)]
    return apply_edits(text, [suggestion.edit for suggestion in checker.improve(text, spans)])


@pytest.mark.parametrize(
    ("text", "genre"),
    [(PAPER, "academic"), (STORY, "fiction"), (LETTER, "general"), ("", "general"), ("42", "general")],
)
def test_the_kind_of_text_is_guessed(checker, text, genre):
    assert checker.analyse(text).style.genre == genre


def test_a_chosen_kind_replaces_the_guess_and_an_unknown_one_is_refused(checker):
    assert words(checker, PAPER) == ["pretty", "stuff"]
    assert words(checker, LETTER) == words(checker, PAPER, genre="general") == []
    assert words(checker, LETTER, genre="academic") == ["stuff"]
    with pytest.raises(LexAssistError, match="poem"):
        marks(checker, PAPER, genre="poem")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Due to the fact that it rained, we left.", "Because it rained, we left."),
        ("We stayed in spite of the fact that it rained.", "We stayed although it rained."),
        ("We left in order to stay dry.", "We left to stay dry."),
        ("The model has the ability to learn.", "The model can learn."),
        ("Once they had the ability to fly.", "Once they could fly."),
        ("She made use of a large number of tools.", "She used many tools."),
        ("He is taking into consideration your age.", "He is considering your age."),
        ("It should be noted that the end results differ.", "The results differ."),
        ("It was an unexpected surprise.", "It was a surprise."),
        ("These signs are indicative of rot.", "These signs indicate rot."),
        ("We water them on a daily basis.", "We water them daily."),
        ("CALL US IN THE EVENT THAT IT FAILS.", "CALL US IF IT FAILS."),
        ("We conducted an analysis of the colour and flavour.", "We analysed the colour and flavour."),
    ],
)
def test_padding_gets_its_short_form(checker, text, expected):
    findings = marks(checker, text, top=1)
    assert apply_edits(text, [finding.suggestions[0].edit for finding in findings]) == expected
    assert improved(checker, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The books are in order.",
        "They did not have the ability to pay.",
        "It has the ability to swim and to dive.",
        "We never saw such a large number of birds.",
        "She competed in the event that follows the relay.",
        'He wrote, "We left due to the fact that it rained."',
        "It should be noted that it is old and that it leaks.",
    ],
)
def test_padding_is_left_where_the_short_form_would_not_do(checker, text):
    assert words(checker, text) == []


def test_the_level_decides_how_much_padding_is_marked(checker):
    text = "Prior to the test, we washed it in order to remove the salt."
    assert [words(checker, text, level=level) for level in Level] == [[], ["in order to"], ["Prior to", "in order to"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The effect was pretty large.", "The effect was fairly large."),
        ("The stuff dissolved.", "The material dissolved."),
        ("We used a lot of samples and lots of water.", "We used many samples and a great deal of water."),
        ("A lot of the kids figured out the rule.", "Many of the children determined the rule."),
        ("It doesn't converge, and we can't say why.", "It does not converge, and we cannot say why."),
        ("The error is kind of large.", "The error is somewhat large."),
    ],
)
def test_academic_text_gets_formal_words(checker, text, expected):
    assert improved(checker, text, genre="academic") == expected
    assert words(checker, text, genre="general") == []


@pytest.mark.parametrize(
    "text",
    [
        "It is a pretty town.",
        "This kind of large error is rare.",
        "The workers stuff the cushions.",
        "There is a bunch of grapes.",
        'One nurse said, "There was a lot of stuff to do."',
        "We used the Nice model.",
    ],
)
def test_other_senses_names_and_quotations_are_not_informal(checker, text):
    assert words(checker, text, genre="academic") == []


def test_the_glossary_overrules_the_lists(checker):
    checker.glossary = Glossary((Entry("kid", avoid=False), Entry("because")))
    [finding] = marks(checker, "The kids grew due to the fact that they fed.", genre="academic", top=1)
    assert finding.suggestions[0].text == "since"


def test_a_caret_asks_about_the_padding_and_a_selection_about_its_word(checker):
    text = "It has the ability to learn."
    assert checker.suggest(text, 13, 13).suggestions[0].text == "can"
    assert checker.suggest(text, 11, 18).word == "ability"


def test_padding_is_not_doubted_and_gets_only_its_short_forms_ticked(checker):
    ranking = checker.suggest("We left due to the fact that it rained.", 8, 28)
    assert (ranking.verdict, [suggestion.text for suggestion in ranking.suggestions]) == ("fine", ["because", "since"])
    assert keeps_meaning(ranking.suggestions[0], FindingKind.WORDY)


def test_an_informal_word_is_offered_no_other(checker):
    [finding] = marks(checker, "It had a huge effect.", genre="academic", top=8)
    assert finding.suggestions[0].text == "very large"
    assert "big" not in [suggestion.text for suggestion in finding.suggestions]


def test_every_line_of_the_lists_has_a_condition_and_leads_out_of_them():
    rows = [*word_rows("wordy"), *word_rows("informal")]
    assert {row[0].rstrip("?") for row in rows} == CONDITIONS.keys()
    marked = {word.lstrip("~") for row in rows if " " not in row[1] for word in row[1].split("/")}
    assert marked.isdisjoint(word.lstrip("~") for row in rows for word in row[2:])


def test_short_forms_can_all_be_applied_and_leave_nothing_to_mark(checker):
    rng = random.Random(0)
    openings = ["It should be noted that we", "We", "Due to the fact that 😀 is fun, we", "At this point in time we"]
    middles = ["have the ability to read", "made use of", "tend to need", "left in order to find"]
    ends = ["a large number of books.", "each and every book.", "the stuff on a regular basis."]
    text = " ".join(" ".join(map(rng.choice, (openings, middles, ends))) for _ in range(12))
    findings = marks(checker, text, genre="academic", top=1)
    assert len(findings) > 20
    shorter = apply_edits(text, [finding.suggestions[0].edit for finding in findings])
    assert words(checker, shorter, genre="academic") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Marta looked at the town. It looked small. It looked like a toy.", ["looked", "looked"]),
        ("Suddenly it stopped, and suddenly it began again.", ["suddenly"]),
        ("He smiled. She smiled back at him.", ["smiled"]),
        ("She turned around. He turned away. The dog turned to the wall.", ["turned away", "turned"]),
        ("The hall was dark. She crossed it and climbed the dark stairs.", ["dark"]),
        ("He walked slowly to the gate. She walked slowly behind him.", ["slowly"]),
        ("She opened the door. The door creaked. Behind the door stood a boy.", ["door", "door"]),
    ],
)
def test_a_storys_echoes_are_marked(checker, text, expected):
    assert words(checker, text, FindingKind.REPEATED) == expected


def test_a_habit_of_the_whole_story_is_no_term(checker):
    text = "\n\n".join(
        [
            *(f"She glanced at clock {n}.\n\nThen it was {n} past." for n in range(20)),
            "He glanced up. She glanced at him.",
        ]
    )
    assert words(checker, text, FindingKind.REPEATED, genre="fiction") == ["glanced"]


@pytest.mark.parametrize("quotes", ['""', "“”", "‘’"])
def test_fiction_leaves_speech_alone_but_not_its_misspellings(checker, quotes):
    speech = "Suddenly it stopped, and suddenly I recieved it in order to sell it,"
    text = f"{speech.join(quotes)} she said."
    assert words(checker, text, FindingKind.REPEATED, genre="general") == ["suddenly"]
    assert words(checker, text, FindingKind.REPEATED, genre="fiction") == words(checker, text, genre="fiction") == []
    assert words(checker, text, FindingKind.SPELLING, genre="fiction") == ["recieved"]
