"""The results of explaining a list. This module is light, so the editor can import it before the engine loads."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from lexassist.engine.results import Ranking, Suggestion


@dataclass(frozen=True)
class Meaning:
    """A dictionary entry for one sense of a word. Any part but the lemma may be empty.

    `synonyms` stand in for a definition that is not downloaded. `preposition` is one that usually follows the word,
    and `partners` are the words that it most typically goes with.
    """

    lemma: str
    word_class: str = ""
    sense: int | None = None
    definition: str = ""
    example: str = ""
    synonyms: tuple[str, ...] = ()
    preposition: str = ""
    partners: tuple[str, ...] = ()


class Point(NamedTuple):
    """One reason as a sentence, which argues for the word if `amount` is positive and otherwise against it."""

    topic: str
    amount: float
    sentence: str


@dataclass(frozen=True, eq=False)
class Option:
    """A suggestion with all that is said about it. Points come most decisive first.

    `points` are the reasons for its own score, and `leading` the few that decide. `by_fit` is the same word as fit
    alone scores it, `contrasts` are the differences in fit from the written word, and `comparison` sums those up.
    """

    suggestion: Suggestion
    by_fit: Suggestion
    meaning: Meaning | None
    points: tuple[Point, ...]
    leading: tuple[Point, ...]
    contrasts: tuple[Point, ...]
    comparison: str


@dataclass(frozen=True)
class Answer:
    """A ranking, the written word's meaning, and an option for each suggestion."""

    ranking: Ranking
    meaning: Meaning | None
    options: tuple[Option, ...]


_FIRST_SENTENCE = re.compile(r".*?[.?!](?= [“A-Z]|$)|.*")
# What a topic claims when it favours one word over another, where no count shows it.
_CLAIMS = {
    "Meaning": "“{0}” keeps your meaning better than “{1}”.",
    "People's choices": "People are likelier to choose “{0}” than “{1}”.",
    "Fit in this sentence": "“{0}” is more expected in this sentence than “{1}”.",
    "Familiar phrasing": "“{0}” makes a more familiar phrase here than “{1}”.",
    "This document": "“{0}” suits the rest of this document better than “{1}”.",
    "The word itself": "Whatever the sentence, “{0}” is a likelier choice than “{1}”.",
    "The words it goes with": "“{0}” goes with these words more readily than “{1}”.",
    "The words round it": "“{0}” suits the topic better than “{1}”.",
    "Grammar": "“{0}” takes this construction more readily than “{1}”.",
}


def first_sentence(text: str) -> str:
    return found[0] if (found := _FIRST_SENTENCE.match(text)) else ""


def main_reason(suggestion: Suggestion) -> str:
    """The reason that counts most for it, as one sentence."""
    reasons = [reason for reason in suggestion.reasons if reason.detail]
    best = max(reasons, key=lambda reason: reason.contribution, default=None)
    return first_sentence(best.detail) if best else "A suggested word."


def claim(topic: str, better: str, worse: str) -> str:
    return _CLAIMS.get(topic, "This favours “{0}” over “{1}”.").format(better, worse)


def differences(word: Suggestion, rival: Suggestion) -> list[Point]:
    """One word's reasons less another's, by the same model. They add up to the difference between the scores."""
    amounts = dict.fromkeys((reason.name for reason in (*word.reasons, *rival.reasons)), 0.0)
    for sign, side in ((1, word), (-1, rival)):
        for reason in side.reasons:
            amounts[reason.name] += sign * reason.contribution
    names = word.text or "nothing", rival.text or "nothing"
    points = (Point(topic, x, claim(topic, *(names if x >= 0 else names[::-1]))) for topic, x in amounts.items())
    return sorted(points, key=lambda point: -abs(point.amount))
