"""From a substitution score to the chance that a reader accepts the word."""

from collections.abc import Sequence

import numpy as np

from lexassist.storage.bundles import Array

_LEADERS = 10


def calibration_inputs(scores: Array) -> Array:
    """For each candidate its score and, the same for all, how strong the list is and how soon it falls away."""
    leaders = np.sort(scores)[::-1][:_LEADERS]
    return np.column_stack(np.broadcast_arrays(scores, np.logaddexp.reduce(leaders), leaders.mean(), 1.0))


def acceptance(scores: Array, weights: Sequence[float]) -> Array:
    result: Array = 1 / (1 + np.exp(-calibration_inputs(scores) @ weights))
    return result
