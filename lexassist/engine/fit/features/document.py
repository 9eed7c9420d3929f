"""Whether the rest of the document uses a candidate. The word in the gap is never counted."""

from functools import lru_cache

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.family import DenseFeature, Features, FitFamily, Scope, associations, per_word
from lexassist.engine.scoring.reasons import Topic, times
from lexassist.language.parsing.tokens import Candidate
from lexassist.language.words.inflection import base_form
from lexassist.storage.bundles import Array


@lru_cache(20_000)
def _spellings(candidate: Candidate) -> tuple[str, str]:
    return candidate.form, base_form(candidate.lemma)


def _uses(batch: Batch) -> tuple[Array, Array, Array]:
    """For each row, outside its gap: the uses of its form, the uses of its lemma, and the document's length."""
    uses: list[int] = []
    lengths = []
    for candidates, around in zip(batch.sets, batch.surroundings, strict=True):
        forms, lemmas = around.words.form_uses, around.words.lemma_uses
        own_forms, own_lemmas = around.written.count, [*map(base_form, around.written)].count
        for form, lemma in map(_spellings, candidates):
            uses += (forms(form) - own_forms(form), lemmas(lemma) - own_lemmas(lemma))
        lengths.append(max(around.words.length - len(around.written), 0))
    of_form, of_lemma = np.maximum(np.array(uses, np.float32).reshape(-1, 2).T, 0)
    return of_form, np.maximum(of_form, of_lemma), np.array(lengths, np.float32)[batch.gap]


def _table_1(batch: Batch) -> Features:
    of_form, of_lemma, _ = batch.shared(_uses)
    used = of_lemma > 0
    rivals = np.bincount(batch.gap, used, len(batch.gaps))[batch.gap] - used
    for name, holds in {"cache": of_form > 0, "cache_l": used, "cache_o": rivals > 0}.items():
        yield DenseFeature(name, holds.astype(np.float32))
        yield per_word(name, batch, holds)


def _additions(batch: Batch) -> Features:
    of_form, of_lemma, length = batch.shared(_uses)
    # A phrase's uses are not counted, so its absence says nothing.
    words = length * batch.single
    yield from associations("uses of the form", of_form, words * 10 ** (batch.records["form_zipf"] - 9))
    yield from associations("uses of the lemma", of_lemma, words * batch.lemma_counts[0] / batch.totals[0])
    yield DenseFeature("number of uses of the form", np.log1p(of_form))
    yield DenseFeature("number of uses of the lemma", np.log1p(of_lemma))


def _evidence(batch: Batch, row: int) -> str:
    return uses_in_document(batch.candidate(row).lemma, batch.shared(_uses)[1][row])


def uses_in_document(lemma: str, uses: float) -> str:
    """The evidence of this family, which the substitution family of the same name gives too."""
    if not lemma.isalpha():
        return "Only single words are counted in this document."
    if not uses:
        return f"You use “{lemma}” nowhere else in this document."
    return f"You use “{lemma}” {times(uses, exact=True)} elsewhere in this document."


FAMILY = FitFamily("document", Scope.DOCUMENT, Topic.DOCUMENT, _evidence, _table_1, _additions)
