"""The findings that rest on word lists and counts: spelling, glossary, repeated and inconsistent."""

import pytest

from lexassist import Assistant
from lexassist.engine.options import CheckOptions, RankOptions
from lexassist.engine.results import FindingKind
from lexassist.language.glossary.entries import Entry, Glossary
from lexassist.text.edits import apply_edits

STUDY = "\n\n".join(
    f"The participants {did}."
    for did in (
        *("signed a form", "sat in a quiet room", "read two stories", "rated each one", "had a short break"),
        *("answered ten questions", "drew a map", "wrote a summary", "were paid", "went home", "returned in May"),
        "met the team",
    )
)
ECHO = "Sleep is important for health. An important study showed important gains. This is an important result."


@pytest.fixture(scope="module")
def loaded():
    return Assistant("light")


@pytest.fixture
def light(loaded):
    loaded.glossary = None
    return loaded


def marks(assistant, kind, text, top=0):
    return assistant.check(text, CheckOptions(kinds=frozenset({kind})), top=top)


def words(assistant, kind, text):
    return [finding.word for finding in marks(assistant, kind, text)]


def settled(assistant, text, lemma):
    finding = marks(assistant, FindingKind.INCONSISTENT, text)[0]
    return apply_edits(text, assistant.analyse(text).settle(finding, lemma))


@pytest.mark.parametrize(
    ("text", "word", "first"),
    [
        ("They hope to intergrate both systems.", "intergrate", "integrate"),
        ("Recieving a letter is a joy.", "Recieving", "Receiving"),
        ("I dont like it.", "dont", "don't"),
        ("We fed teh cat.", "teh", "the"),
        ("It is a well-knwon fact.", "knwon", "known"),
    ],
)
def test_a_misspelling_is_marked_and_its_word_heads_the_list(light, text, word, first):
    [finding] = marks(light, FindingKind.SPELLING, text, top=3)
    assert (finding.word, finding.suggestions[0].text) == (word, first)


def test_a_common_slip_is_marked_however_often_it_is_made(light):
    assert (
        words(light, FindingKind.SPELLING, "We recieve mail. They recieve gifts. You recieve none.") == ["recieve"] * 3
    )


@pytest.mark.parametrize(
    "text",
    [
        "The logits grow. We scale the logits, and then the logits shrink.",
        "We met Jonathon Maddison in Wellcome Street.",
        "Call recieve_data() in utils.intergrate, or see https://example.org/seperate.",
        "We grew E. faecalis in vitro.",
        "He was drivin' home, and he can't stop, isn't that so?",
        "The regularizer made the subsample unclassifiable.",
    ],
)
def test_terms_names_code_and_speech_are_not_misspellings(light, text):
    assert words(light, FindingKind.SPELLING, text) == []


def test_an_echo_is_marked_and_each_use_gets_another_first_alternative(light):
    findings = marks(light, FindingKind.REPEATED, ECHO, top=3)
    assert [finding.word for finding in findings] == ["important"] * 3
    assert len({finding.suggestions[0].lemma for finding in findings}) == 3


@pytest.mark.parametrize(
    "text",
    [
        "The cell divides. Each new cell grows. A cell may die, and another cell takes its place.",
        "Natural gas is cheap. Natural gas is clean. We burn natural gas.",
        '"Go," she said. "No," he said. "Why?" she said. "Later," he said.',
        "We sell red wine, red meat, and red fruit.",
        "The town was partly rebuilt by a gift of the old king, and partly by the wish of pleasing him.",
    ],
)
def test_subjects_set_phrases_and_lists_may_repeat(light, text):
    assert words(light, FindingKind.REPEATED, text) == []


def test_a_stray_synonym_is_marked_and_either_word_can_be_settled_on(light):
    text = STUDY + "\n\nThe subjects were tired. The plan is subject to change. We thanked a participant."
    [finding] = marks(light, FindingKind.INCONSISTENT, text, top=3)
    assert (finding.word, finding.preferred) == ("subjects", "participant")
    assert finding.suggestions[0].text == "participants"
    assert settled(light, text, "participant") == text.replace("subjects", "participants")
    assert settled(light, text, "subject") == text.replace("participant", "subject")


@pytest.mark.parametrize(
    ("term", "stray"), [("customers", "The clients were glad."), ("participants", "Each subject was paid.")]
)
def test_a_stray_synonym_is_called_inconsistent_when_every_kind_is_on(light, term, stray):
    findings = light.check(f"{STUDY.replace('participants', term)}\n\n{stray}", top=0)
    assert (findings[-1].word, findings[-1].kind) == (stray.split()[1], FindingKind.INCONSISTENT)


@pytest.mark.parametrize("sentence", ["The subject of the talk was sleep.", "The participants helped the volunteers."])
def test_a_synonym_for_something_else_is_left(light, sentence):
    assert words(light, FindingKind.INCONSISTENT, f"{STUDY}\n\n{sentence}") == []


@pytest.mark.parametrize(
    ("text", "word", "winner"),
    [
        ("The colour faded. Bright colours last. We mixed two colors.", "colors", "colours"),
        ("We traveled far. They traveled too. She travelled alone.", "travelled", "traveled"),
        ("We went towards it, and towards the sea. He ran toward us.", "toward", "towards"),
        ("Send an email. Each email is read. Two e-mails were lost.", "e-mails", "emails"),
    ],
)
def test_the_rarer_of_two_spellings_is_marked_and_settled(light, text, word, winner):
    [finding] = marks(light, FindingKind.INCONSISTENT, text, top=1)
    assert (finding.word, finding.suggestions[0].text) == (word, winner)
    assert settled(light, text, finding.preferred) == text.replace(f" {word} ", f" {winner} ").replace(
        f" {word}.", f" {winner}."
    )


SOLID = "The dataset is new. Both datasets are free. We like the dataset. "


@pytest.mark.parametrize(
    ("text", "word", "winner"),
    [
        ("The data set and the dataset and the dataset", "data set", "dataset"),
        (SOLID + "Each data set was cleaned.", "data set", "dataset"),
        (SOLID + "Data sets were lost.", "Data sets", "Datasets"),
        ("Our website is new. The website is fast. They built two web sites.", "web sites", "websites"),
    ],
)
def test_an_open_compound_is_marked_beside_a_solid_one(light, text, word, winner):
    [finding] = marks(light, FindingKind.INCONSISTENT, text, top=1)
    assert (finding.word, finding.suggestions[0].text) == (word, winner)
    assert settled(light, text, finding.preferred) == text.replace(word, winner)
    assert light.improve(text, [finding.span])[0].text == winner


@pytest.mark.parametrize("spelling", ["dataset", "data set"])
def test_settling_a_compound_changes_all_three_spellings_but_no_verb_or_name(light, spelling):
    text = "The {} is small. Two {}s were lost. The {} grew. The {} is new. Both {}s are free. "
    others = "The data set a record in the Iris Data Set."
    mixed = (
        text.format("data set", "data set", "data-set", "dataset", "dataset") + "We like it, as a dataset. " + others
    )
    assert settled(light, mixed, spelling) == f"{text.format(*[spelling] * 5)}We like it, as a {spelling}. {others}"


@pytest.mark.parametrize(
    ("joined", "sentence"),
    [
        ("along", "It was a long day."),
        ("maybe", "It may be true."),
        ("everyday", "We walk every day."),
        ("setup", "We set up the tent."),
        ("sunset", "The sun set behind the hills."),
        ("greenhouse", "They live in a green house."),
        ("mindset", "She had her mind set on it."),
        ("ruleset", "It is a rule set by law."),
        ("sulfurdioxide", "They measured the sulfur dioxide."),
    ],
)
def test_two_words_that_are_not_the_solid_one_are_left(light, joined, sentence):
    assert words(light, FindingKind.INCONSISTENT, f"We wrote {joined} there. " * 3 + sentence) == []


def test_settling_on_the_rarer_spelling_changes_every_form_but_no_name(light):
    text = "The harbour is calm. Harbours matter. We left the harbor near Pearl Harbour today."
    expected = "The harbor is calm. Harbors matter. We left the harbor near Pearl Harbour today."
    assert settled(light, text, "harbor") == expected


def test_a_glossary_marks_every_form_and_phrase_and_its_term_comes_first(light):
    light.glossary = Glossary(
        (Entry("utilize", ("use",), note="Be plain."), Entry("log in", ("sign in",)), Entry("github", ("GitHub",)))
    )
    findings = marks(light, FindingKind.GLOSSARY, "She logged in to Github, utilised a key and left GitHub.", top=1)
    assert [(finding.word, finding.suggestions[0].text) for finding in findings] == [
        ("logged in", "signed in"),
        ("Github", "GitHub"),
        ("utilised", "used"),
    ]
    assert findings[2].reason == "Your glossary prefers “use” to “utilize”: Be plain."


def test_a_glossary_leaves_approved_phrases_and_look_alikes(light):
    light.glossary = Glossary((Entry("see"), Entry("IT"), Entry("master"), Entry("master key", avoid=False)))
    assert words(light, FindingKind.GLOSSARY, "It is a saw, and the master keys are in IT.") == ["IT"]


def test_a_substitution_set_adds_candidates(light):
    light.glossary = Glossary((Entry("method", ("gambit",), avoid=False),))
    assert "gambits" in [s.text for s in light.suggest("Both methods work.", 5, 12, RankOptions(top=50)).suggestions]


def test_a_slip_after_a_hyphen_is_marked_although_the_detector_passes_it(full_assistant):
    findings = full_assistant.check("Assessing the performance of an algorithm is a non-trival problem.", top=1)
    assert [(finding.word, finding.suggestions[0].text) for finding in findings] == [("trival", "trivial")]
