"""How far the paraphrase encoder's representation of the sentence moves when a candidate is put in."""

import numpy as np

from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import SubstitutionFamily
from lexassist.engine.suggest.pool import CandidatePool

_QUOTED = "word, layer 12"  # the measure that the evidence describes


def _shifts(pool: CandidatePool) -> Values:
    return pool.query.models.meaning_shifts(pool.query.gap, pool.forms)


def _evidence(pool: CandidatePool, row: int) -> str:
    if not (shifts := pool.shared(_shifts)):
        return ""
    change = np.exp(shifts[_QUOTED][row])
    degree = "hardly at all" if change < 0.1 else "a little" if change < 0.25 else "noticeably"
    return f"In this sentence it shifts the meaning {degree}."


FAMILY = SubstitutionFamily("tryout", Topic.MEANING, lambda pool: pool.shared(_shifts), _evidence, late=True)
