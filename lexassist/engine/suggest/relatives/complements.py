"""The syntactic filter: can a candidate take the gap's complement, by WordNet's verb frames and by the corpus?"""

from typing import NamedTuple

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.family import association
from lexassist.engine.fit.features.grammar import complements, slot_counts
from lexassist.language.corpus.gap_arrays import Gaps
from lexassist.language.corpus.slots import VERB, complements_of
from lexassist.language.parsing.constructions import Complement, Pattern
from lexassist.language.parsing.tokens import Gap
from lexassist.language.wording.valency import frame_mask, verb_frames
from lexassist.storage.bundles import Array

# The verb patterns that each complement may stand for. With any other complement, every verb is allowed.
_PATTERNS = {
    Complement.PASSIVE: [Pattern.PASSIVE],
    Complement.TWO_OBJECTS: [Pattern.TWO_OBJECTS],
    Complement.OBJECT: [Pattern.OBJECT, Pattern.PREDICATE],
    Complement.CLAUSE: [Pattern.CLAUSE, Pattern.OBJECT_INFINITIVE, Pattern.OBJECT_VERB, Pattern.OBJECT_PREDICATE],
    Complement.INFINITIVE: [Pattern.INFINITIVE],
    Complement.GERUND: [Pattern.GERUND],
    Complement.ADJECTIVE: [Pattern.PREDICATE, Pattern.OBJECT_PREDICATE],
    Complement.PREPOSITION: [Pattern.ALONE],
}
_ANY_FRAME = -1
_MASKS = np.array([frame_mask(*_PATTERNS.get(kind, ())) or _ANY_FRAME for kind in Complement])
# A complement that WordNet allows fails below this association. One that it does not allow passes above chance.
_TOO_UNUSUAL = np.log(1 / 5)


class ComplementFit(NamedTuple):
    """For each candidate, whether a frame `allowed` the gap's complement, and how `usual` that is for it.

    `usual` is the log of how much more often than chance the corpus has the two together, and near 0 for a rare word.
    """

    allowed: Array
    usual: Array

    @property
    def grammatical(self) -> Array:
        return np.where(self.allowed, self.usual > _TOO_UNUSUAL, self.usual > 0)


def allowed_frames(gap: Gap) -> int:
    """A bit for each WordNet verb frame that allows the gap's complement."""
    return int(_MASKS[complements_of(Gaps.of([gap])).kind[0]])


def complement_fit(batch: Batch) -> ComplementFit:
    """Only verbs have frames; any other word is allowed."""
    following = batch.shared(complements)
    frames = [
        (pos == VERB and verb_frames(candidate.lemma)) or _ANY_FRAME
        for candidates, pos in zip(batch.sets, batch.gaps.pos.tolist(), strict=True)
        for candidate in candidates
    ]
    allowed = np.array(frames, np.int64) & _MASKS[following.kind][batch.gap] != 0
    return ComplementFit(allowed, association(*slot_counts(batch, following.slot)))
