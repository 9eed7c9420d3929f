"""The options of a list of suggestions and of a check."""

from dataclasses import dataclass
from enum import StrEnum

from lexassist.engine.results import FindingKind


class Level(StrEnum):
    QUIET = "quiet"
    NORMAL = "normal"
    THOROUGH = "thorough"


class Genre(StrEnum):
    """The kind of text, which decides what counts as good style."""

    GENERAL = "general"
    ACADEMIC = "academic"
    FICTION = "fiction"


@dataclass(frozen=True)
class CheckOptions:
    level: Level = Level.NORMAL
    kinds: frozenset[FindingKind] = frozenset(FindingKind)
    skip_quotes: bool = False


@dataclass(frozen=True)
class RankOptions:
    """`steer` runs from -1, rarer words, to 1, more common ones. `fit_only` ranks by the lexical-choice model.

    A word that is doubtful at `level` gets corrections. Without `details`, a ranking has no raw terms, no places in
    the document, no `by_fit` and no reasons for the written word, and is faster.
    """

    top: int = 10
    steer: float = 0.0
    fit_only: bool = False
    level: Level = Level.NORMAL
    details: bool = True
