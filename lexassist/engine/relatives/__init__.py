"""Relatives in Context (Martinez, Kim and Baldwin): WordNet relatives, ranked by the phrases that they make."""

from lexassist.engine.relatives.complements import ComplementFit, complement_fit
from lexassist.engine.relatives.matches import Matches, context_matches, wildcard_candidates
from lexassist.engine.relatives.ranking import RankedRelative, rank_relatives
from lexassist.engine.relatives.wordnet import Relative, relatives_of

__all__ = [
    "ComplementFit",
    "Matches",
    "RankedRelative",
    "Relative",
    "complement_fit",
    "context_matches",
    "rank_relatives",
    "relatives_of",
    "wildcard_candidates",
]
