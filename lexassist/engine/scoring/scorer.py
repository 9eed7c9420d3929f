"""A log-linear score over named features, in which each feature's share can be read off exactly.

A feature is cut into stretches, each with its own weight, so its effect may bend. It also has a weight under each
named condition of the gap, such as being a verb. Shares are measured from the feature's average in training.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexassist.errors import ModelError
from lexassist.storage.bundles import Array, Bundle

Values = Mapping[str, Array]
_ARRAYS = ("centre", "edges", "slopes", "conditional")


@dataclass(frozen=True, eq=False)
class Scorer:
    """`edges` bound each feature's stretches, `slopes` weigh them, and `conditional` is conditions by features."""

    features: tuple[str, ...]
    conditions: tuple[str, ...]
    centre: Array
    edges: Array
    slopes: Array
    conditional: Array

    def matrix(self, values: Values) -> Array:
        """A row for each candidate and a column for each feature."""
        try:
            return np.array([values[name] for name in self.features], np.float32).T
        except KeyError as error:
            raise ModelError("A model file does not belong to this release. Install LexAssist again.") from error

    def only(self, features: tuple[str, ...]) -> "Scorer":
        """The part of the score that some features make."""
        rows = [row for row, name in enumerate(self.features) if name in features]
        parts = self.centre[rows], self.edges[rows], self.slopes[rows], self.conditional[:, rows]
        return Scorer(tuple(self.features[row] for row in rows), self.conditions, *parts)

    def stretches(self, matrix: Array) -> Array:
        """How far each value lies from the centre within each stretch: rows by features by stretches."""
        result: Array = np.clip(matrix[:, :, None], self.edges[:, :-1], self.edges[:, 1:]) - self._clipped_centre
        return result

    def contributions(self, matrix: Array, conditions: Mapping[str, float] | None = None) -> Array:
        """Each feature's share of each row's score."""
        stretches = self.stretches(matrix)
        shares: Array = np.einsum("rfs,fs->rf", stretches, self.slopes)
        if conditions and self.conditions:
            shares += stretches.sum(axis=2) * (np.array([conditions[c] for c in self.conditions]) @ self.conditional)
        return shares.astype(np.float64)

    def scores(self, values: Values, conditions: Mapping[str, float] | None = None) -> Array:
        result: Array = self.contributions(self.matrix(values), conditions).sum(axis=1)
        return result

    @cached_property
    def _clipped_centre(self) -> Array:
        result: Array = np.clip(self.centre[:, None], self.edges[:, :-1], self.edges[:, 1:])
        return result


def pack_scorers(scorers: Mapping[str, Scorer], settings: Mapping[str, object]) -> Bundle:
    arrays = {f"{name}.{part}": getattr(scorer, part) for name, scorer in scorers.items() for part in _ARRAYS}
    names = {name: [scorer.features, scorer.conditions] for name, scorer in scorers.items()}
    return Bundle(arrays, {"scorers": names, **settings})


def unpack_scorers(bundle: Bundle) -> dict[str, Scorer]:
    return {
        name: Scorer(tuple(features), tuple(conditions), *(bundle.arrays[f"{name}.{part}"] for part in _ARRAYS))
        for name, (features, conditions) in bundle.settings["scorers"].items()
    }
