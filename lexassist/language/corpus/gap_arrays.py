"""Many gaps of a tagged text as arrays, with their positions in the parse. Nothing here reads the word in a gap."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexassist.language.corpus.tagged_text import LABEL_NUMBERS, POS_OF_TAG, TaggedText, spread
from lexassist.language.parsing.tokens import Gap
from lexassist.storage.bundles import Array

_MAX_DEPTH = 3


@dataclass(frozen=True)
class Gaps:
    """The fields of `Gap`, as arrays."""

    text: TaggedText
    first: Array
    stop: Array
    head: Array
    tag: Array

    @classmethod
    def of(cls, gaps: Sequence[Gap]) -> Gaps:
        sentences = {id(gap.sentence): gap.sentence for gap in gaps}
        text = TaggedText.of(sentences.values())
        starts = dict(zip(sentences, (text.openings + 1).tolist(), strict=True))
        rows = [(starts[id(g.sentence)], g.first, g.stop, g.head, LABEL_NUMBERS.get(g.tag, 0)) for g in gaps]
        start, first, stop, head, tag = np.array(rows, np.intp).reshape(-1, 5).T
        return cls(text, start + first, start + stop, start + head, tag)

    @classmethod
    def of_tokens(cls, text: TaggedText, tokens: Array) -> Gaps:
        return cls(text, tokens, tokens + 1, tokens, text.tag[tokens])

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def pos(self) -> Array:
        pos: Array = POS_OF_TAG[self.tag]
        return pos

    @cached_property
    def tokens(self) -> tuple[Array, Array]:
        """Every token inside a gap, as two arrays: gap numbers and tokens."""
        return spread(self.first, self.stop - self.first)

    @cached_property
    def top(self) -> Array:
        """The highest token of each gap in the dependency tree."""
        top = self.head
        for _ in range(_MAX_DEPTH):
            parent = self.text.parent[top]
            top = np.where(self.contain(slice(None), parent), parent, top)
        return top

    @cached_property
    def parent(self) -> Array:
        """The token that each gap depends on, or 0."""
        parent = self.text.parent[self.top]
        return np.where(self.contain(slice(None), parent), 0, parent)

    @cached_property
    def dependents(self) -> tuple[Array, Array]:
        """Every token that depends on a gap, as two arrays: gap numbers and tokens."""
        owners, tokens = self.tokens
        places, children = self.text.children.of(tokens)
        return self.outside(owners[places], children)

    def contain(self, gaps: Array | slice, tokens: Array) -> Array:
        inside: Array = (self.first[gaps] <= tokens) & (tokens < self.stop[gaps])
        return inside

    def outside(self, gaps: Array, tokens: Array) -> tuple[Array, Array]:
        kept = ~self.contain(gaps, tokens)
        return gaps[kept], tokens[kept]

    def around(self, before: int, after: int) -> Array:
        """A row of tokens for each of the `before` positions before the gaps and the `after` positions after them."""
        near = self.text.near
        return np.vstack([near(self.first, range(-before, 0)), near(self.stop - 1, range(1, after + 1))])
