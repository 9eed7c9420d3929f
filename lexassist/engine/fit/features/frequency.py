"""How common a candidate is, whatever the sentence."""

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.family import DenseFeature, Features, FitFamily, Scope, association, corpus_name
from lexassist.engine.scoring.reasons import Topic, times
from lexassist.language.corpus.hashing import ANY
from lexassist.language.corpus.slots import ANYWHERE
from lexassist.storage.bundles import Array

_UNSEEN = 0.3
_MILLION = 1e6


def _uses(batch: Batch) -> tuple[Array, Array, Array]:
    """The counts of each row's form, lemma, and lemma as this part of speech. A phrase's are at least its form's."""
    form = batch.counts.of(batch.records["form"])
    floor = form * ~batch.single
    return form, np.maximum(batch.lemma_counts[0], floor), np.maximum(batch.lemma_counts[1], floor)


def _log_rate(batch: Batch, counts: Array) -> Array:
    rate: Array = np.log((counts + _UNSEEN) * (_MILLION / batch.totals[0]))
    return rate


def _table_1(batch: Batch) -> Features:
    yield DenseFeature("frequency", _log_rate(batch, batch.shared(_uses)[2]))


def _additions(batch: Batch) -> Features:
    form, lemma, as_pos = batch.shared(_uses)
    yield DenseFeature("frequency of the form", _log_rate(batch, form))
    yield DenseFeature("frequency as any part of speech", _log_rate(batch, lemma))
    yield DenseFeature("unseen as this part of speech", (as_pos == 0).astype(np.float32))
    # The general frequency list has no phrases, so a phrase's value is capped by its rate in the corpus.
    ceiling = np.where(batch.single, np.inf, _log_rate(batch, lemma) / np.float32(np.log(10)) + 3)
    for name in ("form", "lemma"):
        yield DenseFeature(f"general frequency of the {name}", np.minimum(batch.records[f"{name}_zipf"], ceiling))
    own = batch.counts.in_own_writing(np.append(batch.lemma, ANY) + ANYWHERE)
    yield DenseFeature("frequency in your own writing", association(own[:-1], lemma * own[-1] / batch.totals[0]))


def _evidence(batch: Batch, row: int) -> str:
    lemma, uses = batch.candidate(row).lemma, batch.shared(_uses)[1][row]
    if own := batch.counts.own_lemma(lemma):
        return f"“{lemma}” occurs {times(own)} in your own writing."
    if not uses:
        return f"“{lemma}” does not occur in {corpus_name(batch)}."
    return f"“{lemma}” occurs {times(uses)} in {corpus_name(batch)}, of {batch.totals[0] / _MILLION:.0f} million words."


FAMILY = FitFamily("frequency", Scope.WORD, Topic.WORD, _evidence, _table_1, _additions)
