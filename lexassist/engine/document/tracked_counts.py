"""A document's word counts with a record of which were read, so that cached findings can be invalidated."""

from functools import cached_property
from typing import NamedTuple

from lexassist.language.words.word_counts import WordCounts, uncommon_share


def coarsened(count: int) -> int:
    """A count rounded down to four significant bits, so that one more use of a common word seldom changes it."""
    dropped = max(0, count.bit_length() - 4)
    return count >> dropped << dropped


class DocumentProfile(NamedTuple):
    """A document's length in words and its share of uncommon words, both rounded so that they seldom change."""

    length: int
    uncommon_share: float

    @classmethod
    def of(cls, counts: WordCounts) -> DocumentProfile:
        return cls(coarsened(counts.length), round(50 * uncommon_share(counts.uncommon, counts.length)) / 50)


class TrackedCounts:
    """What is computed from these counts stays valid until the profile, or the count of a word in `read`, changes."""

    def __init__(self, counts: WordCounts, *, coarse: bool = False) -> None:
        self.read: set[str] = set()
        self.length, self.uncommon_share = DocumentProfile.of(counts)
        self._counts, self._rounded = counts, coarsened if coarse else int

    @cached_property
    def coarse(self) -> TrackedCounts:
        """The `coarsened` counts, with a record of their own. Use them unless a count is quoted to the writer."""
        return TrackedCounts(self._counts, coarse=True)

    def form_uses(self, form: str) -> int:
        self.read.add(form)
        return self._rounded(self._counts.form_uses(form))

    def lemma_uses(self, lemma: str) -> int:
        self.read.add(lemma)
        return self._rounded(self._counts.lemma_uses(lemma))
