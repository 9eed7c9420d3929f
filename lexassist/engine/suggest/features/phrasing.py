"""Relatives in Context: the longest phrase that a candidate makes in the corpus, and the syntactic filter."""

import numpy as np

from lexassist.engine.fit.features import phrases
from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import SubstitutionFamily
from lexassist.engine.suggest.pool import CandidatePool
from lexassist.engine.suggest.relatives.complements import complement_fit
from lexassist.engine.suggest.relatives.matches import context_matches


def _values(pool: CandidatePool) -> Values:
    batch, [*rows, written] = pool.query.models.fit.look_up(pool.choice)
    matches, complements = context_matches(batch), complement_fit(batch)
    length = matches.length[rows]
    return {
        "longest phrase": length,
        "longest phrase, against yours": length - matches.length[written],
        "hits": np.log1p(matches.hits[rows]) * (length > 1),
        "verb frame": complements.allowed[rows],
        "usual complement": complements.usual[rows],
    }


def _evidence(pool: CandidatePool, row: int) -> str:
    return pool.query.models.fit.evidence(phrases.FAMILY, pool.choice, row, pool.query.words)


FAMILY = SubstitutionFamily("phrasing", Topic.PHRASING, _values, _evidence)
