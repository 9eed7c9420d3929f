"""Folding the terms of a score into a few reasons in a writer's words. Nothing is left out or added."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

import numpy as np

from lexassist.engine.doubt.model import Doubt, document_features, sentence_features
from lexassist.engine.fit.encoder_features import ENCODER, document_values, fit_weights, sentence_values
from lexassist.engine.results import Reason, Term
from lexassist.engine.scoring.scorer import Scorer, Values
from lexassist.engine.suggest.family import Topic
from lexassist.engine.suggest.pool import Question
from lexassist.engine.suggest.substitution import Shortlist, conditions, families
from lexassist.language.parsing.tokens import Candidate, Choice
from lexassist.storage.bundles import Array

Reasons = tuple[Reason, ...]
_FIT_TOPICS = {
    "frequency": Topic.WORD,
    "preference": Topic.WORD,
    "neighbours": "The words round it",
    "phrases": Topic.PHRASING,
    "collocation": "The words it goes with",
    "grammar": "Grammar",
    "document": Topic.DOCUMENT,
    ENCODER: Topic.SENTENCE,
}
_CONFUSION, _YOURS = "Easily confused", "Doubt about your word"
_DOUBT_TOPICS = {"fit": Topic.SENTENCE, "confusion": _CONFUSION, "document": Topic.DOCUMENT, "yours": _YOURS}
_LINKS = (
    "“{word}” is often written where “{other}” is meant.",
    "“{word}” and “{other}” share a sense, but do not go with the same words.",
    "“{word}” looks or sounds like “{other}”.",
    "“{word}” and “{other}” are of one family.",
)


class _Shares:
    """Each feature's value, as a distance from some reference, and its share of the score, for each candidate."""

    def __init__(self, features: tuple[str, ...], values: Array, shares: Array) -> None:
        self.features, self.values, self.shares = features, values, shares

    @classmethod
    def of(cls, scorer: Scorer, values: Values, kind_of_gap: Mapping[str, float] | None = None) -> "_Shares":
        matrix = scorer.matrix(values)
        return cls(scorer.features, matrix - scorer.centre, scorer.contributions(matrix, kind_of_gap))

    def reasons(self, row: int, topics: Mapping[str, str], details: Mapping[str, str], with_terms: bool) -> Reasons:
        values, shares = self.values[row].tolist(), self.shares[row].tolist()
        reasons = []
        for topic, columns in _columns(self.features, tuple(topics.items())).items():
            shown = [column for column in columns if values[column] and shares[column]] if with_terms else ()
            terms = tuple(Term(self.features[c], values[c], shares[c] / values[c], shares[c]) for c in shown)
            reasons.append(Reason(str(topic), sum(map(shares.__getitem__, columns)), details[topic], terms=terms))
        return tuple(reasons)


@lru_cache(32)
def _columns(features: tuple[str, ...], topics: tuple[tuple[str, str], ...]) -> dict[str, list[int]]:
    columns, by_family = defaultdict(list), dict(topics)
    for column, feature in enumerate(features):
        columns[by_family[feature.partition(":")[0]]].append(column)
    return columns


def _joined(sentences: Iterable[tuple[str, str]]) -> dict[str, str]:
    details: dict[str, str] = defaultdict(str)
    for topic, sentence in sentences:
        details[topic] = f"{details[topic]} {sentence}".strip()
    return details


class SubstitutionReasons:
    def __init__(self, short: Shortlist) -> None:
        self._pool, question = short.pool, short.pool.question
        self._shares = _Shares.of(question.models.scorers["substitution"], short.values, conditions(question))
        self.scores: Array = self._shares.shares.sum(axis=1)
        self._families = families(question)
        self._topics = {family.name: family.topic for family in self._families}

    def of(self, row: int, with_terms: bool) -> Reasons:
        details = _joined((family.topic, family.evidence(self._pool, row)) for family in self._families)
        return self._shares.reasons(row, self._topics, details, with_terms)


class FitReasons:
    """Fit for some candidates, the first of which is the written word."""

    def __init__(self, question: Question, candidates: Iterable[Candidate]) -> None:
        self._question, self._choice = question, Choice(question.gap, (question.written, *candidates))
        models, guesses = question.models, [question.blind] if question.blind else None
        values = sentence_values(models, [self._choice], guesses) | document_values(
            models, [self._choice], question.words
        )
        self._weights = fit_weights(models, values)
        matrix = np.array([*values.values()], np.float64).T
        self._shares = _Shares(tuple(values), matrix, matrix * [*self._weights.values()])
        self.scores: Array = self._shares.shares.sum(axis=1)

    def of(self, rows: list[int], with_terms: bool) -> list[Reasons]:
        plain = [self._shares.reasons(row, _FIT_TOPICS, self.details(row), with_terms) for row in rows]
        if not with_terms:
            return plain
        raw = self._question.models.fit.terms(self._choice, self._question.words, rows)
        return [tuple(self._opened(reason, own) for reason in reasons) for reasons, own in zip(plain, raw, strict=True)]

    def details(self, row: int) -> dict[str, str]:
        fit, question = self._question.models.fit, self._question
        names = (*fit.sentence_families, *fit.document_families)
        details = _joined((_FIT_TOPICS[name], fit.evidence(name, self._choice, row, question.words)) for name in names)
        if question.blind:
            chance = float(np.exp(question.blind.score([self._choice.candidates[row].form])[0][0]))
            degree = f"a chance of {chance:.0%}" if chance >= 0.01 else f"1 chance in {float(f'{1 / chance:.1g}'):,.0f}"
            details[Topic.SENTENCE] = f"“{self._choice.candidates[row].form}” has {degree} here, by the language model."
        return details

    def _opened(self, reason: Reason, raw: Mapping[str, list[Term]]) -> Reason:
        """The reason with each family of the light model opened into its own features."""
        terms = [
            Term(inner.feature, inner.value, inner.weight * term.weight, inner.contribution * term.weight)
            for term in reason.terms
            for inner in raw.get(term.feature, [Term(term.feature, term.value, 1, term.value)])
        ]
        return Reason(reason.name, reason.contribution, reason.detail, terms=tuple(terms))


def correction_reasons(question: Question, doubt: Doubt, rows: list[int], with_terms: bool) -> list[Reasons]:
    """A correction's score is its log-odds, against the written word, of being the word that was meant."""
    models, gap, rivals = question.models, doubt.gap, doubt.rivals
    values = sentence_features(models, [gap], [rivals], [question.blind] if question.blind else None)[1]
    own = _Shares.of(
        models.scorers["doubt"], {**values, **document_features(models, [gap], [rivals], question.words)[1]}
    )
    shares = _Shares(own.features, own.values - own.values[0], own.shares - own.shares[0])
    fit = FitReasons(question, rivals.candidates[1:])
    found = []
    for row in rows:
        details = fit.details(row)
        link = next((text for text, value in zip(_LINKS, rivals.channel[row], strict=False) if value), None)
        link = link or "No list links the two words, so only their nearness in meaning counts."
        details[_CONFUSION] = link.format(word=gap.word.lower(), other=rivals.candidates[row].form)
        details[Topic.SENTENCE] = f"{details[Topic.SENTENCE]} {details[Topic.PHRASING]}".strip()
        details[_YOURS] = f"Most words are right as written. {fit.details(0)[Topic.PHRASING]}"
        found.append(shares.reasons(row, _DOUBT_TOPICS, details, with_terms))
    return found
