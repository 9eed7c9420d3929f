"""The doubt model: a max-ent choice between keeping a suspect as it is and each of its candidate edits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lexassist.engine.document.tracked_counts import TrackedCounts
from lexassist.engine.doubt.edits import EditOption, Suspect, options_for
from lexassist.engine.doubt.features import Columns, document_features, sentence_features
from lexassist.engine.model_interface import Models
from lexassist.engine.scoring.calibration import sigmoid
from lexassist.engine.scoring.maxent import softmax
from lexassist.engine.scoring.reasons import Contributions
from lexassist.engine.scoring.scorer import Scorer
from lexassist.language.threads import with_one_blas_thread
from lexassist.storage.bundles import Array

_KEPT_EDITS = 6
_part = lru_cache(16)(Scorer.only)


@dataclass(frozen=True, eq=False, slots=True)
class Judgement:
    """What the sentence alone says of a suspect: its likeliest options, with their scores and features.

    The second option, to reword, also has the probability of the edits that were dropped.
    """

    suspect: Suspect
    options: tuple[EditOption, ...]
    scores: Array
    features: tuple[str, ...]
    values: Array


@dataclass(frozen=True, eq=False)
class Doubt:
    """A judgement with the document taken into account. `chances` has a probability for each option."""

    judgement: Judgement
    chances: Array
    document_values: Columns

    @property
    def confidence(self) -> float:
        """The chance that the text is right as written."""
        return float(self.chances[0])

    def contributions(self, models: Models) -> Contributions:
        """The terms of each option's log-odds against keeping the text."""
        values = dict(zip(self.judgement.features, self.judgement.values, strict=True)) | self.document_values
        return Contributions.of(models.scorers[scorer_name(self.judgement.suspect)], values).relative_to(0)


def scorer_name(suspect: Suspect) -> str:
    return "missing" if suspect.is_missing else "doubt"


def measure(models: Models, suspects: Sequence[Suspect]) -> Iterator[tuple[list[EditOption], Columns]]:
    """Each suspect's options, and the features that depend on its sentence alone."""
    places = [(suspect.gap, suspect.is_missing, suspect.scores) for suspect in suspects]
    for suspect, views in zip(suspects, models.suspect_views(places), strict=True):
        options = options_for(models, suspect, views)
        yield options, sentence_features(models, suspect, options, views)


@with_one_blas_thread
def judge(models: Models, suspects: Sequence[Suspect]) -> list[Judgement]:
    judgements = []
    for suspect, (options, columns) in zip(suspects, measure(models, suspects), strict=True):
        scores = _scores(models, suspect, columns)
        edits = 2 + np.argsort(-scores[2:], kind="stable")
        scores[1] = np.logaddexp.reduce(scores[[1, *edits[_KEPT_EDITS:]]])
        rows = [0, 1, *edits[:_KEPT_EDITS]]
        values = np.array([*columns.values()], np.float32)[:, rows]
        kept = tuple(options[row] for row in rows)
        judgements.append(Judgement(suspect, kept, scores[rows], tuple(columns), values))
    return judgements


def weigh(models: Models, judgement: Judgement, words: TrackedCounts, error_rate: float) -> Doubt:
    """Add what the document says. Nothing is encoded or looked up in the corpus again."""
    columns = document_features(models, judgement.suspect, judgement.options, words, error_rate)
    return Doubt(judgement, softmax(judgement.scores + _scores(models, judgement.suspect, columns)), columns)


def screened_chance(models: Models, odds: Array, error_rate: float) -> Array:
    """The calibrated chance of a fault, from the screening's log-odds and the document's rate of suspects alone."""
    for_odds, for_rate, constant = models.settings["screening"]
    return sigmoid(for_odds * odds + for_rate * np.log(error_rate) + constant)


def _scores(models: Models, suspect: Suspect, columns: Columns) -> Array:
    return _part(models.scorers[scorer_name(suspect)], tuple(columns)).scores(columns)
