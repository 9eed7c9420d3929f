"""Fitting the model that guesses the kind of text, on excerpts from a sentence to several pages long."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from scipy import sparse

from lexassist.engine.document.genre import GenreModel, genre_features
from lexassist.engine.options import Genre
from lexassist.engine.scoring.maxent import MaxEnt
from lexassist.training.data.genres import GenreText, read_genre_texts

_VOCABULARY = 2500
_LENGTHS = (15, 30, 60, 120, 300, 1500)  # of an excerpt, in words
_EXCERPTS = 1500  # the most from one source for one genre
_PER_TEXT = 12  # the most excerpts, on average
_PENALTY = 0.1


def build_genre_model(data: Path, path: Path, seed: int) -> None:
    fit_genre_model([text for text in read_genre_texts(data) if not text.is_held_out], seed).save(path)


def fit_genre_model(texts: Iterable[GenreText], seed: int) -> GenreModel:
    excerpts = _excerpts(texts, random.Random(seed))
    spread = Counter(word for _, forms in excerpts for word in forms)
    vocabulary = [word for word, _ in spread.most_common(_VOCABULARY)]
    features = sparse.vstack([sparse.csr_matrix(genre_features(forms, vocabulary)) for _, forms in excerpts])
    # The genres are the candidates, so each gets its own copy of the features.
    rows = sparse.kron(features, sparse.identity(len(Genre)), format="csr")
    targets = np.array([genre is own for own, _ in excerpts for genre in Genre], float)
    weights = MaxEnt(_PENALTY).fit(rows, np.arange(0, len(targets), len(Genre)), targets).weights
    return GenreModel(vocabulary, weights.reshape(-1, len(Genre)).T)


def _excerpts(texts: Iterable[GenreText], rng: random.Random) -> list[tuple[Genre, Counter[str]]]:
    groups = defaultdict(list)
    for text in texts:
        groups[text.source, text.genre].append(text)
    excerpts = []
    for group in groups.values():
        for text in rng.choices(group, k=min(_EXCERPTS, _PER_TEXT * len(group))):
            length = rng.choice(_LENGTHS)
            start = rng.randint(0, max(len(text.words) - length, 0))
            excerpts.append((text.genre, Counter(text.words[start : start + length])))
    return excerpts
