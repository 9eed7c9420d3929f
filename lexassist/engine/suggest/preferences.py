"""Adjustments to a list's scores that come from the writer's choices and not from a fitted model."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexassist.engine.model_interface import Alternative
from lexassist.engine.options import Genre
from lexassist.engine.results import Reason, Term
from lexassist.engine.scoring.reasons import Reasons, Topic
from lexassist.language.glossary.entries import Glossary
from lexassist.language.words.dialect import Dialect, to_us
from lexassist.language.words.word_lists import zipf

_IN_GLOSSARY, _AVOIDED = 0.5, -100.0
_STEER_WEIGHT = 1.5  # for a tenfold difference in frequency, at full steer


@dataclass(frozen=True)
class HouseStyle:
    """The writer's glossary and spelling, and the kind of text. What is None is taken from the document."""

    glossary: Glossary
    dialect: Dialect | None
    genre: Genre | None = None


class Preference(NamedTuple):
    """Add `amount` to a lemma's score. With a `rank`, first raise the score to that of the word at that rank.

    `detail` is the evidence shown. `spelling` is the writer's own for the lemma, which no dialect overrides.
    """

    amount: float
    detail: str
    spelling: str = ""
    rank: int | None = None


Preferences = Mapping[str, Preference]  # by lemma, in American spelling


def glossary_preferences(glossary: Glossary, lemma: str) -> dict[str, Preference]:
    """Lift the glossary's substitutes for `lemma`."""
    preferences: dict[str, Preference] = {}
    for word in glossary.substitutes(lemma):
        if to_us(word) not in glossary.avoided_lemmas:
            offered = Preference(
                _IN_GLOSSARY, f"Your glossary offers it for “{lemma}”.", glossary.spelling(word), rank=5
            )
            preferences.setdefault(to_us(word), offered)
    return preferences


def avoided_among(glossary: Glossary, lemmas: Iterable[str]) -> dict[str, Preference]:
    """Sink those that the glossary says to avoid."""
    avoided = Preference(_AVOIDED, "Your glossary says to avoid it.")
    return dict.fromkeys(glossary.avoided_lemmas.intersection(lemmas), avoided)


def preference_reasons(alternatives: Sequence[Alternative], preferences: Preferences, steer: float) -> list[Reasons]:
    """For each alternative, one more reason if the steer or a preference touches it, and otherwise none."""
    zipfs = np.array([zipf(alternative.lemma) for alternative in alternatives])
    weight = _STEER_WEIGHT * steer
    steers = [Term("steer", value, weight, weight * value) for value in (zipfs - zipfs.mean()).tolist()]
    scores = [alternative.score + term.contribution for alternative, term in zip(alternatives, steers, strict=True)]
    descending = sorted(scores, reverse=True)
    found: list[Reasons] = []
    for alternative, score, term in zip(alternatives, scores, steers, strict=True):
        parts = [(term, f"You asked for {'more common' if weight > 0 else 'rarer'} words.")] if weight else []
        if preference := preferences.get(alternative.lemma):
            amount = preference.amount + (max(0, descending[: preference.rank][-1] - score) if preference.rank else 0)
            parts.append((Term("preferred", 1, amount, amount), preference.detail))
        terms, detail = tuple(term for term, _ in parts), " ".join(detail for _, detail in parts)
        total = sum(term.contribution for term in terms)
        found.append((Reason(str(Topic.PREFERENCE), total, detail, (), terms),) if parts else ())
    return found
