"""Putting candidates into the sentence and measuring how far each moves the paraphraser's reading.

Encoding the sentence again for each candidate would cost its whole length. Here the sentence is encoded once, as
written, and a candidate adds only its own pieces and a neighbour on each side, which see the rest of that sentence.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexassist.language.corpus.vectors import unit
from lexassist.language.encoder.cache import ArrayCache, through_cache
from lexassist.language.encoder.layout import REPORTED_LAYERS
from lexassist.language.encoder.runner import END, START, Encoder, Packing
from lexassist.language.encoder.windows import Window
from lexassist.storage.bundles import Array

MEASURES = (
    *(f"word, layer {layer}" for layer in REPORTED_LAYERS),
    *(f"neighbours, layer {layer}" for layer in REPORTED_LAYERS),
    "sentence",
)


@dataclass(frozen=True)
class Tryout:
    encoder: Encoder
    cache: ArrayCache

    def measure(self, window: Window, forms: Sequence[str]) -> dict[str, Array]:
        """Each of `MEASURES` for each form: distances from the reading as written."""
        key = ("tryout", window)
        rows = np.array(through_cache(self.cache, key, forms, lambda missing: self._run(window, missing)))
        return dict(zip(MEASURES, rows.T, strict=True))

    def _run(self, window: Window, forms: list[str]) -> list[Array]:
        left, word, right = self.encoder.window_pieces(window)
        left, right = [START, *left], [*right, END]
        before, after = left[-1:], right[:1]
        packing = Packing()
        sentence = packing.add(left + word + right)
        redone = slice(len(left) - len(before), len(left) + len(word) + len(after))
        rest = (slice(0, redone.start), slice(redone.stop, sentence.stop))
        spelled = [self.encoder.word_pieces(window.cased(form)) for form in forms]
        tried = [packing.add(before + pieces + after, redone.start, rest) for pieces in spelled]
        states = self.encoder.states(packing)

        def parts(rows: slice) -> tuple[Array, Array]:
            own = states[:, rows.start + len(before) : rows.stop - len(after)].sum(axis=1)
            return own, states[:, rows].sum(axis=1) - own

        own, near = (np.stack(part) for part in zip(*map(parts, [redone, *tried]), strict=True))
        whole = states[-1, sentence].sum(axis=0) + own[:, -1] + near[:, -1] - own[0, -1] - near[0, -1]
        return list(np.column_stack([_distance(own), _distance(near), _distance(whole)]).astype(np.float32))


def _distance(vectors: Array) -> Array:
    """The logarithm of one minus the cosine, from the first row to each of the others."""
    units = unit(vectors)
    result: Array = np.log(np.maximum(1 - (units[1:] * units[0]).sum(axis=-1), 1e-5))
    return result
