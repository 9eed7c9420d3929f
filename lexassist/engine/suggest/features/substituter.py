"""How likely people are to put a candidate in the word's place, by the substituter."""

import numpy as np

from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import SubstitutionFamily
from lexassist.engine.suggest.pool import CandidatePool
from lexassist.storage.bundles import Array

_LEAST_LOG_P, _NOT_APPLICABLE = -16.0, -8
_LIKELY, _POSSIBLE = np.log([0.05, 0.005])


def _by_vector(pool: CandidatePool) -> Array:
    """Each candidate's log-probability among the pool, by its word vector."""
    assert pool.query.substitutes
    logits = pool.vectors @ pool.query.substitutes.meaning + pool.zipfs - 2 * np.char.count(pool.lemmas, " ").clip(0, 1)
    log_p: Array = np.maximum(logits - np.logaddexp.reduce(logits), _LEAST_LOG_P)
    return log_p


def _values(pool: CandidatePool) -> Values:
    if not (substitutes := pool.query.substitutes):
        return {}
    log_p, pieces = substitutes.prediction.score(pool.lemmas)
    log_p, is_whole, by_vector = np.maximum(log_p, _LEAST_LOG_P), pieces == 1, _by_vector(pool)
    is_phrase = np.array([not lemma.isalpha() for lemma in pool.lemmas])
    return {
        "one piece": np.where(is_whole, log_p, _NOT_APPLICABLE),
        "first piece": np.where(is_whole | is_phrase, _NOT_APPLICABLE, log_p),
        "a phrase's first word": np.where(is_phrase, log_p, _NOT_APPLICABLE),
        "meaning": by_vector,
        "meaning, if in pieces": np.where(is_whole, _NOT_APPLICABLE, by_vector),
        **pool.sense_support(np.where(is_whole, (log_p + by_vector) / 2, by_vector)),
    }


def _evidence(pool: CandidatePool, row: int) -> str:
    if not pool.query.substitutes:
        return ""
    log_p = pool.shared(_by_vector)[row]
    degree = "close to" if log_p > _LIKELY else "near" if log_p > _POSSIBLE else "some way from"
    return f"It is {degree} what the word means in this sentence."


FAMILY = SubstitutionFamily("substituter", Topic.MEANING, _values, _evidence)
