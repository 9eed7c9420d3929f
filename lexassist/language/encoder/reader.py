"""One unmasked pass over a sentence, through the adapter. The detector and the substituter both read its result."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexassist.language.encoder.adapter import Adapter
from lexassist.language.encoder.cache import ArrayCache, through_cache
from lexassist.language.encoder.predictor import Predictor
from lexassist.language.encoder.runner import END, START, Encoder, Packing
from lexassist.language.encoder.windows import quiet
from lexassist.storage.bundles import Array
from lexassist.text.spans import Span

_WORD = re.compile(r"[^\W_]+(?:'[^\W\d_]+)*(?:(?<=s)'(?= [a-z]))?|\S")
_MOST_PIECES_A_WORD = 5  # so that a stretch always fits the encoder
_STRETCH, _MARGIN = 80, 10  # words; a longer sentence is read in overlapping stretches


class Input(NamedTuple):
    """A stretch of a sentence as pieces, and the row of each word's first piece."""

    pieces: list[int]
    rows: list[int]


def word_spans(sentence: str) -> list[Span]:
    """What gets a state: words with their apostrophes, numbers, and single marks of punctuation."""
    return [Span(*match.span()) for match in _WORD.finditer(sentence)]


def inputs(encoder: Encoder, sentence: str, words: Sequence[Span]) -> Iterator[Input]:
    """The stretches of a sentence. Their `rows` cover each of `words` once, in order."""
    text = lowered if len(lowered := quiet(sentence)) == len(sentence) else sentence
    size = -(-len(words) // -(-len(words) // _STRETCH))
    for first in range(0, len(words), size):
        pieces, rows = [START], []
        for index in range(max(0, first - _MARGIN), min(len(words), first + size + _MARGIN)):
            start, end = words[index]
            if first <= index < first + size:
                rows.append(len(pieces))
            pieces += _pieces(encoder, " " * (start == 0 or text[start - 1] == " ") + text[start:end])
        yield Input([*pieces, END], rows)


@lru_cache(20_000)
def _pieces(encoder: Encoder, word: str) -> list[int]:
    pieces = encoder.pieces(word)
    return pieces if len(pieces) <= _MOST_PIECES_A_WORD else pieces[:3] + pieces[-2:]


@dataclass(frozen=True, eq=False)
class Reader:
    predictor: Predictor
    adapter: Adapter
    cache: ArrayCache

    def states(self, sentence: str) -> Array:
        """A row for each of the sentence's `word_spans`, as half floats."""
        return through_cache(self.cache, self.adapter.name, [sentence], lambda _: [self._read(sentence)])[0]

    def has_read(self, sentence: str) -> bool:
        return self.cache.get((self.adapter.name, sentence)) is not None

    def _read(self, sentence: str) -> Array:
        encoder, parts = self.predictor.encoder, []
        for pieces, rows in inputs(encoder, sentence, word_spans(sentence)):
            packing = Packing()
            packing.add(pieces)
            parts.append(encoder.last_states(packing, rows, self.adapter.matrices))
        return np.concatenate(parts, dtype=np.float16)
