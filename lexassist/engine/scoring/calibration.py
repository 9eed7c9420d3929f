"""Logistic calibration, from a substitution score to the chance that a reader accepts the word."""

from collections.abc import Sequence

import numpy as np

from lexassist.storage.bundles import Array

_TOP = 10
_SLOPE = 0.6  # log-odds of acceptance for each unit of score, about as fitted


def calibration_inputs(scores: Array) -> Array:
    """A row for each candidate: its score, the log-sum-exp and the mean of the ten best scores, and a bias."""
    best = np.sort(scores)[::-1][:_TOP]
    return np.column_stack(np.broadcast_arrays(scores, np.logaddexp.reduce(best), best.mean(), 1.0))


def acceptance(scores: Array, weights: Sequence[float]) -> Array:
    return sigmoid(calibration_inputs(scores) @ weights)


def acceptance_along(scores: Array, known_scores: Array, known_chances: Array) -> Array:
    """The chances for adjusted scores, read from the curve through a list's own scores and chances."""
    order = np.argsort(known_scores, kind="stable")
    chances = known_chances[order].clip(1e-6, 1 - 1e-6)
    inside = scores.clip(known_scores.min(), known_scores.max())
    logits = np.interp(inside, known_scores[order], np.log(chances / (1 - chances)))
    return sigmoid(logits + _SLOPE * (scores - inside))


def sigmoid(logits: Array) -> Array:
    result: Array = 1 / (1 + np.exp(-logits))
    return result
