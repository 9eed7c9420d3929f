"""Whether the corpus has the n-grams that a candidate would make."""

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.family import DenseFeature, Features, FitFamily, Scope, associations, corpus_name
from lexassist.engine.fit.ngrams import WINDOWS, context_keys, window_counts, window_lengths, window_phrase
from lexassist.engine.scoring.reasons import Topic, times
from lexassist.language.corpus.counts import LONGEST_NGRAM
from lexassist.storage.bundles import Array


def _additions(batch: Batch) -> Features:
    counts = batch.shared(window_counts)
    seen = dict(zip(WINDOWS, counts, strict=True))
    before, after = batch.shared(context_keys)
    contexts = batch.counts.of(np.array([before[1], before[2], after[1], after[2]]))
    last, last_two, following, following_two = contexts[:, batch.gap]
    # What each count would be if the phrase's two ends were independent, given its middle.
    expected = {
        (1, 0): seen[0, 0] * last / batch.totals[0],
        (0, 1): seen[0, 0] * following / batch.totals[0],
        (2, 0): seen[1, 0] * last_two / np.maximum(last, 1),
        (0, 2): seen[0, 1] * following_two / np.maximum(following, 1),
        (1, 1): seen[1, 0] * seen[0, 1] / np.maximum(seen[0, 0], 1),
    }
    for window, count in expected.items():
        yield from associations(f"phrase with {window[0]} before and {window[1]} after", seen[window], count)
    for length in range(4, LONGEST_NGRAM + 1):
        first = WINDOWS.index((0, length - 1))
        total = np.asarray(sum(counts[first : first + length]))
        yield DenseFeature(f"phrases of {length} tokens", np.log1p(total))


def _lengths_in_words(batch: Batch) -> Array:
    return window_lengths(batch, punctuation=False)


def _evidence(batch: Batch, row: int) -> str:
    counts = batch.shared(window_counts)[:, row].tolist()
    lengths = batch.shared(_lengths_in_words)[:, batch.gap[row]].tolist()
    windows = [window for window, length in enumerate(lengths) if length]
    if found := [window for window in windows if counts[window]]:
        best = max(found, key=lambda window: (lengths[window], counts[window]))
        return f"“{window_phrase(batch, row, best)}” occurs {times(counts[best])} in {corpus_name(batch)}."
    if not windows:
        return "No words stand beside this one to make a phrase."
    return f"“{window_phrase(batch, row, windows[0])}” does not occur in {corpus_name(batch)}."


FAMILY = FitFamily("phrases", Scope.SENTENCE, Topic.PHRASING, _evidence, additions=_additions)
