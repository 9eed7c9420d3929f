"""The settings of the paper's own ranking, which differ by part of speech."""

from dataclasses import dataclass
from enum import StrEnum

from lexassist.language.words.lexicon import Relation
from lexassist.language.words.relatives import Relative

_BASIC = frozenset(Relation) - {Relation.HYPERNYM, Relation.HYPONYM, Relation.VERB_GROUP}


class CandidateSet(StrEnum):
    FIRST_SENSE = "first sense"
    BASIC = "basic"
    HYPE = "hype"
    HYPE2 = "hype2"

    def holds(self, relative: Relative) -> bool:
        if relative.relation is Relation.HYPERNYM:
            return self is CandidateSet.HYPE2 or (self is CandidateSet.HYPE and relative.steps == 1)
        return relative.relation in _BASIC and (self is not CandidateSet.FIRST_SENSE or relative.target.rank == 1)


class SenseFilter(StrEnum):
    """Which sense of a link must occur in SemCor."""

    NONE = "none"
    CANDIDATE = "candidate"
    TARGET = "target"

    def passes(self, relative: Relative) -> bool:
        return self is SenseFilter.NONE or (relative.target if self is SenseFilter.TARGET else relative.sense).uses > 0


class Length(StrEnum):
    """What the length of a match counts."""

    ALL_TOKENS = "all tokens"
    CANDIDATE_AS_ONE = "candidate as one"
    NO_PUNCTUATION = "no punctuation"


class BackOff(StrEnum):
    """How candidates that match nothing are ordered. For CORPUS, the paper used the BNC."""

    SENSE_ORDER = "sense order"
    SEMCOR = "SemCor"
    CORPUS = "corpus"


@dataclass(frozen=True)
class RelativesSettings:
    """A link adds `sense_weight`, in matched tokens, divided by the rank of the written word's sense.

    With a weight of 0, hits break ties, as in the paper's first system. With TIES_ONLY, senses do, as in its last.
    With `both_senses`, the rank of the candidate's own sense divides too.
    """

    candidates: CandidateSet
    sense_filter: SenseFilter
    length: Length
    back_off: BackOff
    sense_weight: float
    both_senses: bool = False
    syntactic_filter: bool = True
    wildcards: bool = True


TIES_ONLY = 0.1
# What the paper found best for the web.
PAPER_SETTINGS = {
    "n": RelativesSettings(
        CandidateSet.BASIC, SenseFilter.CANDIDATE, Length.CANDIDATE_AS_ONE, BackOff.SEMCOR, TIES_ONLY
    ),
    "v": RelativesSettings(CandidateSet.HYPE, SenseFilter.TARGET, Length.ALL_TOKENS, BackOff.CORPUS, TIES_ONLY),
    "a": RelativesSettings(
        CandidateSet.FIRST_SENSE, SenseFilter.CANDIDATE, Length.NO_PUNCTUATION, BackOff.SEMCOR, TIES_ONLY
    ),
    "r": RelativesSettings(CandidateSet.BASIC, SenseFilter.TARGET, Length.CANDIDATE_AS_ONE, BackOff.SEMCOR, TIES_ONLY),
}
# What `lexassist evaluate DATA relatives-settings` finds best for our corpus.
SETTINGS = {
    "n": RelativesSettings(CandidateSet.HYPE, SenseFilter.CANDIDATE, Length.CANDIDATE_AS_ONE, BackOff.SENSE_ORDER, 2.0),
    "v": RelativesSettings(
        CandidateSet.HYPE, SenseFilter.CANDIDATE, Length.NO_PUNCTUATION, BackOff.SENSE_ORDER, 2.0, True
    ),
    "a": RelativesSettings(CandidateSet.FIRST_SENSE, SenseFilter.CANDIDATE, Length.NO_PUNCTUATION, BackOff.CORPUS, 4.0),
    "r": RelativesSettings(CandidateSet.BASIC, SenseFilter.NONE, Length.CANDIDATE_AS_ONE, BackOff.SEMCOR, 2.0, True),
}
