"""How often writers choose a word over its synonyms, beyond what its frequency explains."""

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.family import Features, FitFamily, Scope, corpus_name, per_word
from lexassist.engine.scoring.reasons import Topic
from lexassist.language.corpus.hashing import phrase_key
from lexassist.language.corpus.slots import POS_SLOTS
from lexassist.language.words.lexicon import PARTS_OF_SPEECH, load_lexicon


def _table_1(batch: Batch) -> Features:
    yield per_word("unigram", batch, np.ones(len(batch), bool))


def _evidence(batch: Batch, row: int) -> str:
    lemma, pos = batch.candidate(row).lemma, batch.gaps.pos[batch.gap[row]]
    synonyms = load_lexicon().synonyms(lemma, PARTS_OF_SPEECH[pos : pos + 1])
    keys = np.array([phrase_key(word)[0] for word in synonyms], np.uint64)
    uses, total = batch.lemma_counts[1][row], batch.counts.of(keys + POS_SLOTS[pos]).sum()
    if len(synonyms) < 2 or not total:
        return f"“{lemma}” has no synonyms to be compared with in {corpus_name(batch)}."
    share = "under 1%" if uses < total / 100 else f"{uses / total:.0%}"
    return f"“{lemma}” makes up {share} of the uses of it and its synonyms in {corpus_name(batch)}."


FAMILY = FitFamily("preference", Scope.WORD, Topic.WORD, _evidence, _table_1)
