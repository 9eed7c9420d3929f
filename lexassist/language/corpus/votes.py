"""Which substitutes people chose for a word, summed over the sentences in which they were asked."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

import numpy as np

from lexassist.language.words.thesaurus import Headword
from lexassist.storage.bundles import Bundle, load_bundle, pack_words, unpack_words
from lexassist.storage.folders import shipped

VOTES_FILE = "resources/votes.npz"


class Votes:
    """The votes for one sentence sum to 1, so `asked` is about the number of sentences."""

    def __init__(self, votes: Iterable[tuple[str, str, str, float]]) -> None:
        self._chosen: dict[Headword, dict[str, float]] = defaultdict(dict)
        self._chosen_for: dict[Headword, dict[str, float]] = defaultdict(dict)
        self._asked: Counter[Headword] = Counter()
        for lemma, pos, substitute, vote in votes:
            chosen = self._chosen[lemma, pos]
            chosen[substitute] = self._chosen_for[substitute, pos][lemma] = chosen.get(substitute, 0) + vote
            self._asked[lemma, pos] += vote  # type: ignore[assignment]

    def chosen(self, lemma: str, pos: str) -> dict[str, float]:
        return self._chosen.get((lemma, pos), {})

    def chosen_for(self, substitute: str, pos: str) -> dict[str, float]:
        """The words for which people chose this substitute, with their votes."""
        return self._chosen_for.get((substitute, pos), {})

    def asked(self, lemma: str, pos: str) -> float:
        return self._asked[lemma, pos]

    def substitutes(self) -> set[str]:
        return {substitute for substitute, _ in self._chosen_for}

    def to_bundle(self) -> Bundle:
        rows = sorted((*entry, *chosen) for entry, all_chosen in self._chosen.items() for chosen in all_chosen.items())
        arrays = {name: pack_words(row[column] for row in rows) for column, name in enumerate(_COLUMNS)}  # type: ignore[misc]
        return Bundle(arrays | {"votes": np.array([row[3] for row in rows], np.float16)}, {})

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> Votes:
        lemmas, classes, substitutes = (unpack_words(bundle.arrays[name]) for name in _COLUMNS)
        return cls(zip(lemmas, classes, substitutes, bundle.arrays["votes"].tolist(), strict=True))


_COLUMNS = ("lemmas", "parts of speech", "substitutes")


@cache
def load_votes() -> Votes:
    return Votes.from_bundle(load_bundle(shipped(VOTES_FILE), "votes"))
