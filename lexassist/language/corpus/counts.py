"""How often the reference corpus has each phrase, pair of words, and word in a grammatical slot."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from lexassist.language.corpus.hashing import ANY, phrase_key, salt
from lexassist.language.corpus.key_table import KeyTable
from lexassist.language.corpus.slots import ANYWHERE, POS_SLOTS
from lexassist.storage.bundles import Array, Bundle, load_bundle, save_bundle
from lexassist.storage.folders import shipped

COUNTS_FILE = "resources/counts.npz"
LONGEST_NGRAM = 6
# Two words co-occur if a window of five tokens holds both.
WINDOW_REACH = 4
# A count takes one byte: exact below EXACT_BELOW, and within 4% up to thirty million.
EXACT_BELOW = 64
LEVELS = np.concatenate([np.arange(EXACT_BELOW), np.geomspace(EXACT_BELOW, 3e7, 256 - EXACT_BELOW).round()], dtype="f4")
_WINDOW = salt("window")


def window_keys(first: Array, second: Array) -> Array:
    """The key of two lemmas near each other, in either order."""
    keys: Array = (first + second) * _WINDOW
    return keys


def nearest_levels(counts: Array) -> Array:
    levels: Array = ((LEVELS[1:] + LEVELS[:-1]) / 2).searchsorted(counts.astype(np.float32))
    return levels.astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Counts:
    """`own` has the counts from a writer's own documents, which are added to those of `corpus`.

    `vocabulary` has, for each tag, the packed lemmas to try in a wildcard query, because hashed keys cannot be listed.
    """

    corpus: KeyTable
    own: KeyTable | None = None
    vocabulary: Mapping[str, Array] = field(default_factory=dict)

    def of(self, keys: Array) -> Array:
        counts: Array = LEVELS.take(self.corpus.get(keys))
        return counts if self.own is None else counts + self.in_own_writing(keys)

    @cached_property
    def totals(self) -> Array:
        """The number of corpus words with each part of speech in POS_SLOTS, followed by the number of all words."""
        totals: Array = np.maximum(self.of(np.append(POS_SLOTS, ANYWHERE) + ANY), 1)
        return totals

    def in_own_writing(self, keys: Array) -> Array:
        return np.zeros(keys.shape, np.float32) if self.own is None else LEVELS.take(self.own.get(keys))

    def phrase(self, phrase: str) -> int:
        """The count of a lower-case word or phrase as written, with spaces between its tokens."""
        return int(self.of(_key(phrase))[0])

    def phrases(self, phrases: Iterable[str]) -> Array:
        """`phrase` for each, in one look-up."""
        return self.of(np.array([phrase_key(phrase)[0] for phrase in phrases], np.uint64)).astype(np.int64)

    def lemma(self, lemma: str) -> int:
        return int(self.of(_key(lemma) + ANYWHERE)[0])

    def own_lemma(self, lemma: str) -> int:
        """How often the writer's own documents use a lemma. One that they use only once is not recorded."""
        return int(self.in_own_writing(_key(lemma) + ANYWHERE)[0])

    def save(self, path: Path) -> None:
        vocabulary = {f"words_{tag}": words for tag, words in self.vocabulary.items()}
        save_bundle(path, "counts", Bundle(self.corpus.to_arrays("counts") | vocabulary, {"tags": [*self.vocabulary]}))


def _key(phrase: str) -> Array:
    return np.array([phrase_key(phrase)[0]], np.uint64)


def read_counts(path: Path) -> Counts:
    bundle = load_bundle(path, "counts")
    vocabulary = {tag: bundle.arrays[f"words_{tag}"] for tag in bundle.settings["tags"]}
    return Counts(KeyTable.from_arrays(bundle.arrays, "counts"), None, vocabulary)


@cache
def load_counts() -> Counts:
    return read_counts(shipped(COUNTS_FILE))
