"""The conditional maximum-entropy model: a softmax over each group of candidates, of a score linear in features."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from lexassist.storage.bundles import Array


def softmax(scores: Array) -> Array:
    """The probabilities of one group of candidates."""
    result: Array = np.exp(scores - np.logaddexp.reduce(scores))
    return result


def log_softmax(scores: Array, starts: Array) -> Array:
    """Log-probabilities within groups of rows. `starts` has each group's first row, and no group is empty."""
    sizes = np.diff(starts, append=len(scores))
    shifted = scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)
    result: Array = shifted - np.repeat(np.log(np.add.reduceat(np.exp(shifted), starts)), sizes)
    return result


@dataclass
class MaxEnt:
    """`features` is a dense or SciPy sparse matrix with a row for each candidate.

    `penalty` is the precision of a Gaussian prior on the weights, for all columns or for each.
    """

    penalty: float | Array = 1.0
    iterations: int = 200
    weights: Array = field(default_factory=lambda: np.zeros(0))

    def fit(self, features: Any, starts: Array, targets: Array, prior: Array | None = None) -> Self:
        """Maximise the likelihood of `targets`, the probability mass of each row, with weights near `prior`."""
        from scipy.optimize import minimize

        centre = np.zeros(features.shape[1]) if prior is None else prior.astype(np.float64)
        mass = np.repeat(np.add.reduceat(targets, starts), np.diff(starts, append=len(targets)))
        # L-BFGS works on weights scaled by an estimate of their curvature, or rare features would converge last.
        squares = features.multiply(features) if hasattr(features, "multiply") else np.square(features)
        scale = 1 / np.sqrt(squares.T @ targets.astype(features.dtype) / 2 + self.penalty + 1e-6)
        del squares

        def loss(scaled: Array) -> tuple[float, Array]:
            offset = scaled * scale
            log_p = log_softmax((features @ (centre + offset).astype(features.dtype)).astype(np.float64), starts)
            gradient = features.T @ (np.exp(log_p) * mass - targets).astype(features.dtype)
            value = -targets @ log_p + np.sum(self.penalty * offset**2) / 2
            return float(value), (gradient + self.penalty * offset) * scale

        options = {"maxiter": self.iterations, "ftol": 1e-7}
        self.weights = (
            centre + scale * minimize(loss, np.zeros_like(centre), jac=True, method="L-BFGS-B", options=options).x
        )
        return self
