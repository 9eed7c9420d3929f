"""The types of the lexical-choice model's features and families, and measures that several families use."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.storage.bundles import Array

# Pseudo-counts. With a weight for each, the model learns how far to trust a small count.
_SMOOTHINGS = {"faint": 0.03, "firm": 1.0}


@dataclass(frozen=True)
class DenseFeature:
    """A feature with a value for every row, and one weight for each part of speech."""

    name: str
    values: Array


@dataclass(frozen=True)
class LexicalFeature:
    """A feature with a weight for each key, such as each word. `subscript(entry)` is an entry's key as text."""

    name: str
    rows: Array
    keys: Array
    values: Array
    subscript: Callable[[int], str]


Features = Iterator[DenseFeature | LexicalFeature]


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


def per_word(name: str, batch: Batch, holds: Array) -> LexicalFeature:
    """A binary feature with a weight for each lemma."""
    rows = np.flatnonzero(holds)
    values = np.ones(len(rows), np.float32)
    return LexicalFeature(name, rows, batch.lemma[rows], values, lambda entry: batch.candidate(int(rows[entry])).lemma)


def association(seen: Array, expected: Array, smoothing: float = 1.0) -> Array:
    """Pointwise mutual information, smoothed towards 0 where both counts are small."""
    values: Array = np.log((seen + smoothing) / (expected + smoothing))
    return values


def associations(name: str, seen: Array, expected: Array) -> Iterator[DenseFeature]:
    """One `association` feature for each smoothing."""
    for strength, smoothing in _SMOOTHINGS.items():
        yield DenseFeature(f"{name}, {strength}", association(seen, expected, smoothing))


def corpus_name(batch: Batch) -> str:
    """What the evidence calls the texts that were counted."""
    return "the reference texts" + ("" if batch.counts.own is None else " and your own writing")
