"""The features that the encoder adds to the lexical-choice model in `full`, from a masked pass over the gap."""

import numpy as np

from lexassist.language.corpus.vectors import WordVectors
from lexassist.language.encoder.predictor import Prediction
from lexassist.language.parsing.tokens import Choice
from lexassist.language.words.inflection import base_form
from lexassist.language.words.word_lists import frequency
from lexassist.storage.bundles import Array

ENCODER = "encoder"
_SHARPNESS = 8
_LEAST_LOG_P = -20.0


def encoder_values(choice: Choice, prediction: Prediction, vectors: WordVectors) -> dict[str, Array]:
    lemmas, forms = zip(*choice.candidates, strict=True)
    log_p, pieces = prediction.score(forms)
    log_p, split = np.maximum(log_p, _LEAST_LOG_P), pieces > 1
    similarity = similarity_to_prediction(vectors.of(lemmas), prediction, vectors)
    values = {
        "log-probability": log_p,
        "words like it": similarity,
        # Only the first piece of a split word is predicted, so its frequency and similarity stand in for the rest.
        "in pieces": split,
        "in pieces, first piece": split * log_p,
        "in pieces, words like it": split * similarity,
        "in pieces, frequency": split * np.log([frequency(form) + 1e-8 for form in forms]),
        "a phrase": np.array([not form.isalpha() for form in forms]),
    }
    return {f"{ENCODER}: {name}": column for name, column in values.items()}


def similarity_to_prediction(rows: Array, prediction: Prediction, vectors: WordVectors, without: str = "") -> Array:
    """For each vector, the log of its weighted similarity to the predicted words, other than forms of `without`."""
    likely = [(lemma, log_p) for word, log_p in prediction.likeliest.items() if (lemma := base_form(word)) != without]
    weights = np.exp(np.array([log_p for _, log_p in likely], np.float32) / 2)
    nearness = np.exp(_SHARPNESS * (rows @ vectors.of([lemma for lemma, _ in likely]).T).clip(max=0.8))
    result: Array = np.log((nearness @ weights + 1e-6) / (weights.sum() + 1e-6))
    return result
