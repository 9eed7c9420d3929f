import numpy as np
import pytest

from lexassist.engine.scoring.maxent import MaxEnt, log_softmax
from lexassist.training.models.scorers import Example, fit_scorer


def test_maxent_recovers_the_weights_that_made_the_data():
    features, starts = np.random.default_rng(0).normal(size=(4000, 3)), np.arange(0, 4000, 4)
    targets = np.exp(log_softmax(features @ [2.0, -1.0, 0.0], starts))
    assert MaxEnt(penalty=1e-3).fit(features, starts, targets).weights == pytest.approx([2, -1, 0], abs=0.01)


def test_a_scorer_learns_a_bend_and_a_condition():
    generator, examples = np.random.default_rng(0), []
    for number in range(600):
        size, tone, is_verb = generator.uniform(-2, 2, 5), generator.normal(size=5), number % 2
        odds = np.exp(-2 * abs(size) + 2 * is_verb * tone)
        examples.append(Example({"size": size, "tone": tone}, odds / odds.sum(), {"verb": is_verb}))
    scorer = fit_scorer(examples, penalty=0.01)
    small, middling, large = scorer.scores({"size": np.array([-2, 0, 2]), "tone": np.zeros(3)})
    assert middling > max(small, large) + 3
    tones = {"size": np.zeros(2), "tone": np.array([0, 1])}
    assert [np.diff(scorer.scores(tones, {"verb": flag}))[0] for flag in (0, 1)] == pytest.approx([0, 2], abs=0.2)
