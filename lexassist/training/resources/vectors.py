"""Building the table of word vectors."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from sklearn.decomposition import PCA
from wordfreq import zipf_frequency

from lexassist.engine.models import encoder_cache
from lexassist.language.corpus.vectors import unit
from lexassist.language.encoder.download import PARAPHRASER, prepare
from lexassist.language.encoder.runner import END, START, Encoder, Packing
from lexassist.language.words.lexicon import load_lexicon
from lexassist.storage.bundles import Array, Bundle, pack_words, save_bundle
from lexassist.text.progress import Progress, silent
from lexassist.training.disk_cache import DiskCache

_DIMENSIONS, _NEIGHBOURS, _BATCH = 320, 30, 32
_RAREST, _RAREST_NEIGHBOUR = 1.8, 2.5  # Zipf frequencies


def build_vectors(path: Path, extra_words: Iterable[str], progress: Progress = silent) -> None:
    """A vector for WordNet's usual words and phrases, and for `extra_words`."""
    words = sorted({*_usual_lemmas(), *extra_words})
    full = unit(_encode_words(words, progress))
    common = np.array([" " not in word and zipf_frequency(word, "en") >= _RAREST_NEIGHBOUR for word in words])
    reduction = PCA(_DIMENSIONS, svd_solver="covariance_eigh").fit(full[common])
    vectors = unit(reduction.transform(full))
    arrays = {
        "words": pack_words(words),
        "vectors": np.rint(vectors * 150).clip(-127, 127).astype(np.int8),
        "neighbours": _nearest(vectors, np.flatnonzero(common)).astype(np.min_scalar_type(len(words))),
    }
    save_bundle(path, "vectors", Bundle(arrays, {"encoders": [PARAPHRASER.identity]}))


def _usual_lemmas() -> list[str]:
    lexicon = load_lexicon()

    def usual(lemma: str) -> bool:
        senses = [sense for pos in "nvar" for sense in lexicon.senses(lemma, pos) if not sense.capitalised]
        if lemma.isalpha():
            return zipf_frequency(lemma, "en") >= (_RAREST if senses else 3.5)
        return lemma[0].isalpha() and any(sense.uses for sense in senses)

    return [lemma for lemma in lexicon.lemmas if usual(lemma)]


def _encode_words(words: list[str], progress: Progress = silent) -> Array:
    cache, encoder = encoder_cache(DiskCache(), PARAPHRASER), Encoder(prepare(PARAPHRASER, progress))
    waiting = [word for word in words if cache.get(("word", word)) is None]
    for first in range(0, len(waiting), _BATCH):
        progress("Encoding words", first, len(waiting))
        packing = Packing()
        rows = {word: packing.add([START, *encoder.pieces(word), END]) for word in waiting[first : first + _BATCH]}
        states = encoder.states(packing)
        for word, own in rows.items():
            cache["word", word] = states[own].mean(axis=0).astype(np.float16)
    return np.array([cache.get(("word", word)) for word in words], np.float32)


def _nearest(vectors: Array, among: Array) -> Array:
    nearest, targets = [], vectors[among].T
    for first in range(0, len(vectors), 1000):
        cosines = vectors[first : first + 1000] @ targets
        cosines[cosines > 0.9999] = -1  # the word itself
        best = np.argpartition(-cosines, _NEIGHBOURS)[:, :_NEIGHBOURS]
        nearest.append(among[np.take_along_axis(best, np.argsort(-np.take_along_axis(cosines, best, 1)), 1)])
    return np.concatenate(nearest)
