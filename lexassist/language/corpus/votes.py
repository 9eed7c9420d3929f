"""Which substitutes people chose for a word, summed over the sentences in which they were asked."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import numpy as np

from lexassist.storage.bundles import Array, Bundle, load_bundle, pack_words, unpack_words
from lexassist.storage.folders import shipped

VOTES_FILE = "resources/votes.npz"
_COLUMNS = ("lemmas", "parts of speech", "substitutes")


class _Column:
    """A word for each row, stored as a number, and the rows that have each word."""

    def __init__(self, words: Iterable[str]) -> None:
        self.numbers: dict[str, int] = {}
        self._cells = np.array([self.numbers.setdefault(word, len(self.numbers)) for word in words], np.int32)
        self._words = [*self.numbers]
        self._order = self._cells.argsort(kind="stable")
        self._starts = np.append(0, np.bincount(self._cells).cumsum())

    def rows(self, word: str) -> Array:
        number = self.numbers.get(word)
        return self._order[:0] if number is None else self._order[self._starts[number] : self._starts[number + 1]]

    def at(self, rows: Array) -> list[str]:
        return [self._words[number] for number in self._cells[rows].tolist()]


class Votes:
    """Rows of a lemma, its part of speech, a substitute and a vote. A word's rows are summed when it is asked for.

    The votes for one sentence sum to 1, so `asked` is about the number of sentences.
    """

    def __init__(self, words: Sequence[Iterable[str]], votes: Array) -> None:
        self._lemmas, self._classes, self._substitutes = map(_Column, words)
        self._votes = votes
        self._sums = lru_cache(5000)(self._summed)

    @classmethod
    def of(cls, rows: Iterable[tuple[str, str, str, float]]) -> Votes:
        *words, votes = [*zip(*rows, strict=True)] or [()] * 4
        return cls(words, np.array(votes))

    def chosen(self, lemma: str, pos: str) -> dict[str, float]:
        return self._sums(self._lemmas, lemma, pos, self._substitutes)

    def chosen_for(self, substitute: str, pos: str) -> dict[str, float]:
        """The words for which people chose this substitute, with their votes."""
        return self._sums(self._substitutes, substitute, pos, self._lemmas)

    def asked(self, lemma: str, pos: str) -> float:
        return sum(self.chosen(lemma, pos).values())

    def _summed(self, column: _Column, word: str, pos: str, by: _Column) -> dict[str, float]:
        rows = column.rows(word)
        sums: dict[str, float] = {}
        for own, other, vote in zip(self._classes.at(rows), by.at(rows), self._votes[rows].tolist(), strict=True):
            if own == pos:
                sums[other] = sums.get(other, 0) + vote
        return sums

    def to_bundle(self) -> Bundle:
        headwords = ((lemma, pos) for lemma in self._lemmas.numbers for pos in self._classes.numbers)
        rows = sorted((*headword, *chosen) for headword in headwords for chosen in self.chosen(*headword).items())
        arrays = {name: pack_words(row[column] for row in rows) for column, name in enumerate(_COLUMNS)}  # type: ignore[misc]
        return Bundle(arrays | {"votes": np.array([row[3] for row in rows], np.float16)}, {})

    @classmethod
    def from_bundle(cls, bundle: Bundle) -> Votes:
        return cls([unpack_words(bundle.arrays[name]) for name in _COLUMNS], bundle.arrays["votes"])


@cache
def load_votes() -> Votes:
    return Votes.from_bundle(load_bundle(shipped(VOTES_FILE), "votes"))
