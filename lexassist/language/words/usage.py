"""How often each word has each place and construction in the corpus, and the capitals of WordNet's names."""

from collections import Counter
from functools import cache, lru_cache

from lexassist.language.words.dialect import to_us
from lexassist.storage.bundles import Bundle, load_bundle, unpack_words
from lexassist.storage.folders import shipped

USAGE_FILE = "resources/usage.npz"


def usage_key(lemma: str, pos: str) -> str:
    return f"{to_us(lemma)}/{pos}"


def with_preposition(pattern: str, preposition: str) -> str:
    """The label under which a pattern is counted again when this preposition follows."""
    return f"{pattern}+{'on' if preposition == 'upon' else preposition}"


class Usage:
    def __init__(self, bundle: Bundle) -> None:
        self._arrays = bundle.arrays
        self._rows = {key: row for row, key in enumerate(unpack_words(bundle.arrays["keys"]))}
        self._labels = unpack_words(bundle.arrays["labels"])
        self.names = {name.lower(): name for name in unpack_words(bundle.arrays["names"])}
        self.of = lru_cache(20_000)(self._of)

    def _of(self, lemma: str, pos: str) -> Counter[str]:
        """Counts by `Place`, by `Pattern`, by `with_preposition` and, for a noun, by `Number`."""
        row = self._rows.get(usage_key(lemma, pos))
        if row is None:
            return Counter()
        entries = self._arrays["entries"][slice(*self._arrays["starts"][row : row + 2])].tolist()
        return Counter({self._labels[label]: count for label, count in entries})


@cache
def load_usage() -> Usage:
    return Usage(load_bundle(shipped(USAGE_FILE), "usage"))
