"""Relatives in Context: the longest phrase that a candidate makes in the corpus, and the syntactic filter."""

import numpy as np

from lexassist.engine.features.family import Family, Topic
from lexassist.engine.pool import Pool
from lexassist.engine.relatives import complement_fit, context_matches
from lexassist.engine.scorer import Values


def _values(pool: Pool) -> Values:
    counts = pool.question.models.fit.counts
    matches, complements = context_matches(pool.choice, counts), complement_fit(pool.choice, counts)
    return {
        "longest phrase": matches.length[:-1],
        "longest phrase, against yours": matches.length[:-1] - matches.length[-1],
        "hits": np.log1p(matches.hits[:-1]) * (matches.length[:-1] > 1),
        "verb frame": complements.allowed[:-1],
        "usual complement": complements.usual[:-1],
    }


def _evidence(pool: Pool, row: int) -> str:
    return pool.question.models.fit.evidence("phrases", pool.choice, row, pool.question.words)


FAMILY = Family("phrasing", Topic.PHRASING, _values, _evidence)
