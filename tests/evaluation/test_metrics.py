"""The metrics, on examples that can be worked by hand."""

import numpy as np
import pytest

from lexassist.evaluation.metrics import semeval_scores, swords_scores
from lexassist.evaluation.table import percent
from lexassist.training.data.choice_tasks import is_correct
from lexassist.training.significance import mcnemar

FILLERS = [f"filler{number}" for number in range(10)]


def test_semeval_credits_each_word_with_its_share_of_the_votes():
    answers = [
        ({"glad": 3, "merry": 2, "cheerful": 1}, ["merry", "sad", "glad"]),  # best 2/6, oot 5/6
        ({"large": 1, "huge": 1}, ["tall", "huge"]),  # best 0, oot 1/2
        ({"swift": 2}, []),  # an unanswered item counts
    ]
    assert semeval_scores(answers) == {"best": 11.11, "P@1": 33.33, "oot": 44.44}


def test_semeval_ignores_case_hyphens_repeats_and_the_eleventh_word():
    votes = {"well-known": 1, "Well known": 1, "famous": 2}
    assert semeval_scores([(votes, ["WELL-KNOWN", "well known"])]) == {"best": 50, "P@1": 100, "oot": 50}
    assert semeval_scores([(votes, [*FILLERS, "famous"])])["oot"] == 0
    assert semeval_scores([(votes, [*FILLERS[:9], FILLERS[0], "famous"])])["oot"] == 50


def test_swords_pools_precision_and_recall_over_the_items():
    answers = [
        ({"sum": 0.9, "amount": 0.5, "whole": 0.1, "all": 0.0}, ["sum", "all", "unjudged", "amount"]),
        ({"calm": 0.6, "quiet": 0.7}, ["quiet"]),
    ]
    assert swords_scores(answers) == {
        "acceptable": 50.0,  # over a half: precision 2/5, recall 2/3
        "conceivable": 60.0,  # a tenth or more: precision 3/5, recall 3/5
        "rejected in 3": 33.33,  # "all", of three judged words
        "judged in 3": 50.0,  # three of six places
    }


def test_swords_asks_for_no_more_than_ten_words_an_item():
    assert swords_scores([(dict.fromkeys([*FILLERS, "more", "still more"], 1.0), FILLERS)])["acceptable"] == 100


def test_accuracy_takes_the_first_of_equal_candidates():
    scores, sizes = np.array([1, 3, 2, 5, 5, 0, 7]), np.array([3, 2, 2])
    right = is_correct(scores, sizes, answers=np.array([1, 1, 1]))
    assert right.tolist() == [True, False, True]
    assert (percent(right), percent([])) == (66.67, None)


def test_mcnemar_counts_only_the_disagreements():
    first, second = np.repeat([[True, True, False], [True, False, True]], [50, 1, 9], axis=1)
    assert mcnemar(first, second) == pytest.approx(2 * 11 / 1024, abs=1e-3)
    assert mcnemar(first, first) == 1
