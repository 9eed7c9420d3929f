"""Fitting a `Scorer` with the max-ent model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from lexassist.engine.scoring.maxent import MaxEnt
from lexassist.engine.scoring.scorer import Scorer, Values
from lexassist.storage.bundles import Array

_CONDITIONAL_PENALTY = 30  # times the penalty on a feature's own weights


@dataclass(frozen=True)
class Example:
    """The features of competing candidates, and each one's target probability, scaled by the example's weight."""

    values: Values
    targets: Array
    conditions: Mapping[str, float] = field(default_factory=dict)


def fit_scorer(
    examples: Sequence[Example], stretches: int = 4, penalty: float = 5.0, features: Sequence[str] | None = None
) -> Scorer:
    examples = [example for example in examples if example.targets.any()]
    names, conditions = tuple(features or examples[0].values), tuple(examples[0].conditions)
    sizes = [len(example.targets) for example in examples]
    starts = np.cumsum([0, *sizes[:-1]])
    matrix = np.array([np.concatenate([e.values[name] for e in examples]) for name in names], np.float32).T
    targets = np.concatenate([example.targets for example in examples]).astype(np.float64)
    edges = np.array([_edges(column, targets, stretches) for column in matrix.T], np.float32)
    blank = Scorer(names, conditions, matrix.mean(axis=0), edges, np.zeros(0), np.zeros(0))

    own = blank.segments(matrix)
    whole = own.sum(axis=2)
    spread = whole.std(axis=0) + 1e-6
    used = (np.diff(edges) > 0).ravel()
    flags = np.array([[e.conditions[name] for name in conditions] for e in examples], np.float32).repeat(sizes, axis=0)
    design = np.hstack(
        [own.reshape(len(own), -1)[:, used], *(whole * flag[:, None] for flag in flags.T)], dtype=np.float32
    )
    del own
    # The softmax ignores each example's mean, and L-BFGS converges sooner once it is subtracted.
    design -= (np.add.reduceat(design, starts) / np.array(sizes, np.float32)[:, None]).repeat(sizes, axis=0)
    penalties = np.concatenate(
        [spread.repeat(stretches)[used] ** 2, *[_CONDITIONAL_PENALTY * spread**2] * len(conditions)]
    )
    weights = MaxEnt(penalty * penalties + 1e-6, iterations=150).fit(design, starts, targets).weights.astype(np.float32)

    slopes = np.zeros(len(used), np.float32)
    slopes[used] = weights[: used.sum()]
    conditional = weights[used.sum() :].reshape(len(conditions), len(names))
    return replace(blank, slopes=slopes.reshape(len(names), stretches), conditional=conditional)


def _edges(column: Array, targets: Array, stretches: int) -> Array:
    """The range seen in training, cut at quantiles of the values that lie strictly inside it."""
    low, high = column.min(), column.max()
    inside = (column > low) & (column < high) & (column != 0)
    if inside.sum() < 50:
        return np.array([low] + [high] * stretches)
    # The right answers are few, but their range matters most, so they make up half of the sample.
    weights = (1 / len(column) + targets / targets.sum())[inside]
    cuts = np.quantile(column[inside], np.arange(1, stretches) / stretches, weights=weights, method="inverted_cdf")
    return np.array([low, *cuts, high])
