"""The error detector: one unmasked pass through an adapter says of every word whether it is wrong or extra, and
whether a word is missing before it.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexassist.language.encoder.adapter import Adapter
from lexassist.language.encoder.cache import ArrayCache, through_cache
from lexassist.language.encoder.predictor import Prediction, Predictor
from lexassist.language.encoder.runner import END, START, Encoder, Packing
from lexassist.language.encoder.windows import quiet
from lexassist.storage.bundles import Array
from lexassist.text.spans import Span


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
_WORD = re.compile(r"[^\W_]+(?:'[^\W\d_]+)*(?:(?<=s)'(?= [a-z]))?|\S")
_MOST_PIECES_A_WORD = 5  # so that a stretch always fits the encoder
LEAST_ODDS = -4.0  # a word with lower log-odds of being wrong is no suspect
DETECTOR_FILE = "models/detector.npz"
_STRETCH, _MARGIN = 80, 10  # words; a longer sentence is read in overlapping stretches


class Input(NamedTuple):
    """A stretch of a sentence as pieces, and the row of each word's first piece."""

    pieces: list[int]
    rows: list[int]


def word_spans(sentence: str) -> list[Span]:
    """What the detector judges: words with their apostrophes, numbers, and single marks of punctuation."""
    return [Span(*match.span()) for match in _WORD.finditer(sentence)]


def inputs(encoder: Encoder, sentence: str, words: Sequence[Span]) -> Iterator[Input]:
    """The stretches of a sentence. Their `rows` cover each of `words` once, in order."""
    text = lowered if len(lowered := quiet(sentence)) == len(sentence) else sentence
    size = -(-len(words) // -(-len(words) // _STRETCH))
    for first in range(0, len(words), size):
        pieces, rows = [START], []
        for index in range(max(0, first - _MARGIN), min(len(words), first + size + _MARGIN)):
            start, end = words[index]
            if first <= index < first + size:
                rows.append(len(pieces))
            pieces += _pieces(encoder, " " * (start == 0 or text[start - 1] == " ") + text[start:end])
        yield Input([*pieces, END], rows)


@lru_cache(20_000)
def _pieces(encoder: Encoder, word: str) -> list[int]:
    pieces = encoder.pieces(word)
    return pieces if len(pieces) <= _MOST_PIECES_A_WORD else pieces[:3] + pieces[-2:]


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


class Detector:
    def __init__(self, predictor: Predictor, adapter: Adapter, cache: ArrayCache) -> None:
        self._predictor, self._encoder, self._adapter, self._cache = predictor, predictor.encoder, adapter, cache

    def screen(self, sentence: str) -> Screening:
        words, head = word_spans(sentence), self._adapter.head
        [states] = through_cache(self._cache, self._adapter.name, [sentence], lambda _: [self._states(sentence, words)])
        logits = np.split(states.astype(np.float32) @ head["weight"] + head["bias"], [len(Fault)], axis=1)
        faults, missing = (part - np.logaddexp.reduce(part, axis=1, keepdims=True) for part in logits)
        odds = np.column_stack([np.logaddexp.reduce(part[:, 1:], axis=1) - part[:, 0] for part in logits])
        scores = {
            row: WordScores(faults[row].copy(), missing[row].copy(), states[row].copy())
            for row in np.flatnonzero(odds.max(axis=1) > LEAST_ODDS).tolist()
        }
        return Screening(np.array(words, np.int16), odds, scores)

    def correction(self, scores: WordScores, word: str) -> Prediction:
        """What was meant, if this word is wrong."""
        return self._predictor.other_word(scores.state, self._encoder.word_pieces(word)[:1])

    def _states(self, sentence: str, words: Sequence[Span]) -> Array:
        parts = []
        for pieces, rows in inputs(self._encoder, sentence, words):
            packing = Packing()
            packing.add(pieces)
            parts.append(self._encoder.last_states(packing, rows, self._adapter.matrices))
        return np.concatenate(parts, dtype=np.float16)
