"""Logistic calibration, from a substitution score to the chance that a reader accepts the word."""

from collections.abc import Sequence

import numpy as np

from lexassist.storage.bundles import Array

_TOP = 10


def calibration_inputs(scores: Array) -> Array:
    """A row for each candidate: its score, the log-sum-exp and the mean of the ten best scores, and a bias."""
    best = np.sort(scores)[::-1][:_TOP]
    return np.column_stack(np.broadcast_arrays(scores, np.logaddexp.reduce(best), best.mean(), 1.0))


def acceptance(scores: Array, weights: Sequence[float]) -> Array:
    return sigmoid(calibration_inputs(scores) @ weights)


def sigmoid(logits: Array) -> Array:
    result: Array = 1 / (1 + np.exp(-logits))
    return result
