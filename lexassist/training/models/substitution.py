"""Fitting the substitution model to people's votes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from lexassist.engine.document.tracked_counts import TrackedCounts
from lexassist.engine.model_interface import Models
from lexassist.engine.scoring.calibration import calibration_inputs
from lexassist.engine.scoring.scorer import Scorer
from lexassist.engine.suggest.candidates import gather
from lexassist.engine.suggest.pool import CandidatePool
from lexassist.engine.suggest.query import Query
from lexassist.engine.suggest.substitution import conditions, measure, narrow
from lexassist.storage.bundles import Array
from lexassist.text.progress import Progress, silent
from lexassist.training.data.labelled import Item
from lexassist.training.models.scorers import Example, fit_scorer
from lexassist.training.resources.votes import count_votes

PENALTY = 40
_SHARPNESS = 1.5  # a word that several people chose counts for more than its share: one vote is often idle
_ACCEPTED_WEIGHT, _REJECTED_WEIGHT = 4.0, 12.0  # of a Swords item, which is judged far more fully than a voted one


class Measured(NamedTuple):
    item: Item
    lemmas: list[str]
    example: Example


class Lessons:
    """Labelled items as examples. An item never sees the votes of its own document."""

    def __init__(self, models: Models, voters: Sequence[Item]) -> None:
        self.models = models
        self._sources = {item.source for item in voters}
        self._votes = cache(lambda source: count_votes(item for item in voters if item.source != source))

    def pool(self, item: Item) -> CandidatePool:
        votes = self._votes(item.source if item.source in self._sources else None)
        return gather(Query(item.site.gap, TrackedCounts(item.manuscript.words), replace(self.models, votes=votes)))

    def early(self, items: Sequence[Item], progress: Progress = silent) -> Iterator[Example]:
        for done, item in enumerate(items, 1):
            if (pool := self.pool(item)).candidates:
                yield Example(measure(pool, late=False), vote_shares(item, pool), conditions(pool.query))
            progress("Measuring candidates", done, len(items))

    def late(self, items: Sequence[Item], progress: Progress = silent) -> Iterator[Measured]:
        """Each item that has a shortlist, with all its features."""
        for done, item in enumerate(items, 1):
            pool = self.pool(item)
            if pool.candidates and (short := narrow(pool, measure(pool, late=False))):
                values = {name: np.asarray(column, np.float32) for name, column in short.values.items()}
                example = Example(values, vote_shares(item, short.pool), conditions(pool.query))
                yield Measured(item, short.pool.lemmas, example)
            progress("Measuring shortlists", done, len(items))


def vote_shares(item: Item, pool: CandidatePool) -> Array:
    """People sometimes wrote the inflected form."""
    votes: Array = np.array([item.labels.get(lemma, item.labels.get(form, 0)) for lemma, form in pool.candidates])
    return votes**_SHARPNESS / sum(label**_SHARPNESS for label in item.labels.values()) if votes.any() else votes


def fit_shortlist(lessons: Lessons, items: Sequence[Item], progress: Progress = silent) -> Scorer:
    examples = [replace(example, conditions={}) for example in lessons.early(items, progress)]
    return fit_scorer(examples, stretches=2)


def fit_substitution(models: Models, voted: Sequence[Measured], judged: Sequence[Measured]) -> Models:
    """The models with a last stage fitted to people's votes and to Swords' approvals, and calibrated on those."""
    scorer = fit_scorer(
        [*(row.example for row in voted), *(e for row in judged for e in _approvals(row))], penalty=PENALTY
    )
    inputs, approvals = acceptance_rows(scorer, judged)
    labels, weights = np.repeat([1, 0], len(inputs)), np.concatenate([approvals, 1 - approvals])
    logistic = LogisticRegression(fit_intercept=False, C=100).fit(np.vstack([inputs, inputs]), labels, weights)
    return models.having(scorers={"substitution": scorer}, settings={"acceptance": logistic.coef_[0].tolist()})


def _approvals(judged: Measured) -> Iterator[Example]:
    """Accepted words should beat the rest of the list and, one by one, the words that every judge rejected."""
    example = judged.example
    approvals = np.array([judged.item.labels.get(lemma, np.nan) for lemma in judged.lemmas])
    accepted, rejected = np.flatnonzero(approvals > 0), np.flatnonzero(approvals == 0)
    if accepted.size:
        flattened = np.nan_to_num(approvals) ** 0.7
        yield replace(example, targets=_ACCEPTED_WEIGHT * flattened / flattened.sum())
    for row in accepted if rejected.size else ():
        rows = np.append(row, rejected)
        targets = (rows == row) * _REJECTED_WEIGHT * approvals[row] / approvals[accepted].sum()
        yield Example({name: column[rows] for name, column in example.values.items()}, targets, example.conditions)


def acceptance_rows(scorer: Scorer, judged: Sequence[Measured]) -> tuple[Array, Array]:
    """The calibration inputs and the approval of the judged words among each item's first ten."""
    inputs, approvals = [], []
    for item, lemmas, example in judged:
        scores = scorer.scores(example.values, example.conditions)
        rows = [row for row in np.argsort(-scores)[:10] if lemmas[row] in item.labels]
        inputs.append(calibration_inputs(scores)[rows])
        approvals += [item.labels[lemmas[row]] for row in rows]
    return np.vstack(inputs), np.array(approvals)
