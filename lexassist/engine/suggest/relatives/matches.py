"""The longest n-gram of the corpus that each candidate makes in its gap. It replaces the paper's web queries."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.ngrams import WINDOWS, window_counts, window_lengths, window_phrase
from lexassist.language.corpus.counts import Counts
from lexassist.language.parsing.tokens import Candidate, Choice, Gap
from lexassist.language.words.inflection import inflect
from lexassist.language.words.lexicon import load_lexicon
from lexassist.storage.bundles import Array, unpack_words

_ALL = np.ones(len(WINDOWS), bool)
_ENCLOSING = np.array([before > 0 and after > 0 for before, after in WINDOWS])
_MORE_THAN_ANY_HITS = 1e9


@dataclass(frozen=True)
class Matches:
    """For each candidate, the `length` in tokens of its longest phrase in the corpus, and that phrase's `hits`.

    The candidate counts as one token. `length` is 1 if it never occurs beside these words, and 0 if it never occurs.
    """

    length: Array
    hits: Array
    window: Array
    batch: Batch

    def phrase(self, row: int) -> str:
        return window_phrase(self.batch, row, self.window[row])


def context_matches(batch: Batch, *, punctuation: bool = True, windows: Array = _ALL) -> Matches:
    """The matches of every candidate in some of WINDOWS. With `punctuation`, it counts towards the length."""
    hits = batch.shared(window_counts) * windows[:, None]
    lengths = (1 + window_lengths(batch, punctuation=punctuation)[:, batch.gap]) * (hits > 0)
    best, rows = (lengths * _MORE_THAN_ANY_HITS + hits).argmax(axis=0), np.arange(len(batch))
    return Matches(lengths[best, rows], hits[best, rows], best, batch)


def wildcard_candidates(gap: Gap, counts: Counts, limit: int = 10) -> list[str]:
    """The lemmas that the corpus has between the same words as the gap, the longest matches first.

    They need not be related to the written word.
    """
    if gap.tag not in counts.vocabulary:
        return []
    fillers = _fillers(counts.vocabulary[gap.tag].tobytes(), gap.tag)
    found = context_matches(Batch.of(Choice(gap, fillers), counts), punctuation=False, windows=_ENCLOSING)
    rows = np.flatnonzero(found.length >= 3)
    rows = rows[np.lexsort([-found.hits[rows], -found.length[rows]])]
    unwanted = {gap.lemma, *load_lexicon().antonyms(gap.lemma)}
    return [fillers[row].lemma for row in rows[: limit + len(unwanted)] if fillers[row].lemma not in unwanted][:limit]


@lru_cache(32)
def _fillers(packed: bytes, tag: str) -> tuple[Candidate, ...]:
    return tuple(Candidate(lemma, inflect(lemma, tag)) for lemma in unpack_words(np.frombuffer(packed, np.uint8)))
