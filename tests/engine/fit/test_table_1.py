"""Each feature of the paper's Table 1, worked out by hand on a corpus of four sentences."""

import math

import numpy as np
import pytest

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.family import DenseFeature
from lexassist.engine.fit.features import FAMILIES
from lexassist.language.corpus.tagged_text import TaggedText
from lexassist.language.parsing.tokens import Candidate, Choice, Gap
from lexassist.language.words.word_counts import WordCounts
from lexassist.training.data.corpus import shared_tagger
from lexassist.training.resources.counts import MINIMUMS, FoldCounts

# 20 words: "job" 3 times, "task" once, "hard" twice and both times beside "job", "a" 4 times.
CORPUS = ["She found a hard job.", "He wanted a hard job.", "They offered a new job.", "We finished a simple task."]
SENTENCE = "It was a hard task."
NOUNS = [("job", "job"), ("task", "task"), ("duty", "duty")]


def parse(text):
    return next(shared_tagger().tag([text]))[0]


def features(sentence=SENTENCE, word="task", candidates=NOUNS, rest=""):
    """For each candidate, its features that are not 0."""
    corpus = TaggedText.of(map(parse, CORPUS))
    counts = FoldCounts(corpus, np.zeros(len(corpus)), dict.fromkeys(MINIMUMS, 1)).counts([0])
    parsed = parse(sentence)
    gap = Gap.of_token(parsed, [token.text for token in parsed.tokens].index(word))
    choice = Choice(gap, tuple(Candidate(*pair) for pair in candidates))
    batch = Batch.of(choice, counts, WordCounts.of(f"{sentence} {rest}"))
    found = [{} for _ in candidates]
    for feature in (feature for family in FAMILIES for feature in family.table_1(batch)):
        for entry in np.flatnonzero(feature.values):
            if isinstance(feature, DenseFeature):
                found[entry][feature.name] = feature.values[entry]
            else:
                found[feature.rows[entry]][f"{feature.name}[{feature.subscript(entry)}]"] = feature.values[entry]
    return found


def named(found, template):
    return [{name: value for name, value in one.items() if name.split("[")[0] == template} for one in found]


def sigmoid_pmi(together, first, second):
    """A word has eight places within a five-word window."""
    return 1 / (1 + math.exp(-math.log(together * 20 / (8 * first * second))))


def test_frequency_is_the_log_of_smoothed_uses_in_a_million_words():
    expected = [math.log((uses + 0.3) / 20 * 1e6) for uses in (3, 1, 0)]
    assert [one["frequency"] for one in features()] == pytest.approx(expected)


def test_unigram_names_the_candidate():
    assert named(features(), "unigram") == [{"unigram[job]": 1}, {"unigram[task]": 1}, {"unigram[duty]": 1}]


def test_pmi_has_a_feature_for_each_context_word():
    job, task, duty = named(features(), "pmi")
    assert job == pytest.approx({"pmi[a]": sigmoid_pmi(3, 4, 3), "pmi[hard]": sigmoid_pmi(2, 2, 3)})
    assert task == pytest.approx({"pmi[a]": sigmoid_pmi(1, 4, 1)})
    assert duty == {}


def test_the_window_has_three_words_before_and_two_after():
    def sees_hard(sentence):
        return "pmi[hard]" in features(sentence)[0]

    assert sees_hard("A hard old dull task came.")
    assert not sees_hard("A hard old dull grey task came.")
    assert sees_hard("The task is hard.")
    assert not sees_hard("The task is very hard.")


def test_pmiavg_is_the_mean_over_the_window():
    expected = [(sigmoid_pmi(3, 4, 3) + sigmoid_pmi(2, 2, 3)) / 5, sigmoid_pmi(1, 4, 1) / 5, 0]
    assert [one.get("pmiavg", 0) for one in features()] == pytest.approx(expected)


def test_cache_needs_the_same_form_somewhere_else():
    assert named(features(rest="One job, two duties."), "cache") == [{"cache": 1, "cache[job]": 1}, {}, {}]
    assert named(features(rest="Another task."), "cache") == [{}, {"cache": 1, "cache[task]": 1}, {}]


def test_cache_l_needs_only_the_lemma():
    assert named(features(rest="Two duties."), "cache_l") == [{}, {}, {"cache_l": 1, "cache_l[duty]": 1}]


def test_cache_o_holds_when_another_candidate_is_used():
    job, task, duty = named(features(rest="Two duties."), "cache_o")
    assert (job, task, duty) == ({"cache_o": 1, "cache_o[job]": 1}, {"cache_o": 1, "cache_o[task]": 1}, {})


def test_the_gap_itself_is_in_no_cache():
    assert not [name for one in features() for name in one if name.startswith("cache")]


@pytest.mark.parametrize(
    ("sentence", "word", "tags"),
    [
        ("She joined the large growing firm in May.", "growing", "DT/JJ/*VBG/NN"),
        ("She joined the large growing firm in May.", "firm", "DT/JJ/VBG/*NN"),
        ("She gave him a book.", "gave", "*VBD/PRP/NN"),
    ],
)
def test_subtree_is_the_sequence_of_sibling_tags(sentence, word, tags):
    assert named(features(sentence, word, [("x", "x")]), "subtree") == [{f"subtree[x, {tags}]": 1}]


def test_unigram_pos_pairs_the_surface_form_with_the_tag():
    found = features("The tasks were hard.", "tasks", [("duty", "duties")])
    assert named(found, "unigram+pos") == [{"unigram+pos[duties, NNS]": 1}]
