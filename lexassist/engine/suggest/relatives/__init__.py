"""Relatives in Context (Martinez, Kim and Baldwin): WordNet relatives, ranked by the phrases that they make."""

from lexassist.engine.suggest.relatives.complements import ComplementFit, complement_fit
from lexassist.engine.suggest.relatives.matches import Matches, context_matches, wildcard_candidates
from lexassist.engine.suggest.relatives.ranking import RankedRelative, rank_relatives
from lexassist.language.words.relatives import Relative, relatives_of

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
