"""The error detector: it says of every word whether it is wrong or extra, and whether a word is missing before it."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from lexassist.language.encoder.predictor import Prediction, Predictor
from lexassist.language.encoder.reader import Reader, word_spans
from lexassist.storage.bundles import Array


class Fault(IntEnum):
    """The detector's classes for a word. `PHRASE` is part of a fault that takes more than one word to mend."""

    NONE = 0
    CONTENT = 1
    SMALL = 2
    FORM = 3
    SPELLING = 4
    PHRASE = 5
    EXTRA = 6


# The classes for the place before a word: nothing is missing, some other word is, or one of these. "a" includes "an".
_INSERTED = """the a to of in for on at with as by from about that which who it there they them i you we he me this
    is are was were be been am have has had do will would can and more not my their up"""
MISSING = ("", "?", *_INSERTED.split())
LEAST_ODDS = -4.0  # a word with lower log-odds of being wrong is no suspect


class WordScores(NamedTuple):
    """The detector's log-probabilities for a word, by `Fault` and by `MISSING`, and the state that they came from."""

    faults: Array
    missing: Array
    state: Array


class Screening(NamedTuple):
    """A first look at a sentence, with a row for each of its `word_spans`.

    `odds` has the log-odds that the word is wrong, and that one is missing before it; NaN where that is not judged.
    `scores` has the details of the words whose odds pass `LEAST_ODDS`, by row.
    """

    spans: Array
    odds: Array
    scores: dict[int, WordScores]


def detect(reader: Reader, sentence: str) -> Screening:
    states, head = reader.states(sentence), reader.adapter.head
    logits = np.split(states.astype(np.float32) @ head["weight"] + head["bias"], [len(Fault)], axis=1)
    faults, missing = (part - np.logaddexp.reduce(part, axis=1, keepdims=True) for part in logits)
    odds = np.column_stack([np.logaddexp.reduce(part[:, 1:], axis=1) - part[:, 0] for part in logits])
    scores = {
        row: WordScores(faults[row].copy(), missing[row].copy(), states[row].copy())
        for row in np.flatnonzero(odds.max(axis=1) > LEAST_ODDS).tolist()
    }
    return Screening(np.array(word_spans(sentence), np.int16), odds, scores)


def meant_word(predictor: Predictor, scores: WordScores, word: str) -> Prediction:
    """What was meant, if this word is wrong."""
    return predictor.other_word(scores.state, predictor.encoder.word_pieces(word)[:1])
