from dataclasses import replace

import numpy as np
import pytest

from lexassist.engine.fit.features import document, phrases
from lexassist.engine.fit.files import load_fit
from lexassist.language.parsing.tokens import Candidate, Choice, Gap, Sentence, Token
from lexassist.language.words.inflection import inflect
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_counts import WordCounts
from lexassist.training.data.corpus import shared_tagger

PROSE = """The committee gave up its first plan, which consisted of three large parts. Heavy rain had damaged the old
    bridge, including the road that leads to the market, and the engineers were asked to find a cheaper method quickly.
    The method is simple. Go! Workers carried the material across the river and stored it in an empty barn, where
    nobody wanted to count the materials again."""
PROSE = " ".join(PROSE.split())


def sentences(text=PROSE):
    return next(shared_tagger().tag([text]))


def choice_at(gap, lemmas):
    return Choice(gap, tuple(Candidate(lemma, inflect(lemma, gap.tag)) for lemma in dict.fromkeys(lemmas)))


def choice_of(text, word, lemmas):
    sentence = sentences(text)[0]
    return choice_at(Gap.of_token(sentence, [token.text for token in sentence.tokens].index(word)), lemmas)


@pytest.fixture(scope="module")
def choices():
    gaps = [Gap.of_token(s, index) for s in sentences() for index, token in enumerate(s.tokens) if token.pos]
    gaps += [replace(gap, stop=gap.stop + 1) for gap in gaps if gap.word in ("gave", "consisted")]
    rivals = ["method", "material", "make", "take in", "zorble"]
    return [choice_at(gap, [gap.lemma, *load_lexicon().synonyms(gap.lemma, gap.pos)[:6], *rivals]) for gap in gaps]


def family_scores(choices, text=PROSE):
    model = load_fit()
    return np.column_stack(
        [*(model.sentence_values(choices) | model.document_values(choices, WordCounts.of(text))).values()]
    )


def rewritten(gap, candidate):
    """The gap with a candidate written in it, and the parse as it was."""
    pieces = [candidate.form] + ["x"] * (gap.stop - gap.first - 1)
    tokens, start = [], 0
    for index, token in enumerate(gap.sentence.tokens):
        if gap.first <= index < gap.stop:
            token = token._replace(text=pieces[index - gap.first], lemma=candidate.lemma)
        tokens.append(token._replace(start=start))
        start += len(token.text) + 1
    sentence = Sentence(" ".join(token.text for token in tokens), 0, tuple(tokens))
    return replace(gap, sentence=sentence, lemma=candidate.lemma)


def test_fit_cannot_see_the_answer(choices):
    for choice in choices:
        expected = family_scores([choice])
        for candidate in choice.candidates[1::2]:
            other = rewritten(choice.gap, candidate)
            document = PROSE.replace(choice.gap.sentence.text, other.sentence.text)
            assert np.array_equal(family_scores([Choice(other, choice.candidates)], document), expected)


def test_a_score_does_not_depend_on_its_batch(choices):
    together = family_scores(choices)
    assert np.isfinite(together).all()
    assert np.array_equal(together, np.vstack([family_scores([choice]) for choice in choices]))


def test_terms_sum_to_each_familys_score(choices):
    model, words = load_fit(), WordCounts.of(PROSE)
    for choice in choices[::4]:
        terms = model.terms(choice, words)
        sums = [[sum(term.contribution for term in family) for family in one.values()] for one in terms]
        assert np.allclose(sums, family_scores([choice]), atol=1e-9)
        assert model.terms(choice, words, [2, 0]) == [terms[2], terms[0]]
        assert all(t.contribution == pytest.approx(t.value * t.weight) for f in terms[0].values() for t in f)


def test_every_family_has_a_sentence_of_evidence_for_any_candidate(choices):
    model, words = load_fit(), WordCounts.of(PROSE)
    for choice in choices:
        for index in (0, len(choice.candidates) - 2, len(choice.candidates) - 1):
            for family in model.families:
                evidence = model.evidence(family, choice, index, words)
                assert evidence.endswith(".")
                assert "<" not in evidence


def test_evidence_counts_the_other_uses_and_quotes_the_phrase():
    text = "The method is simple, and this method is like other methods."
    choice, words = choice_of(text, "method", ["method"]), WordCounts.of(text)
    assert (
        load_fit().evidence(document.FAMILY, choice, 0, words) == "You use “method” twice elsewhere in this document."
    )
    assert load_fit().evidence(phrases.FAMILY, choice, 0, words).startswith("“the method is")


@pytest.mark.parametrize(
    ("text", "word", "better", "worse"),
    [
        ("They made an experiment on mice.", "made", "conduct", "make"),
        ("Powerful rain closed the pass.", "Powerful", "heavy", "powerful"),
        ("Many spices of birds nest here.", "spices", "species", "spice"),
        ("The result depends on the weather.", "depends", "depend", "contain"),
        ("She wrote a long letter.", "letter", "essay", "zorble"),
        ("They carried the plan.", "carried", "carry out", "banana"),
    ],
)
def test_the_word_that_belongs_fits_better(text, word, better, worse):
    first, second = family_scores([choice_of(text, word, [better, worse])], text).sum(axis=1)
    assert first > second


def test_the_rest_of_the_document_sways_the_choice():
    text = "The participants filled in a form."
    choice = choice_of(text, "participants", ["participant", "subject"])

    def lead(rest):
        return -np.diff(family_scores([choice], f"{text} {rest * 5}").sum(axis=1))[0]

    assert lead("Participants came. ") > lead("") > lead("Subjects came. ")


def test_nothing_to_score_and_a_gap_of_no_known_class():
    assert family_scores([]).shape == (0, 7)
    sentence = Sentence("☃", 0, (Token("☃", 0, "☃", "??", "??", 0),))
    assert family_scores([Choice(Gap.of_token(sentence, 0), ())]).shape == (0, 7)
    assert np.isfinite(family_scores([choice_at(Gap.of_token(sentence, 0), ["snow", "", "a " * 90])], "")).all()
