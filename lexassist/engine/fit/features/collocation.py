"""How often a candidate occurs in the gap's dependency arcs: *heavy* rain, *conduct* research."""

from typing import NamedTuple

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.family import DenseFeature, Features, FitFamily, Scope, association, associations, corpus_name
from lexassist.engine.scoring.reasons import times
from lexassist.language.corpus.arcs import AS_DEPENDENT, links_of
from lexassist.language.corpus.hashing import ANY
from lexassist.language.corpus.tagged_text import IS_CONTENT, among
from lexassist.storage.bundles import Array

_KINDS = ("governor", "object", "modifier", "other dependent", "function word")
_GOVERNOR, _OBJECT, _MODIFIER, _OTHER, _FUNCTION_WORD = range(len(_KINDS))
_KIND_OF_DEP = np.select([among("dobj nsubjpass"), among("amod compound advmod acomp")], [_OBJECT, _MODIFIER], _OTHER)


class CountedArcs(NamedTuple):
    rows: Array
    partners: Array
    kinds: Array
    seen: Array
    expected: Array


def counted_arcs(batch: Batch) -> CountedArcs:
    text, links = batch.gaps.text, links_of(batch.gaps)
    content = IS_CONTENT[text.tag[links.partner]]
    kinds = np.where(content, _KIND_OF_DEP[text.dep[links.partner]], _FUNCTION_WORD)
    kinds[links.factor == AS_DEPENDENT] = _GOVERNOR
    with_any = batch.counts.of(links.context + ANY * links.factor)
    places, rows = batch.rows_of(links.gap)
    seen = batch.counts.of(links.context[places] + batch.lemma[rows] * links.factor[places])
    expected = with_any[places] * (batch.share * batch.single)[rows]
    return CountedArcs(rows, links.partner[places], kinds[places], seen, expected)


def _additions(batch: Batch) -> Features:
    arcs = batch.shared(counted_arcs)
    cells = arcs.kinds * len(batch) + arcs.rows
    for feature in associations("", arcs.seen, arcs.expected):
        totals = np.bincount(cells, feature.values, len(_KINDS) * len(batch)).astype(np.float32)
        for kind, values in zip(_KINDS, totals.reshape(len(_KINDS), len(batch)), strict=True):
            yield DenseFeature(f"with its {kind}{feature.name}", values)


def _strongest_arcs(batch: Batch) -> dict[int, int]:
    """For each row that has arcs, the one whose count is furthest from chance. Arcs to content words come first."""
    arcs = batch.shared(counted_arcs)
    rising = np.lexsort([np.abs(association(arcs.seen, arcs.expected, 0.1)), arcs.kinds != _FUNCTION_WORD])
    return dict(zip(arcs.rows[rising].tolist(), rising.tolist(), strict=True))


def _evidence(batch: Batch, row: int) -> str:
    text, arcs, lemma = batch.gaps.text, batch.shared(counted_arcs), batch.candidate(row).lemma
    if not batch.single[row]:
        return "Only single words are counted in pairs."
    if (best := batch.shared(_strongest_arcs).get(row)) is None:
        return "No other word of the sentence is tied to this one."
    pair = f"“{lemma}” and “{text.words[text.lemma[arcs.partners[best]]]}”"
    if not arcs.seen[best]:
        return f"{pair} never go together like this in {corpus_name(batch)}."
    only = "only " if arcs.seen[best] < arcs.expected[best] else ""
    return f"{pair} go together like this {only}{times(arcs.seen[best])} in {corpus_name(batch)}."


FAMILY = FitFamily("collocation", Scope.SENTENCE, "The words it goes with", _evidence, additions=_additions)
