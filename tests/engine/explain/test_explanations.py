"""Meanings, partners and reasons as sentences."""

import re

import pytest

from lexassist import RankOptions
from lexassist.engine.explain.explanations import first_sentence
from lexassist.language.corpus.counts import load_counts
from lexassist.language.corpus.partners import typical_partners, usual_preposition
from lexassist.language.words.definitions import has_definitions
from lexassist.language.words.lexicon import load_lexicon

LOOK_UPS = [
    "There had been [strong] rain all night.",
    "It was a [big] mistake, and a large one.",
    "The firm will [raise] its prices next year.",
    "He spoke [quickly] and left.",
    "We [recieve] the post.",
    "She [said angrily] that it was late.",
    "They [gave up] the plan.",
    "[Although] it rained, we left.",
    "[Results]",
]
COUNT = r"(never|once|twice|[\d,]+)"


def explain(assistant, marked, **options):
    start, end = marked.index("["), marked.index("]") - 1
    return assistant.analyse(marked.replace("[", "").replace("]", "")).explain(start, end, RankOptions(**options))


def number(count):
    return {"never": 0, "once": 1, "twice": 2}[count] if count.isalpha() else int(count.replace(",", ""))


@pytest.mark.parametrize("fit_only", [False, True])
@pytest.mark.parametrize("marked", LOOK_UPS)
def test_the_leading_reasons_are_few_whole_short_sentences(assistant, marked, fit_only):
    for option in explain(assistant, marked, fit_only=fit_only).options:
        assert 1 <= len(option.leading) <= 3
        for point in option.leading:
            assert point in option.points
            assert point.sentence == first_sentence(point.sentence)
            assert point.sentence.endswith(".")
            assert len(point.sentence) <= 130


def test_a_contrast_names_the_word_that_its_bar_favours_first_and_with_the_larger_count(assistant):
    quoted = 0
    for marked in LOOK_UPS[:4]:
        answer = explain(assistant, marked)
        for option in answer.options:
            for point in option.contrasts:
                favoured = option.suggestion if point.amount >= 0 else answer.ranking.written
                first = re.search("“(.*?)”", point.sentence)[1]
                assert favoured.lemma in first or favoured.text in first
                if counts := re.search(
                    rf"{COUNT} times in the reference texts; “.*”, (?:about )?{COUNT}", point.sentence
                ):
                    assert number(counts[1]) > number(counts[2])
                    quoted += 1
    assert quoted > 10


def test_a_term_leads_with_what_makes_it_one(assistant):
    answer = explain(assistant, "The [standard] deviation was small.")
    assert answer.meaning.lemma == "standard deviation"
    assert all(point.amount < 0 for point in answer.options[0].leading)
    assert "“standard deviation”" in answer.options[0].leading[0].sentence


@pytest.mark.parametrize("marked", ["It is a [big] house.", "You could [loose] it.", "We protect endangered [spices]."])
def test_each_suggestion_has_a_sense_of_its_own_word(assistant, marked):
    for option in explain(assistant, marked).options:
        if option.meaning:
            assert option.meaning.lemma == option.suggestion.lemma
            assert option.meaning.lemma in {member.lemma for member in load_lexicon().members(option.meaning.sense)}


def test_a_small_word_is_not_defined_as_its_homonym(assistant):
    assert explain(assistant, "It lies [in] the box.").meaning is None


@pytest.mark.skipif(not has_definitions(), reason="WordNet's definitions are not on this computer.")
@pytest.mark.parametrize(
    ("marked", "defined"),
    [
        ("He sat on the [bank] of the river.", "sloping land"),
        ("She paid the cheque into the [bank].", "financial institution"),
        ("We took ten soil [cores] from each plot.", "sample of soil"),
        ("The difference was highly [significant] (P < 0.001).", "chance"),
    ],
)
def test_the_sentence_chooses_the_definition(assistant, marked, defined):
    assert defined in explain(assistant, marked).meaning.definition


def test_partners_and_prepositions_come_from_the_corpus():
    counts = load_counts()
    assert "~ question" in typical_partners(counts, "raise", "v")
    assert "raw ~" in typical_partners(counts, "material", "n")
    assert typical_partners(counts, "zzyzx", "n") == ()
    assert (usual_preposition(counts, "depend", "v"), usual_preposition(counts, "eat", "v")) == ("on", "")


@pytest.mark.skipif(not has_definitions(), reason="WordNet's definitions are not on this computer.")
@pytest.mark.parametrize(
    ("marked", "word", "defined"),
    [("“Go,” she [said angrily].", "snap", "utter"), ("We [want] to close this gap.", "aim", "intend")],
)
def test_a_phrase_s_words_and_a_verb_s_complement_choose_a_suggestion_s_sense(assistant, marked, word, defined):
    start, end = marked.index("["), marked.index("]") - 1
    _, option = assistant.analyse(marked.replace("[", "").replace("]", "")).explain_word(start, end, word)
    assert defined in option.meaning.definition
    assert not option.meaning.preposition


def test_a_correction_quotes_the_counts_that_support_it_once(assistant):
    first = explain(assistant, "The outcome depends [of] the weather.").options[0]
    said = [*(point.sentence for point in first.leading), first.comparison]
    assert sum(sentence.startswith("“on” goes with “depend”") for sentence in said) == 1
