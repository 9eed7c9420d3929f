"""The type of a family of substitution features."""

from collections.abc import Callable
from dataclasses import dataclass

from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.pool import CandidatePool


@dataclass(frozen=True)
class SubstitutionFamily:
    """A group of features of the substitution model.

    `values` gives each feature's value for every candidate. `topic` names the reason that they count towards, and
    `evidence` gives one sentence about a candidate for that reason, or "". A `late` family sees only the shortlist.
    """

    name: str
    topic: str
    values: Callable[[CandidatePool], Values]
    evidence: Callable[[CandidatePool, int], str]
    late: bool = False
