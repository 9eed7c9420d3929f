"""Fit's scores for the candidates of one gap, and the reasons for them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from lexassist.engine.fit.encoder_features import ENCODER
from lexassist.engine.results import Reason, Term
from lexassist.engine.scoring.reasons import Contributions, Reasons, Topic, details_by_topic
from lexassist.engine.suggest.query import Query
from lexassist.language.parsing.tokens import Candidate, Choice


class FitReasons:
    """Row 0 is the written word, and the candidates follow."""

    def __init__(self, query: Query, candidates: Iterable[Candidate]) -> None:
        self._query, self._fit = query, query.models.fit
        self._choice = Choice(query.gap, (query.written, *candidates))
        values = query.models.choice_values(self._choice, query.masked, query.words)
        matrix = np.array([*values.values()], np.float64).T
        weights = [*query.models.fit_weights(values).values()]
        self._contributions = Contributions(tuple(values), matrix, matrix * weights)
        self.scores = self._contributions.scores

    def of(self, rows: list[int], with_terms: bool) -> list[Reasons]:
        topics = {family.name: family.topic for family in self._fit.families} | {ENCODER: Topic.SENTENCE}
        found = [self._contributions.reasons(row, topics, self.details(row), with_terms) for row in rows]
        if not with_terms:
            return found
        terms = self._fit.terms(self._choice, self._query.words, rows)
        return [tuple(_expanded(reason, own) for reason in reasons) for reasons, own in zip(found, terms, strict=True)]

    def details(self, row: int) -> dict[str, str]:
        """The evidence about one row, by topic."""
        fit, words, form = self._fit, self._query.words, self._choice.candidates[row].form
        details = details_by_topic((f.topic, fit.evidence(f, self._choice, row, words)) for f in fit.families)
        for prediction in self._query.masked:
            chance = float(np.exp(prediction.score([form])[0][0]))
            degree = f"a chance of {chance:.0%}" if chance >= 0.01 else f"1 chance in {float(f'{1 / chance:.1g}'):,.0f}"
            details[Topic.SENTENCE] = f"“{form}” has {degree} here, by the language model."
        return details


def _expanded(reason: Reason, by_family: Mapping[str, list[Term]]) -> Reason:
    """The reason with each term that stands for a whole family replaced by that family's own terms."""
    terms = [
        Term(inner.feature, inner.value, inner.weight * term.weight, inner.contribution * term.weight)
        for term in reason.terms
        for inner in by_family.get(term.feature, [Term(term.feature, term.value, 1, term.value)])
    ]
    return replace(reason, terms=tuple(terms))
