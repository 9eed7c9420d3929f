"""How little the paraphraser's reading of the sentence changes when a candidate is put in."""

import numpy as np

from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import Family, Topic
from lexassist.engine.suggest.pool import Pool

_CHANGE = "word, layer 12"


def _values(pool: Pool) -> Values:
    assert pool.question.models.tryout
    return pool.question.models.tryout.measure(pool.question.window, pool.forms)


def _evidence(pool: Pool, row: int) -> str:
    change = np.exp(pool.shared(_values)[_CHANGE][row])
    degree = "hardly at all" if change < 0.1 else "a little" if change < 0.25 else "noticeably"
    return f"In this sentence it shifts the meaning {degree}."


FAMILY = Family("tryout", Topic.MEANING, lambda pool: pool.shared(_values), _evidence, late=True, needs_encoder=True)
