"""What a family of substitution features is."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.pool import Pool


class Topic(StrEnum):
    """The reasons that a writer sees. Each sums the features of its families."""

    MEANING = "Meaning"
    PEOPLE = "People's choices"
    SENTENCE = "Fit in this sentence"
    PHRASING = "Familiar phrasing"
    DOCUMENT = "This document"
    WORD = "The word itself"
    PREFERENCE = "Your preference"


@dataclass(frozen=True)
class Family:
    """`evidence` is one plain sentence on a candidate, or nothing. A `late` family sees only the shortlist."""

    name: str
    topic: Topic
    values: Callable[[Pool], Values]
    evidence: Callable[[Pool, int], str]
    late: bool = False
    needs_encoder: bool = False
