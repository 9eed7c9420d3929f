"""How often a candidate has the gap's complement, dependency role and surrounding tags in the corpus."""

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.family import (
    Features,
    FitFamily,
    LexicalFeature,
    Scope,
    association,
    associations,
    corpus_name,
)
from lexassist.engine.scoring.reasons import times
from lexassist.language.corpus.hashing import ANY, STEP
from lexassist.language.corpus.slots import (
    SLOT_NAMES,
    VERB,
    Complements,
    complements_of,
    slots_of,
    subtree_keys,
    subtree_name,
)
from lexassist.language.corpus.tagged_text import LABEL_KEYS, LABELS
from lexassist.language.parsing.constructions import Complement
from lexassist.storage.bundles import Array

_COMPLEMENTS = {
    Complement.PASSIVE: "is passive",
    Complement.TWO_OBJECTS: "takes two objects",
    Complement.OBJECT: "takes an object",
    Complement.CLAUSE: "takes a clause",
    Complement.INFINITIVE: "takes an infinitive",
    Complement.GERUND: "takes an -ing form",
    Complement.ADJECTIVE: "takes an adjective",
    Complement.PARTICLE: "takes “{}”",
    Complement.PREPOSITION: "takes “{}”",
    Complement.NONE: "has no object",
}


def slot_counts(batch: Batch, slots: Array) -> tuple[Array, Array]:
    """How often each row's lemma fills these slots of its gap, and how often it would by chance."""
    seen = batch.counts.of(slots[..., batch.gap] + batch.lemma)
    return seen, batch.counts.of(slots + ANY)[..., batch.gap] * batch.share


def complements(batch: Batch) -> Complements:
    return complements_of(batch.gaps)


def _subtrees(batch: Batch) -> Array:
    return subtree_keys(batch.gaps)


def _slots(batch: Batch) -> tuple[Array, Array]:
    return slot_counts(batch, slots_of(batch.gaps, batch.shared(_subtrees)))


def _table_1(batch: Batch) -> Features:
    gaps, rows, ones = batch.gaps, np.arange(len(batch)), np.ones(len(batch), np.float32)

    def subtree(row: int) -> str:
        return f"{batch.candidate(row).lemma}, {subtree_name(gaps, batch.gap[row])}"

    def form_and_tag(row: int) -> str:
        return f"{batch.candidate(row).form}, {LABELS[gaps.tag[batch.gap[row]]]}"

    yield LexicalFeature("subtree", rows, batch.lemma * STEP + batch.shared(_subtrees)[batch.gap], ones, subtree)
    tagged_forms = batch.records["form"] * STEP + LABEL_KEYS[gaps.tag][batch.gap]
    yield LexicalFeature("unigram+pos", rows, tagged_forms, ones, form_and_tag)


def _additions(batch: Batch) -> Features:
    # A phrasal verb is counted with its complements, and in no other slot.
    counted = batch.single | (np.arange(len(SLOT_NAMES)) == 0)[:, None]
    for name, seen, expected in zip(SLOT_NAMES, *(counts * counted for counts in batch.shared(_slots)), strict=True):
        yield from associations(f"with this {name}" if name in SLOT_NAMES[:3] else f"with the {name}", seen, expected)


def _evidence(batch: Batch, row: int) -> str:
    gap, lemma, uses = batch.gap[row], batch.candidate(row).lemma, batch.lemma_counts[1][row]
    if not uses:
        return f"There is no record of how “{lemma}” behaves as this part of speech in {corpus_name(batch)}."
    seen, expected = (counts[:, row] for counts in batch.shared(_slots))
    kind, token, _ = (column[gap] for column in batch.shared(complements))
    if kind != Complement.NONE or batch.gaps.pos[gap] == VERB:
        usage = _COMPLEMENTS[Complement(kind)].format(batch.gaps.text.word(token))
        return f"Of its uses in {corpus_name(batch)}, “{lemma}” {usage} in {min(seen[0] / uses, 1):.0%}."
    role = SLOT_NAMES.index("role")
    if not seen[role]:
        return f"“{lemma}” is hardly ever in this grammatical role in {corpus_name(batch)}."
    where, rate = corpus_name(batch), "more" if association(seen[role], expected[role]) > 0 else "less"
    return f"“{lemma}” has this grammatical role {times(seen[role])} in {where}, {rate} readily than most words."


FAMILY = FitFamily("grammar", Scope.SENTENCE, "Grammar", _evidence, _table_1, _additions)
