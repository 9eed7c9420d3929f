"""How likely an error must be to earn a mark."""

import math
from typing import NamedTuple

import numpy as np

from lexassist.engine.model_interface import Models
from lexassist.engine.options import Genre, Level
from lexassist.language.parsing.tokens import Sentence

# The rates of suspects of a fluent writer and of a learner. A document between them gets a threshold between theirs.
FLUENT_RATE, LEARNER_RATE = 0.003, 0.012
GATE = 0.15  # the screening's chance of a fault below which the doubt model judges no word
_MOST_GAIN = 3  # the doubt model seldom multiplies the screening's odds by more
_SHORT, _IF_SHORT = 10, 3  # a sentence of fewer tokens says little about a choice of word, which needs these odds more
_IN_FICTION = 0.6  # a fluent novelist's odd wording is mostly meant
_ODDS_FACTORS = {Level.QUIET: 8.0, Level.NORMAL: 1.0, Level.THOROUGH: 0.6}


class Thresholds(NamedTuple):
    """The chance of an error that earns a mark at `normal`, for a wrong content word and for any other fault."""

    content: float
    other: float


def least_odds(
    models: Models, level: Level, error_rate: float, genre: Genre | None, sentence: Sentence, *, is_content: bool
) -> float:
    """A learner gains more from a doubtful mark than a fluent writer does, and at `thorough` everybody is a learner."""
    fluent, learner = (Thresholds(*models.settings["thresholds"][writer]) for writer in ("fluent", "learner"))
    chances = np.array([own.content if is_content else own.other for own in (fluent, learner)])
    if genre is Genre.FICTION:
        chances[0] = max(chances[0], _IN_FICTION)
    rate = LEARNER_RATE if level == Level.THOROUGH else error_rate
    log_odds = np.interp(math.log(rate), np.log([FLUENT_RATE, LEARNER_RATE]), np.log(chances / (1 - chances)))
    is_unclear = is_content and len(sentence.tokens) < _SHORT
    return _ODDS_FACTORS[level] * math.exp(log_odds) * (_IF_SHORT if is_unclear else 1)


def gate_for(odds: float) -> float:
    """The screening's chance from which a word is worth judging, if a mark needs these odds."""
    return max(GATE, odds / (odds + _MOST_GAIN))
