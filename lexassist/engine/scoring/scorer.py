"""An additive score over named features, so that each feature's contribution is exact.

A feature's effect is piecewise linear: its range is cut into segments, each with its own slope. It has an extra weight
for each named condition of the gap, such as being a verb. A contribution is 0 at the feature's mean in training.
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
    """For each feature, `centre` is its mean, `edges` bound its segments and `slopes` are their weights.

    `conditional` has the extra weights, with a row for each condition and a column for each feature.
    """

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

    def only(self, features: tuple[str, ...]) -> Scorer:
        """A scorer for the contributions of these features alone."""
        rows = [row for row, name in enumerate(self.features) if name in features]
        parts = self.centre[rows], self.edges[rows], self.slopes[rows], self.conditional[:, rows]
        return Scorer(tuple(self.features[row] for row in rows), self.conditions, *parts)

    def segments(self, matrix: Array) -> Array:
        """Each value's distance from the centre within each segment, with the shape (rows, features, segments)."""
        result: Array = np.clip(matrix[:, :, None], self.edges[:, :-1], self.edges[:, 1:]) - self._clipped_centre
        return result

    def contributions(self, matrix: Array, conditions: Mapping[str, float] | None = None) -> Array:
        """Each feature's contribution to each row's score."""
        segments = self.segments(matrix)
        amounts: Array = np.einsum("rfs,fs->rf", segments, self.slopes)
        if conditions and self.conditions:
            amounts += segments.sum(axis=2) * (np.array([conditions[c] for c in self.conditions]) @ self.conditional)
        return amounts.astype(np.float64)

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
    return Bundle(arrays, {**settings, "scorers": names})


def unpack_scorers(bundle: Bundle) -> dict[str, Scorer]:
    return {
        name: Scorer(tuple(features), tuple(conditions), *(bundle.arrays[f"{name}.{part}"] for part in _ARRAYS))
        for name, (features, conditions) in bundle.settings["scorers"].items()
    }
