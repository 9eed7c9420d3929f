"""Fitting the substitution model to people's votes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from lexassist.engine.document.tracked_counts import TrackedCounts
from lexassist.engine.model_interface import Models
from lexassist.engine.models import FullModels
from lexassist.engine.scoring.calibration import calibration_inputs
from lexassist.engine.scoring.scorer import Scorer
from lexassist.engine.suggest.candidates import gather
from lexassist.engine.suggest.pool import CandidatePool
from lexassist.engine.suggest.query import Query
from lexassist.engine.suggest.substitution import conditions, measure, narrow
from lexassist.errors import InputError
from lexassist.language.encoder.adapter import load_adapter
from lexassist.storage.bundles import Array
from lexassist.text.progress import Progress, silent, tracked
from lexassist.training.data.folds import fold_adapter_path, folds_of
from lexassist.training.data.labelled import TWSI, LabelledItem, sample_per_word, voted_items
from lexassist.training.models.scorers import Example, fit_scorer
from lexassist.training.resources.votes import count_votes

PENALTY = 40
_COINCO_A_WORD, _TWSI_A_WORD = 25, 3  # or the commonest words, and TWSI's repeated votes, would outweigh the rest
_SHARPNESS = 1.5  # votes are raised to this power, because a single vote is often noise
_ACCEPTED_WEIGHT, _REJECTED_WEIGHT = 4.0, 12.0  # of a Swords item, which is judged far more fully than a voted one


class Shortlisted(NamedTuple):
    """An item's shortlist, and the features and targets of its lemmas."""

    item: LabelledItem
    lemmas: list[str]
    example: Example


class ExampleMaker:
    """Turns labelled items into examples. An item's features leave out the votes of its own source.

    In `full` they come from the adapter that was trained without the item's fold.
    """

    def __init__(self, models: Models, voted: Sequence[LabelledItem]) -> None:
        self.models = models
        self._sources = {item.source for item in voted}
        self._votes = cache(lambda source: count_votes(item for item in voted if item.source != source))
        self._folds = folds_of(voted)
        self._without_fold = cache(partial(_without_fold, models, voted))

    def pool(self, item: LabelledItem) -> CandidatePool:
        votes = self._votes(item.source if item.source in self._sources else None)
        models = self._without_fold(self._folds[item.key]) if item.key in self._folds else self.models
        models.prefetch(item.site.gap)
        return gather(Query(item.site.gap, TrackedCounts(item.manuscript.words), replace(models, votes=votes)))

    def first_stage(self, items: Sequence[LabelledItem], progress: Progress = silent) -> list[Example]:
        """All the candidates of each item, with the cheap features."""
        pools = ((item, self.pool(item)) for item in tracked(items, progress, "Measuring candidates"))
        return [Example(measure(pool, late=False), _vote_shares(item, pool)) for item, pool in pools if pool.candidates]

    def second_stage(self, items: Sequence[LabelledItem], progress: Progress = silent) -> list[Shortlisted]:
        """The shortlist of each item that has one, with all the features."""
        rows = []
        for item in tracked(items, progress, "Measuring shortlists"):
            pool = self.pool(item)
            if pool.candidates and (short := narrow(pool, measure(pool, late=False))):
                values = {name: np.asarray(column, np.float32) for name, column in short.values.items()}
                example = Example(values, _vote_shares(item, short.pool), conditions(pool.query))
                rows.append(Shortlisted(item, short.pool.lemmas, example))
        return rows


def _without_fold(models: Models, voted: Sequence[LabelledItem], fold: int) -> Models:
    if not isinstance(models, FullModels):
        return models
    if not (path := fold_adapter_path(voted, fold)).exists():
        raise InputError("This needs the adapter's folds. Run `lexassist rebuild DATA adapter-folds` first.")
    return replace(models, reader=replace(models.reader, adapter=load_adapter(path)))


def training_items(data: Path, seed: int = 0) -> list[LabelledItem]:
    """The voted items that the weights are fitted on, in a random order."""
    items = voted_items(data)
    coinco = sample_per_word([item for item in items if item.source != TWSI], _COINCO_A_WORD, seed)
    twsi = sample_per_word([item for item in items if item.source == TWSI], _TWSI_A_WORD, seed)
    return sample_per_word([*coinco, *twsi], len(items), seed)


def with_substitution(
    models: Models,
    voted: Sequence[LabelledItem],
    sample: Sequence[LabelledItem],
    judged: Sequence[LabelledItem],
    progress: Progress = silent,
    first_stage_items: int = 2500,
) -> Models:
    """Both stages, fitted on a `sample` of the `voted` items and on the `judged` items of Swords."""
    first_stage = ExampleMaker(models, voted).first_stage(sample[:first_stage_items], progress)
    maker = ExampleMaker(models.having(scorers={"shortlist": fit_scorer(first_stage, stretches=2)}), voted)
    return fit_second_stage(maker.models, maker.second_stage(sample, progress), maker.second_stage(judged, progress))


def _vote_shares(item: LabelledItem, pool: CandidatePool) -> Array:
    """Each candidate's target. A vote may be for the lemma or for its inflected form."""
    votes: Array = np.array([item.labels.get(lemma, item.labels.get(form, 0)) for lemma, form in pool.candidates])
    return votes**_SHARPNESS / sum(label**_SHARPNESS for label in item.labels.values()) if votes.any() else votes


def fit_second_stage(models: Models, voted: Sequence[Shortlisted], judged: Sequence[Shortlisted]) -> Models:
    """The models with a second stage fitted to people's votes and to Swords' approvals, and calibrated on those."""
    scorer = fit_scorer(
        [*(row.example for row in voted), *(e for row in judged for e in _approvals(row))], penalty=PENALTY
    )
    inputs, approvals = acceptance_rows(scorer, judged)
    labels, weights = np.repeat([1, 0], len(inputs)), np.concatenate([approvals, 1 - approvals])
    logistic = LogisticRegression(fit_intercept=False, alpha=0.01).fit(np.vstack([inputs, inputs]), labels, weights)
    return models.having(scorers={"substitution": scorer}, settings={"acceptance": logistic.coef_[0].tolist()})


def _approvals(judged: Shortlisted) -> Iterator[Example]:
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


def acceptance_rows(scorer: Scorer, judged: Sequence[Shortlisted]) -> tuple[Array, Array]:
    """The calibration inputs and the approval of the judged words among each item's first ten."""
    inputs, approvals = [], []
    for item, lemmas, example in judged:
        scores = scorer.scores(example.values, example.conditions)
        rows = [row for row in np.argsort(-scores)[:10] if lemmas[row] in item.labels]
        inputs.append(calibration_inputs(scores)[rows])
        approvals += [item.labels[lemmas[row]] for row in rows]
    return np.vstack(inputs), np.array(approvals)
