"""The fitted weights of the lexical-choice model. Each part of speech has its own."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.family import DenseFeature, LexicalFeature
from lexassist.language.corpus.hashing import salt
from lexassist.language.corpus.key_table import KeyTable
from lexassist.language.corpus.slots import POS_SLOTS
from lexassist.language.corpus.tagged_text import NO_POS
from lexassist.storage.bundles import Array

_salt = cache(salt)
_UNFITTED = np.zeros(NO_POS, np.float32)  # a new feature has no effect until the weights are fitted again


def row_pos(batch: Batch) -> Array:
    """Each row's part of speech. A gap that has none is treated as a noun."""
    pos: Array = (batch.gaps.pos % NO_POS)[batch.gap]
    return pos


def lexical_keys(feature: LexicalFeature, pos: Array) -> Array:
    keys: Array = (feature.keys + POS_SLOTS[pos[feature.rows]]) * _salt(feature.name)
    return keys


@dataclass(frozen=True)
class Weights:
    """`shared` has each dense feature's weight for each part of speech. A lexical weight is summed over the tables."""

    shared: Mapping[str, Array]
    lexical: tuple[KeyTable, ...]

    def of(self, feature: DenseFeature | LexicalFeature, pos: Array) -> Array:
        """The weight of each of a feature's values. `pos` is that of each row."""
        if isinstance(feature, DenseFeature):
            return self.shared.get(feature.name, _UNFITTED).take(pos)
        keys = lexical_keys(feature, pos)
        return sum((table.get(keys) for table in self.lexical), np.zeros(len(keys), np.float32))

    def score(self, features: Iterable[DenseFeature | LexicalFeature], pos: Array) -> Array:
        """Each row's sum of values times weights."""
        total, shared = np.zeros(len(pos)), []
        for feature in features:
            if isinstance(feature, DenseFeature):
                shared.append(feature)
            elif len(feature.rows):
                total += np.bincount(feature.rows, feature.values * self.of(feature, pos), len(pos))
        if shared:
            weights = np.array([self.shared.get(feature.name, _UNFITTED) for feature in shared]).take(pos, axis=1)
            total += (np.array([feature.values for feature in shared]) * weights).sum(axis=0, dtype=np.float64)
        return total
