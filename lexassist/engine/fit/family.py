"""What a family of features is, and the measures that several families share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.storage.bundles import Array

# Pseudo-counts. With a weight for each, the model learns how far to trust a small count.
_SMOOTHINGS = {"faint": 0.03, "firm": 1.0}


@dataclass(frozen=True)
class Shared:
    """A feature with a value for every row, and one weight for each part of speech."""

    name: str
    values: Array


@dataclass(frozen=True)
class Lexical:
    """A feature with a weight for each key, such as each word. `subscript` spells out the key of an entry."""

    name: str
    rows: Array
    keys: Array
    values: Array
    subscript: Callable[[int], str]


Features = Iterator[Shared | Lexical]


def no_features(batch: Batch) -> Features:
    yield from ()


class Scope(Enum):
    """The widest context that a family reads."""

    WORD = auto()
    SENTENCE = auto()
    DOCUMENT = auto()


@dataclass(frozen=True)
class FitFamily:
    """A group of features of the lexical-choice model.

    `topic` names the reason that its terms count towards, and `evidence` gives that reason's sentence about a row.
    `table_1` yields the features from Table 1 of the lexical-choice paper, and `additions` all others.
    """

    name: str
    scope: Scope
    topic: str
    evidence: Callable[[Batch, int], str]
    table_1: Callable[[Batch], Features] = no_features
    additions: Callable[[Batch], Features] = no_features

    def features(self, batch: Batch) -> Features:
        yield from self.table_1(batch)
        yield from self.additions(batch)


def per_word(name: str, batch: Batch, holds: Array) -> Lexical:
    """A binary feature with a weight for each lemma."""
    rows = np.flatnonzero(holds)
    values = np.ones(len(rows), np.float32)
    return Lexical(name, rows, batch.lemma[rows], values, lambda entry: batch.candidate(rows[entry]).lemma)


def association(seen: Array, expected: Array, smoothing: float = 1.0) -> Array:
    """Pointwise mutual information, drawn towards 0 where both counts are small. A telling absence is negative."""
    values: Array = np.log((seen + smoothing) / (expected + smoothing))
    return values


def associations(name: str, seen: Array, expected: Array) -> Iterator[Shared]:
    for strength, smoothing in _SMOOTHINGS.items():
        yield Shared(f"{name}, {strength}", association(seen, expected, smoothing))


def source(batch: Batch) -> str:
    return "the reference texts" + ("" if batch.counts.own is None else " and your own writing")
