"""The syntactic filter: can a candidate take what follows the gap? WordNet's verb frames and the corpus both say."""

from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.family import association
from lexassist.engine.fit.features.grammar import complements, slot_counts
from lexassist.language.corpus.slots import VERB, Complement
from lexassist.language.wording.valency import INTRANSITIVE_FRAMES, TRANSITIVE_FRAMES
from lexassist.language.words.lexicon import load_lexicon
from lexassist.storage.bundles import Array

# WordNet's frames, by number, that allow each complement. An object may have been moved or left unsaid.
_FRAMES = {
    Complement.PASSIVE: TRANSITIVE_FRAMES,
    Complement.TWO_OBJECTS: (14, 15),
    Complement.OBJECT: (6, *TRANSITIVE_FRAMES),
    Complement.CLAUSE: (5, 24, 25, 26, 29, 34),
    Complement.INFINITIVE: (24, 25, 28, 29, 32, 35),
    Complement.GERUND: (30, 33),
    Complement.ADJECTIVE: (5, 6, 7),
    Complement.PARTICLE: range(1, 40),
    Complement.PREPOSITION: (*INTRANSITIVE_FRAMES, *range(36, 40)),
    Complement.NONE: range(1, 40),
}
_MASKS = np.array([sum(1 << frame for frame in _FRAMES[kind]) for kind in Complement])
_ANY_FRAME = -1
# The corpus vetoes a complement that it has this much less often than chance, and overrules WordNet at chance.
_TOO_UNUSUAL = np.log(1 / 5)


class ComplementFit(NamedTuple):
    """For each candidate, whether a frame `allowed` the gap's complement, and how `usual` that is for it.

    `usual` is the log of how much more often than chance the corpus has the two together, and near 0 for a rare word.
    """

    allowed: Array
    usual: Array

    @property
    def grammatical(self) -> Array:
        passes: Array = np.where(self.allowed, self.usual > _TOO_UNUSUAL, self.usual > 0)
        return passes


def complement_fit(batch: Batch) -> ComplementFit:
    """Only verbs have frames; any other word is allowed."""
    following = batch.shared(complements)
    frames = [
        _frames(candidate.lemma) if pos == VERB else _ANY_FRAME
        for candidates, pos in zip(batch.sets, batch.gaps.pos.tolist(), strict=True)
        for candidate in candidates
    ]
    allowed = np.array(frames, np.int64) & _MASKS[following.kind][batch.gap] != 0
    return ComplementFit(allowed, association(*slot_counts(batch, following.slot)))


@lru_cache(50_000)
def _frames(lemma: str) -> int:
    return reduce(or_, (sense.frames for sense in load_lexicon().senses(lemma, "v")), 0) or _ANY_FRAME
