"""The corpus counts of every n-gram that a candidate would make with the words on either side of its gap."""

import numpy as np

from lexassist.engine.fit.batch import Batch
from lexassist.language.corpus.counts import LONGEST_NGRAM
from lexassist.language.corpus.hashing import POWERS, STEP, power
from lexassist.language.corpus.tagged_text import CLOSING, IS_WORD
from lexassist.language.words.articles import indefinite_article
from lexassist.storage.bundles import Array

REACH = LONGEST_NGRAM - 1
# A window is the number of tokens that it takes before the gap and after it. Shorter ones come first.
WINDOWS = [(before, width - before) for width in range(LONGEST_NGRAM) for before in range(width + 1)]


def _context_tokens(batch: Batch) -> Array:
    return batch.gaps.around(REACH, REACH)


def context_keys(batch: Batch) -> tuple[Array, Array]:
    """Two arrays with a column for each gap. Row n has the key of the n tokens before it, or of the n after it."""
    forms = batch.gaps.text.form_keys(batch.shared(_context_tokens))
    before, after = np.zeros((2, REACH + 1, len(batch.gaps)), np.uint64)
    for taken in range(REACH):
        before[taken + 1] = forms[REACH - 1 - taken] * POWERS[taken] + before[taken]
        after[taken + 1] = after[taken] * STEP + forms[REACH + taken]
    return before, after


def window_counts(batch: Batch) -> Array:
    """A row of counts for each of WINDOWS. A window is looked up only if the shorter ones within it occur."""
    before, after = batch.shared(context_keys)
    form, shift = batch.records["form"], power(batch.records["size"])
    levels = [batch.counts.of(form)[None]]
    for width in range(1, LONGEST_NGRAM):
        alive = np.ones((width + 1, len(batch)), bool)
        alive[1:] = levels[-1] > 0
        alive[:-1] &= levels[-1] > 0
        taken, rows = alive.nonzero()
        levels.append(np.zeros(alive.shape, np.float32))
        if len(rows):
            gaps, left = batch.gap[rows], width - taken
            keys = (before[taken, gaps] * shift[rows] + form[rows]) * POWERS[left] + after[left, gaps]
            levels[-1][alive] = batch.counts.of(keys)
    return np.vstack(levels)


def window_lengths(batch: Batch, *, punctuation: bool = True) -> Array:
    """A row for each of WINDOWS, with its number of tokens around each gap. Sentence boundaries do not count."""
    text, tokens = batch.gaps.text, batch.shared(_context_tokens)
    counted = text.form[tokens] > CLOSING if punctuation else IS_WORD[text.tag[tokens]]
    running = np.vstack([np.zeros(len(batch.gaps), int), counted.cumsum(axis=0)])
    before, after = np.array(WINDOWS).T
    lengths: Array = running[REACH + after] - running[REACH - before]
    return lengths


def window_phrase(batch: Batch, row: int, window: int) -> str:
    """The text of a window, with a row's candidate in the gap."""
    text, (before, after) = batch.gaps.text, WINDOWS[window]
    tokens = batch.shared(_context_tokens)[REACH - before : REACH + after, batch.gap[row]]
    words = [text.word(token) if text.form[token] > CLOSING else "" for token in tokens]
    words.insert(before, batch.candidate(row).form)
    if before and words[before - 1] in ("a", "an"):
        words[before - 1] = indefinite_article(words[before])
    spaced = ("" if word[0] in ",.;:?!)'" or word == "n't" else " " for word in words if word)
    return "".join(space + word for space, word in zip(spaced, filter(None, words), strict=True)).strip()
