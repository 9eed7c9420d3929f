"""A batch of choices as arrays, with a row for each candidate of each gap."""

import math
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from lexassist.engine.scoring.memo import Memoised
from lexassist.language.corpus.counts import Counts
from lexassist.language.corpus.gap_arrays import Gaps
from lexassist.language.corpus.hashing import phrase_key
from lexassist.language.corpus.slots import ANYWHERE, POS_SLOTS
from lexassist.language.corpus.tagged_text import spread
from lexassist.language.parsing.tokens import Candidate, Choice, Gap
from lexassist.language.words.word_counts import UseCounts, words_of
from lexassist.language.words.word_lists import frequency
from lexassist.storage.bundles import Array

_RECORD = np.dtype([("lemma", "<u8"), ("form", "<u8"), ("size", "<i8"), ("lemma_zipf", "<f4"), ("form_zipf", "<f4")])
_UNKNOWN_FREQUENCY = 3e-9


@dataclass(frozen=True)
class Surroundings:
    """The word counts of a gap's document, and the words written in the gap, which features must subtract."""

    words: UseCounts
    written: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Batch(Memoised):
    gaps: Gaps
    sets: Sequence[tuple[Candidate, ...]]
    counts: Counts
    surroundings: Sequence[Surroundings] = ()

    @classmethod
    def of(cls, choices: Choice | Sequence[Choice], counts: Counts, words: UseCounts | None = None) -> Batch:
        choices = [choices] if isinstance(choices, Choice) else choices
        surroundings = [] if words is None else [Surroundings(words, (*words_of(c.gap.word),)) for c in choices]
        gaps = _one_gap(choices[0].gap) if len(choices) == 1 else Gaps.of([c.gap for c in choices])
        return cls(gaps, [c.candidates for c in choices], counts, surroundings)

    def __len__(self) -> int:
        return len(self.gap)

    @cached_property
    def sizes(self) -> Array:
        return np.fromiter(map(len, self.sets), np.intp, len(self.sets))

    @cached_property
    def starts(self) -> Array:
        """Each gap's first row."""
        starts: Array = self.sizes.cumsum() - self.sizes
        return starts

    @cached_property
    def gap(self) -> Array:
        """Each row's gap."""
        return np.arange(len(self.sets)).repeat(self.sizes)

    @cached_property
    def records(self) -> Array:
        """For each row the keys of its `lemma` and `form`, its `size` in tokens, and both their Zipf frequencies."""
        return np.frombuffer(b"".join(map(_record, chain.from_iterable(self.sets))), _RECORD)

    @cached_property
    def lemma(self) -> Array:
        return np.ascontiguousarray(self.records["lemma"])

    @cached_property
    def single(self) -> Array:
        """Whether each row is one token."""
        single: Array = self.records["size"] == 1
        return single

    @cached_property
    def lemma_counts(self) -> tuple[Array, Array]:
        """The corpus count of each row's lemma: in all, and as its gap's part of speech."""
        slots = POS_SLOTS[self.gaps.pos][self.gap]
        anywhere, as_pos = self.counts.of(np.array([self.lemma + ANYWHERE, self.lemma + slots]))
        return anywhere, as_pos

    @cached_property
    def totals(self) -> tuple[float, Array]:
        """The number of words in the corpus, and for each gap the number that have its part of speech."""
        return float(self.counts.totals[-1]), self.counts.totals[self.gaps.pos]

    @cached_property
    def share(self) -> Array:
        """Each row's share of the corpus's words of its part of speech."""
        share: Array = self.lemma_counts[1] / self.totals[1][self.gap]
        return share

    def rows_of(self, gaps: Array) -> tuple[Array, Array]:
        """All the rows of these gaps, as two arrays: the index into `gaps`, and the row."""
        return spread(self.starts[gaps], self.sizes[gaps])

    def total(self, rows: Array, values: Array) -> Array:
        """The sum of `values` for each row of the batch, where `rows` gives the row of each value."""
        return np.bincount(rows, values, len(self)).astype(np.float32)

    def candidate(self, row: int) -> Candidate:
        gap = int(self.gap[row])
        return self.sets[gap][row - int(self.starts[gap])]


@lru_cache(1)
def _one_gap(gap: Gap) -> Gaps:
    return Gaps.of([gap])


@lru_cache(20_000)
def _record(candidate: Candidate) -> bytes:
    form, size = phrase_key(candidate.form)
    return struct.pack("<QQqff", phrase_key(candidate.lemma)[0], form, size, *map(_zipf, candidate))


def _zipf(phrase: str) -> float:
    """The Zipf frequency of a phrase's rarest word. The weights were fitted without `zipf`'s penalty for length."""
    uses = [frequency(word) or _UNKNOWN_FREQUENCY for word in ([phrase] if phrase.isalpha() else words_of(phrase))]
    return math.log10(min(uses, default=_UNKNOWN_FREQUENCY)) + 9
