"""The lexical-choice model's scores for each candidate, relative to those for the written word."""

import numpy as np

from lexassist.engine.fit.family import FitFamily
from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import SubstitutionFamily
from lexassist.engine.suggest.pool import CandidatePool


def _values(pool: CandidatePool) -> Values:
    fit = pool.query.models.fit
    scores = fit.sentence_values([pool.choice])
    leads = {name: column[:-1] - column[-1] for name, column in scores.items()}
    context = np.sum([leads[family.name] for family in fit.context_families], axis=0)
    total = np.sum([*scores.values()], axis=0)[:-1]
    return leads | {"in all": total - np.logaddexp.reduce(total)} | pool.sense_support(context)


def _deciding_families(pool: CandidatePool) -> list[FitFamily]:
    """For each candidate, the family that does most to lift it above the others, or to hold it below them."""
    fit = pool.query.models.fit
    families = [family for family in fit.context_families if family.topic != Topic.PHRASING]  # that is shown apart
    by_name = fit.sentence_values([pool.choice])
    scores = np.column_stack([by_name[family.name][:-1] for family in families])
    lifts = scores - scores.mean(axis=0)
    return [families[column] for column in (lifts * lifts.sum(axis=1, keepdims=True)).argmax(axis=1)]


def _evidence(pool: CandidatePool, row: int) -> str:
    return pool.query.models.fit.evidence(pool.shared(_deciding_families)[row], pool.choice, row, pool.query.words)


FAMILY = SubstitutionFamily("fit", Topic.SENTENCE, _values, _evidence)
