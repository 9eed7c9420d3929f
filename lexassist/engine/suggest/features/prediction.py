"""How strongly the encoder predicts a candidate in the gap, with the written word masked."""

import numpy as np

from lexassist.engine.fit.encoder_features import similarity_to_prediction
from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.scoring.scorer import Values
from lexassist.engine.suggest.family import SubstitutionFamily
from lexassist.engine.suggest.pool import CandidatePool

_LEAST_LOG_P, _NOT_APPLICABLE = -22.0, -8


def _values(pool: CandidatePool) -> Values:
    query = pool.query
    if not query.masked:
        return {}
    [prediction] = query.masked
    log_p, pieces = prediction.score(pool.forms)
    is_whole = pieces == 1
    others = [value for word, value in prediction.likeliest.items() if word != query.written.form]
    log_p = np.maximum(log_p - (np.logaddexp.reduce(others) if others else 0), _LEAST_LOG_P)
    lift = np.where(is_whole, (log_p - 1.5 * pool.zipfs) / 2, np.nan)
    lift = np.nan_to_num(lift, nan=float(np.nanmean(lift)) if is_whole.any() else 0)
    return {
        "one piece": np.where(is_whole, log_p, _NOT_APPLICABLE),
        "first piece": np.where(is_whole, _NOT_APPLICABLE, log_p),
        "words like it": similarity_to_prediction(pool.vectors, prediction, query.models.vectors, query.gap.lemma),
        "several pieces": ~is_whole,
        "several pieces, common": ~is_whole * pool.zipfs,
        **pool.sense_support(lift),
    }


def _evidence(pool: CandidatePool, row: int) -> str:
    query, form = pool.query, pool.forms[row]
    if not query.masked:
        return ""
    expected = [word for word in query.masked[0].likeliest if word != query.written.form]
    if form not in expected:
        return "It is not among the words that the language model first expects here."
    place = expected.index(form) + 1
    return (
        f"The language model has it {'first' if place == 1 else f'at number {place}'} among other words for this place."
    )


FAMILY = SubstitutionFamily("prediction", Topic.SENTENCE, _values, _evidence)
