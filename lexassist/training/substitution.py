"""Fitting the substitution model to people's votes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from sklearn.linear_model import LogisticRegression

from lexassist.engine.calibration import calibration_inputs
from lexassist.engine.candidates import gather
from lexassist.engine.document_view import DocumentView
from lexassist.engine.models import Models
from lexassist.engine.pool import Pool, Question
from lexassist.engine.scorer import Scorer
from lexassist.engine.substitution import conditions, measure, narrow
from lexassist.storage.bundles import Array
from lexassist.text.progress import Progress, silent
from lexassist.training.labelled import Item
from lexassist.training.scorers import Example, fit_scorer
from lexassist.training.votes import count_votes

_SHARPNESS = 1.5  # a word that several people chose counts for more than its share: one vote is often idle


class Lessons:
    """Labelled items as examples. An item never sees the votes of its own document."""

    def __init__(self, models: Models, voters: Sequence[Item]) -> None:
        self.models = models
        sources = {item.source for item in voters}
        self._votes = cache(lambda source: count_votes(item for item in voters if item.source != source))
        self._source = lambda item: item.source if item.source in sources else None

    def pool(self, item: Item) -> Pool:
        words = DocumentView(item.manuscript.words, item.manuscript.length)
        return gather(Question(item.site.gap, words, replace(self.models, votes=self._votes(self._source(item)))))

    def early(self, items: Sequence[Item], progress: Progress = silent) -> Iterator[Example]:
        for done, item in enumerate(items, 1):
            if (pool := self.pool(item)).candidates:
                yield Example(measure(pool, late=False), vote_shares(item, pool), conditions(pool.question))
            progress("Measuring candidates", done, len(items))

    def late(self, items: Sequence[Item], progress: Progress = silent) -> Iterator[tuple[Item, list[str], Example]]:
        """Each item that has a shortlist, with its lemmas."""
        for done, item in enumerate(items, 1):
            pool = self.pool(item)
            if pool.candidates and (short := narrow(pool, measure(pool, late=False))):
                values = {name: np.asarray(column, np.float32) for name, column in short.values.items()}
                yield item, short.pool.lemmas, Example(values, vote_shares(item, short.pool), conditions(pool.question))
            progress("Measuring shortlists", done, len(items))


def labels_of(item: Item, pool: Pool) -> Array:
    """Each candidate's label, or NaN. People sometimes wrote the inflected form."""
    return np.array([item.labels.get(lemma, item.labels.get(form, np.nan)) for lemma, form in pool.candidates])


def vote_shares(item: Item, pool: Pool) -> Array:
    shares: Array = np.nan_to_num(labels_of(item, pool)) ** _SHARPNESS
    return shares / sum(label**_SHARPNESS for label in item.labels.values()) if shares.any() else shares


def fit_shortlist(lessons: Lessons, items: Sequence[Item], progress: Progress = silent) -> Scorer:
    examples = [replace(example, conditions={}) for example in lessons.early(items, progress)]
    return fit_scorer(examples, stretches=2)


def fit_acceptance(scored: Sequence[tuple[Item, list[str], Array]]) -> list[float]:
    """Weights for `acceptance`, from the share of Swords' judges who accepted each of the first ten words."""
    inputs, approvals = acceptance_rows(scored)
    labels, weights = np.repeat([1, 0], len(inputs)), np.concatenate([approvals, 1 - approvals])
    model = LogisticRegression(fit_intercept=False, C=100).fit(np.vstack([inputs, inputs]), labels, weights)
    return [float(weight) for weight in model.coef_[0]]


def acceptance_rows(scored: Sequence[tuple[Item, list[str], Array]]) -> tuple[Array, Array]:
    """The calibration inputs and the approval of the judged words among each item's first ten."""
    rows = [
        (inputs[row], item.labels[lemmas[row]])
        for item, lemmas, scores in scored
        for inputs in [calibration_inputs(scores)]
        for row in np.argsort(-scores)[:10]
        if lemmas[row] in item.labels
    ]
    return np.array([inputs for inputs, _ in rows]), np.array([approval for _, approval in rows])
