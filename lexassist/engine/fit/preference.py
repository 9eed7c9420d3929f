"""How often writers choose a word over its rivals, beyond what its frequency explains."""

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.family import Family, Features, per_word


def _table_1(batch: Batch) -> Features:
    yield per_word("unigram", batch, np.ones(len(batch), bool))


def _evidence(batch: Batch, row: int) -> str:
    return f"How often writers choose “{batch.candidate(row).lemma}” where one of its synonyms would do."


PREFERENCE = Family("preference", _evidence, _table_1)
