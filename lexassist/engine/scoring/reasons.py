"""Grouping the terms of a score into the few reasons that a writer sees. The reasons sum to the score."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from lexassist.engine.results import Reason, Term
from lexassist.engine.scoring.scorer import Scorer, Values
from lexassist.language.corpus.counts import EXACT_BELOW
from lexassist.storage.bundles import Array

Reasons = tuple[Reason, ...]


class Topic(StrEnum):
    """Names of reasons that several feature families share. A family may also give a name of its own."""

    MEANING = "Meaning"
    PEOPLE = "People's choices"
    SENTENCE = "Fit in this sentence"
    PHRASING = "Familiar phrasing"
    DOCUMENT = "This document"
    WORD = "The word itself"
    STYLE = "Style"
    PREFERENCE = "Your preference"
    WHOLE_PHRASE = "The whole phrase"
    TERM = "A technical term"


@dataclass(frozen=True)
class Contributions:
    """Each feature's value and its contribution to the score, with a row for each candidate.

    A feature is named `family: feature`, or by its family alone.
    """

    features: tuple[str, ...]
    values: Array
    amounts: Array

    @classmethod
    def of(cls, scorer: Scorer, values: Values, conditions: Mapping[str, float] | None = None) -> Contributions:
        """Values are reported relative to their mean in training."""
        matrix = scorer.matrix(values)
        return cls(scorer.features, matrix - scorer.centre, scorer.contributions(matrix, conditions))

    @property
    def scores(self) -> Array:
        scores: Array = self.amounts.sum(axis=1)
        return scores

    def relative_to(self, row: int) -> Contributions:
        return Contributions(self.features, self.values - self.values[row], self.amounts - self.amounts[row])

    def reasons(self, row: int, topics: Mapping[str, str], details: Mapping[str, str], with_terms: bool) -> Reasons:
        """One reason for each topic. `topics` maps a family to its topic, and `details` a topic to its evidence."""
        values, amounts = self.values[row].tolist(), self.amounts[row].tolist()
        reasons = []
        for topic, columns in _columns_by_topic(self.features, tuple(topics.items())).items():
            shown = [column for column in columns if values[column] and amounts[column]] if with_terms else ()
            terms = tuple(Term(self.features[c], values[c], amounts[c] / values[c], amounts[c]) for c in shown)
            reasons.append(Reason(str(topic), sum(map(amounts.__getitem__, columns)), details[topic], terms=terms))
        return tuple(reasons)


@lru_cache(32)
def _columns_by_topic(features: tuple[str, ...], topics: tuple[tuple[str, str], ...]) -> dict[str, list[int]]:
    columns, by_family = defaultdict(list), dict(topics)
    for column, feature in enumerate(features):
        columns[by_family[feature.partition(":")[0]]].append(column)
    return columns


def fixed_reason(topic: Topic, amount: float, detail: str) -> Reason:
    """A reason that comes from a rule and not from fitted weights. It has a single term."""
    return Reason(str(topic), amount, detail, terms=(Term(topic.lower(), 1, amount, amount),))


def details_by_topic(sentences: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Join the sentences of (topic, sentence) pairs. A topic without any maps to the empty string."""
    details: dict[str, str] = defaultdict(str)
    for topic, sentence in sentences:
        details[topic] = f"{details[topic]} {sentence}".strip()
    return details


def times(count: float, *, exact: bool = False) -> str:
    """A count in words. The corpus stores large counts approximately, so those are rounded unless `exact`."""
    if count >= EXACT_BELOW and not exact:
        return f"about {float(f'{count:.2g}'):,.0f} times"
    return {1: "once", 2: "twice"}.get(int(count), f"{count:,.0f} times")
