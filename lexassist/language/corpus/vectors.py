"""Word vectors: the paraphrase encoder's embedding of each lemma alone, reduced by PCA and stored as int8."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from lexassist.language.words.inflection import base_form
from lexassist.storage.bundles import Array, Bundle, load_bundle, unpack_words
from lexassist.storage.folders import shipped

VECTORS_FILE = "resources/vectors.npz"


def unit(vectors: Array) -> Array:
    result: Array = vectors / (np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None] + 1e-6)
    return result


class WordVectors:
    def __init__(self, bundle: Bundle) -> None:
        self.words = unpack_words(bundle.arrays["words"])
        self._numbers = {word: number for number, word in enumerate(self.words)}
        self._table = bundle.arrays["vectors"]
        self._neighbours = bundle.arrays["neighbours"]
        self._composed = lru_cache(20_000)(self._compose)

    def __contains__(self, word: str) -> bool:
        return word in self._numbers

    def of(self, words: Sequence[str]) -> Array:
        """A unit row for each word. A phrase that is not in the table sums its words; an unknown word is zero."""
        numbers = [self._numbers.get(word, -1) for word in words]
        rows = self._table.take(numbers, axis=0).astype(np.float32)
        for index in [index for index, number in enumerate(numbers) if number < 0]:
            rows[index] = self._composed(words[index])
        return unit(rows)

    def neighbours(self, word: str) -> list[str]:
        """The nearest common words, nearest first."""
        if word not in self._numbers:
            return []
        return [self.words[number] for number in self._neighbours[self._numbers[word]].tolist()]

    def _compose(self, phrase: str) -> Array:
        parts = [word if word in self._numbers else base_form(word) for word in phrase.replace("-", " ").split()]
        rows = self._table[[self._numbers[part] for part in parts if part in self._numbers]]
        total: Array = unit(rows.astype(np.float32)).sum(axis=0)
        return total


@cache
def load_vectors() -> WordVectors:
    return WordVectors(load_bundle(shipped(VECTORS_FILE), "vectors"))
