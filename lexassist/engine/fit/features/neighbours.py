"""How often a candidate co-occurs with the words near its gap."""

from typing import NamedTuple

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.family import (
    DenseFeature,
    Features,
    FitFamily,
    LexicalFeature,
    Scope,
    association,
    corpus_name,
)
from lexassist.engine.scoring.reasons import times
from lexassist.language.corpus.counts import WINDOW_REACH, window_keys
from lexassist.language.corpus.slots import ANYWHERE
from lexassist.language.corpus.tagged_text import IS_CONTENT, IS_WORD
from lexassist.storage.bundles import Array

# The lexical-choice paper's window, and a wider one in which only content words count.
BEFORE, AFTER = 3, 2
_WIDE = 12


class Pairs(NamedTuple):
    """Pairs of a row and a token near its gap, with the seen and the expected co-occurrence count of their lemmas."""

    rows: Array
    tokens: Array
    seen: Array
    expected: Array


def _pairs(batch: Batch, tokens: Array, wanted: Array) -> Pairs:
    gaps, tokens = np.nonzero(wanted.T)[0], tokens.T[wanted.T]
    lemmas = batch.gaps.text.lemma_keys(tokens)
    chance = batch.counts.of(lemmas + ANYWHERE) * (2 * WINDOW_REACH / batch.totals[0])
    places, rows = batch.rows_of(gaps)
    seen = batch.counts.of(window_keys(lemmas[places], batch.lemma[rows]))
    expected = chance[places] * batch.lemma_counts[0][rows]
    # A pair with an unseen word can only be found through a hash collision.
    return Pairs(rows, tokens[places], seen * (expected > 0), expected)


def window_pairs(batch: Batch) -> Pairs:
    tokens = batch.gaps.around(BEFORE, AFTER)
    return _pairs(batch, tokens, IS_WORD[batch.gaps.text.tag[tokens]])


def _topic_pairs(batch: Batch) -> Pairs:
    tokens = batch.gaps.around(_WIDE, _WIDE)
    tokens[_WIDE - BEFORE : _WIDE + AFTER] = 0
    return _pairs(batch, tokens, IS_CONTENT[batch.gaps.text.tag[tokens]])


def _table_1(batch: Batch) -> Features:
    text, pairs = batch.gaps.text, batch.shared(window_pairs)
    rows, tokens, seen, expected = (column[pairs.seen > 0] for column in pairs)
    # The sigmoid of log(seen / expected). That of a pair never seen is 0.
    pmi = seen / (seen + expected)
    yield LexicalFeature("pmi", rows, text.lemma_keys(tokens), pmi, lambda entry: text.words[text.lemma[tokens[entry]]])
    yield DenseFeature("pmiavg", batch.total(rows, pmi) / (BEFORE + AFTER))


def _additions(batch: Batch) -> Features:
    near, far = batch.shared(window_pairs), batch.shared(_topic_pairs)
    content = IS_CONTENT[batch.gaps.text.tag[near.tokens]]
    far_words = batch.total(far.rows, np.ones(len(far.rows)))
    for strength, smoothing in {"faint": 0.3, "firm": 5.0}.items():
        values = association(near.seen, near.expected, smoothing)
        yield DenseFeature(f"near content words, {strength}", batch.total(near.rows, values * content))
        yield DenseFeature(f"near function words, {strength}", batch.total(near.rows, values * ~content))
        topic = batch.total(far.rows, association(far.seen, far.expected, smoothing))
        yield DenseFeature(f"further words, {strength}", topic / np.sqrt(1 + far_words))


def _strongest_pairs(batch: Batch) -> dict[int, tuple[int, float]]:
    """For each row that has one, the content word most associated with it, and their count."""
    both = zip(batch.shared(window_pairs), batch.shared(_topic_pairs), strict=True)
    rows, tokens, seen, expected = map(np.concatenate, both)
    associated = np.flatnonzero((seen > expected) & IS_CONTENT[batch.gaps.text.tag[tokens]])
    rising = associated[association(seen[associated], expected[associated]).argsort()]
    ties = zip(tokens[rising].tolist(), seen[rising].tolist(), strict=True)
    return dict(zip(rows[rising].tolist(), ties, strict=True))


def _evidence(batch: Batch, row: int) -> str:
    text, lemma = batch.gaps.text, batch.candidate(row).lemma
    if not (tie := batch.shared(_strongest_pairs).get(row)):
        return f"In {corpus_name(batch)}, “{lemma}” has no tie to the words round it here."
    token, seen = tie
    return f"In {corpus_name(batch)}, “{lemma}” comes near “{text.words[text.lemma[token]]}” {times(seen)}."


FAMILY = FitFamily("neighbours", Scope.SENTENCE, "The words round it", _evidence, _table_1, _additions)
