"""Fit, for any model: the light model's families and, in `full`, the encoder's blind guess, weighed together."""

from collections.abc import Mapping, Sequence

import numpy as np

from lexassist.engine.models import Models
from lexassist.engine.scoring.scorer import Values
from lexassist.language.corpus.vectors import WordVectors
from lexassist.language.encoder.predictor import Guess
from lexassist.language.parsing.tokens import Choice
from lexassist.language.words.inflection import base_form
from lexassist.language.words.word_counts import WordCounts
from lexassist.language.words.word_lists import frequency
from lexassist.storage.bundles import Array

ENCODER = "encoder"
_SHARPNESS = 8
_FLOOR = -20.0


def sentence_values(models: Models, choices: Sequence[Choice], guesses: Sequence[Guess] | None) -> dict[str, Array]:
    """What depends on the sentence alone, for each candidate of each choice."""
    values = dict(zip(models.fit.sentence_families, models.fit.sentence_scores(choices).T, strict=True))
    if guesses:
        each = [_encoder_values(models, choice, guess) for choice, guess in zip(choices, guesses, strict=True)]
        values |= {name: np.concatenate([own[name] for own in each]) for name in each[0]}
    return values


def document_values(models: Models, choices: Sequence[Choice], words: WordCounts) -> dict[str, Array]:
    return dict(zip(models.fit.document_families, models.fit.document_scores(choices, words).T, strict=True))


def fit_weights(models: Models, values: Values) -> Mapping[str, float]:
    """In `light` the families stand as they were fitted."""
    weights = models.settings.get("fit", {})
    return {name: weights.get(name, 1.0) for name in values}


def fit_scores(models: Models, values: Values) -> Array:
    total: Array = np.sum([values[name] * weight for name, weight in fit_weights(models, values).items()], axis=0)
    return total


def _encoder_values(models: Models, choice: Choice, guess: Guess) -> dict[str, Array]:
    lemmas, forms = zip(*choice.candidates, strict=True)
    log_p, pieces = guess.score(forms)
    log_p, split = np.maximum(log_p, _FLOOR), pieces > 1
    likeness = likeness_to_guess(models.vectors.of(lemmas), guess, models.vectors)
    is_phrase = np.array([not form.isalpha() for form in forms])
    values = {
        "log-probability": log_p,
        "words like it": likeness,
        # The encoder gives only the first piece of a rarer word, so frequency and likeness stand in for the rest.
        "in pieces": split,
        "in pieces, first piece": split * log_p,
        "in pieces, words like it": split * likeness,
        "in pieces, frequency": split * np.log([frequency(form) + 1e-8 for form in forms]),
        "a phrase": is_phrase,
    }
    return {f"{ENCODER}: {name}": column for name, column in values.items()}


def likeness_to_guess(rows: Array, guess: Guess, vectors: WordVectors, without: str = "") -> Array:
    """How much of the guess, less any forms of the lemma `without`, lies on words near each vector."""
    likely = [(lemma, log_p) for word, log_p in guess.likeliest.items() if (lemma := base_form(word)) != without]
    weights = np.exp(np.array([log_p for _, log_p in likely], np.float32) / 2)
    nearness = np.exp(_SHARPNESS * (rows @ vectors.of([lemma for lemma, _ in likely]).T).clip(max=0.8))
    result: Array = np.log((nearness @ weights + 1e-6) / (weights.sum() + 1e-6))
    return result
