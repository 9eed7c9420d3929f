"""Guessing the kind of text from its word counts, with a linear model that needs no tagging."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from lexassist.engine.options import Genre
from lexassist.engine.scoring.maxent import softmax
from lexassist.storage.bundles import Array, Bundle, load_bundle, pack_words, save_bundle, unpack_words
from lexassist.storage.folders import shipped

GENRE_FILE = "models/genre.npz"
_LEAST_PROBABILITY = 0.5  # a text that is less clearly academic or fiction is general


def genre_features(forms: Mapping[str, int], vocabulary: Sequence[str]) -> Array:
    """The square root of each word's share of the text, and last a constant for the bias."""
    counts = np.array([forms.get(word, 0) for word in vocabulary], np.float32)
    return np.append(np.sqrt(counts / max(float(counts.sum()), 1)), np.float32(1))


@dataclass(frozen=True, eq=False)
class GenreModel:
    """`weights` has a row for each genre, and a column for each of `genre_features`."""

    vocabulary: list[str]
    weights: Array

    def guess(self, forms: Mapping[str, int]) -> Genre:
        features = genre_features(forms, self.vocabulary)
        probabilities = softmax(self.weights @ features)
        is_clear = features[:-1].any() and probabilities.max() >= _LEAST_PROBABILITY
        return [*Genre][probabilities.argmax()] if is_clear else Genre.GENERAL

    def save(self, path: Path) -> None:
        arrays = {"vocabulary": pack_words(self.vocabulary), "weights": self.weights.astype(np.float32)}
        save_bundle(path, "genre", Bundle(arrays, {}))


@cache
def load_genre_model() -> GenreModel:
    arrays = load_bundle(shipped(GENRE_FILE), "genre").arrays
    return GenreModel(unpack_words(arrays["vocabulary"]), arrays["weights"])
