from dataclasses import replace

import numpy as np
import pytest

from lexassist.engine.fit.batch import Batch
from lexassist.engine.suggest.relatives.complements import complement_fit
from lexassist.engine.suggest.relatives.matches import context_matches, wildcard_candidates
from lexassist.engine.suggest.relatives.ranking import rank_relatives
from lexassist.engine.suggest.relatives.scores import RelativePool
from lexassist.engine.suggest.relatives.settings import (
    TIES_ONLY,
    BackOff,
    CandidateSet,
    Length,
    RelativesSettings,
    SenseFilter,
)
from lexassist.language.corpus.counts import load_counts
from lexassist.language.corpus.tagged_text import TaggedText
from lexassist.language.parsing.tokens import Candidate, Choice, Gap
from lexassist.language.words.inflection import inflect
from lexassist.language.words.lexicon import Relation
from lexassist.language.words.relatives import relatives_of
from lexassist.training.data.corpus import shared_tagger
from lexassist.training.resources.counts import MINIMUMS, FoldCounts, wildcard_vocabulary

PLAIN = RelativesSettings(
    CandidateSet.HYPE2, SenseFilter.NONE, Length.CANDIDATE_AS_ONE, BackOff.SEMCOR, 0.0, False, False, False
)
CAR = "She parked the car behind the house."


def gap_of(text, word):
    sentence = next(shared_tagger().tag([text]))[0]
    return Gap.of_token(sentence, [token.text for token in sentence.tokens].index(word))


def choice_of(text, word, lemmas):
    gap = gap_of(text, word)
    return Choice(gap, tuple(Candidate(lemma, inflect(lemma, gap.tag)) for lemma in lemmas))


def counts_of(*corpus):
    text = TaggedText.of(sentence for paragraph in shared_tagger().tag(corpus) for sentence in paragraph)
    counts = FoldCounts(text, np.zeros(len(text)), dict.fromkeys(MINIMUMS, 1)).counts([0])
    return replace(counts, vocabulary=wildcard_vocabulary(text))


def ranking(counts, text=CAR, word="car", **changes):
    gap = gap_of(text, word)
    pool = RelativePool(gap, counts)
    return [pool.choice.candidates[row].lemma for row in pool.scores(replace(PLAIN, **changes)).order]


@pytest.mark.parametrize(
    ("lemma", "pos", "relative", "relation", "steps"),
    [
        ("car", "n", "automobile", Relation.SYNONYM, 0),
        ("car", "n", "motor vehicle", Relation.HYPERNYM, 1),
        ("car", "n", "self-propelled vehicle", Relation.HYPERNYM, 2),
        ("wet", "a", "damp", Relation.SIMILAR, 1),
        ("happy", "a", "cheerful", Relation.ALSO_SEE, 1),
        ("snore", "v", "sleep", Relation.ENTAILMENT, 1),
        ("kill", "v", "die", Relation.CAUSE, 1),
        ("nile", "n", "river", Relation.INSTANCE, 1),
    ],
)
def test_each_relation(lemma, pos, relative, relation, steps):
    assert (relative, relation, steps) in [link[:3] for link in relatives_of(lemma, pos)]


def test_the_candidate_sets_nest():
    links = relatives_of("car", "n")
    first, basic, hype, hype2 = ({link.lemma for link in links if kind.holds(link)} for kind in CandidateSet)
    assert "automobile" in first < basic < hype < hype2
    assert "ambulance" not in hype2


def test_the_longest_window_and_its_hits():
    counts = counts_of(
        "He parked the auto behind us.", "I parked the auto behind you.", "The machine hums.", "Vans go."
    )
    found = context_matches(Batch.of(choice_of(CAR, "car", ["auto", "machine", "vans", "wagon"]), counts))
    assert found.length.tolist() == [4, 2, 1, 0]
    assert found.hits.tolist() == [2, 1, 1, 0]
    assert found.phrase(0) == "parked the auto behind"


def test_a_window_stops_at_six_tokens_and_at_the_end_of_a_sentence():
    choice = choice_of(CAR, "car", ["auto"])
    assert context_matches(Batch.of(choice, counts_of(CAR.replace("car", "auto")))).length.tolist() == [6]
    assert context_matches(Batch.of(choice, counts_of("See an auto", "behind the house"))).length.tolist() == [1]


def test_punctuation_counts_or_not():
    choice, counts = choice_of("I sold my car.", "car", ["auto"]), counts_of("Wash my auto.")
    assert [context_matches(Batch.of(choice, counts), punctuation=marks).length[0] for marks in (True, False)] == [3, 2]


def test_length_comes_before_distance_and_distance_before_hits():
    longer = counts_of("We parked the compartment behind it.", "The auto hums.")
    assert ranking(longer)[:2] == ["compartment", "auto"]
    level = counts_of(*["The compartment hums."] * 3, *["The auto hums."] * 2, "The machine hums.")
    assert ranking(level)[:3] == ["auto", "machine", "compartment"]


def test_a_phrase_counts_all_its_tokens_if_asked():
    counts = counts_of("The cable car hums.", *["The auto hums."] * 2)
    assert ranking(counts)[0] == "auto"
    assert ranking(counts, length=Length.ALL_TOKENS)[0] == "cable car"


def test_sense_rank_breaks_ties_in_place_of_hits():
    counts = counts_of(*["The gondola sways."] * 3, "The auto hums.")
    assert ranking(counts)[0] == "gondola"
    assert ranking(counts, sense_weight=TIES_ONLY)[0] == "auto"


def test_the_semcor_filters():
    # SemCor has "car" as a motorcar but never as a gondola, and never has the word "motorcar" in that sense.
    counts = counts_of("I parked the gondola behind the house.", "I parked the railcar behind it.", "The auto hums.")
    assert ranking(counts)[:3] == ["gondola", "railcar", "auto"]
    assert ranking(counts, sense_filter=SenseFilter.TARGET)[:2] == ["railcar", "auto"]
    assert ranking(counts, sense_filter=SenseFilter.CANDIDATE)[0] == "auto"


def test_each_back_off_when_nothing_matches():
    counts = counts_of("One gondola sank.")
    firsts = {kind: ranking(counts, back_off=kind)[0] for kind in BackOff}
    assert firsts == {BackOff.SENSE_ORDER: "auto", BackOff.SEMCOR: "machine", BackOff.CORPUS: "gondola"}


def test_the_syntactic_filter_removes_range_for_order():
    text = "If we order our lives well, we prosper."
    assert "range" in ranking(load_counts(), text, "order")
    filtered = ranking(load_counts(), text, "order", syntactic_filter=True)
    assert "range" not in filtered
    assert {"arrange", "organize"} <= set(filtered)


def test_frames_and_the_corpus_know_what_a_verb_takes():
    choices = [
        choice_of("We reached the town.", "reached", ["reach", "arrive"]),
        choice_of("It depends on you.", "depends", ["rely", "need"]),
    ]
    found = complement_fit(Batch.of(choices, load_counts()))
    assert found.grammatical.tolist() == [True, False, True, False]
    assert found.allowed[:2].tolist() == [True, False]


def test_wildcards_propose_words_from_outside_wordnets_relatives():
    counts = counts_of(*["He left the bicycle behind us.", "The horse ran.", "Put the car behind it."] * 4)
    assert wildcard_candidates(gap_of(CAR, "car"), counts) == ["bicycle"]
    assert ranking(counts, wildcards=True)[-1] == "bicycle"
    assert "bicycle" not in ranking(counts)


@pytest.mark.parametrize(
    ("text", "word"), [(CAR, "car"), ("It was a big mistake.", "big"), ("He ran quickly.", "quickly")]
)
def test_reasons_sum_to_the_score_and_probabilities_fall(text, word):
    ranked = rank_relatives(gap_of(text, word), load_counts())
    assert all(sum(reason.contribution for reason in one.explain(True)) == pytest.approx(one.score) for one in ranked)
    assert (np.diff([one.score for one in ranked]) <= 1e-9).all()
    assert (np.diff([1, *(one.probability for one in ranked), 0]) <= 0).all()
    assert ranked[0].probability > ranked[-1].probability


def test_the_fitted_ranking_weighs_a_match_against_meaning():
    def listed(*corpus):
        return [one.lemma for one in rank_relatives(gap_of(CAR, "car"), counts_of(*corpus), 500)]

    assert listed("Birds sing.")[0] in ("auto", "automobile")
    assert listed("Birds sing.", "The compartment hums.")[0] in ("auto", "automobile")
    matched = listed(*["I parked the machine behind the house.", "He left the bicycle behind us."] * 4)
    assert (matched[0], matched[-1]) == ("machine", "bicycle")


def test_the_fitted_ranking_keeps_the_syntactic_filter():
    ranked = rank_relatives(gap_of("If we order our lives well, we prosper.", "order"), load_counts(), 500)
    assert {"arrange", "range"} & {one.lemma for one in ranked} == {"arrange"}


def test_a_word_with_no_relatives():
    assert rank_relatives(gap_of("Zorbles quux.", "Zorbles"), load_counts()) == []
    assert rank_relatives(gap_of(CAR, "the"), load_counts()) == []
