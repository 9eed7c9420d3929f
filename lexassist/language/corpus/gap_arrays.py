"""Many gaps of a tagged text at once, and their places in the parse. Nothing here reads a word inside a gap."""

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
    def of(cls, gaps: Sequence[Gap]) -> "Gaps":
        sentences = {id(gap.sentence): gap.sentence for gap in gaps}
        text = TaggedText.of(sentences.values())
        starts = dict(zip(sentences, (text.openings + 1).tolist(), strict=True))
        rows = [(starts[id(g.sentence)], g.first, g.stop, g.head, LABEL_NUMBERS.get(g.tag, 0)) for g in gaps]
        start, first, stop, head, tag = np.array(rows, np.intp).reshape(-1, 5).T
        return cls(text, start + first, start + stop, start + head, tag)

    @classmethod
    def of_tokens(cls, text: TaggedText, tokens: Array) -> "Gaps":
        return cls(text, tokens, tokens + 1, tokens, text.tag[tokens])

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def pos(self) -> Array:
        pos: Array = POS_OF_TAG[self.tag]
        return pos

    @cached_property
    def tokens(self) -> tuple[Array, Array]:
        """Each token inside a gap, as the gap's number and the token."""
        return spread(self.first, self.stop - self.first)

    @cached_property
    def top(self) -> Array:
        """The token by which each gap hangs in its sentence."""
        top = self.head
        for _ in range(_MAX_DEPTH):
            parent = self.text.parent[top]
            top = np.where(self.hold(slice(None), parent), parent, top)
        return top

    @cached_property
    def parent(self) -> Array:
        """The token on which each gap hangs, or 0."""
        parent = self.text.parent[self.top]
        return np.where(self.hold(slice(None), parent), 0, parent)

    @cached_property
    def dependents(self) -> tuple[Array, Array]:
        """Each token that hangs on a gap, as the gap's number and the token."""
        owners, tokens = self.tokens
        places, children = self.text.children.of(tokens)
        return self.outside(owners[places], children)

    def hold(self, gaps: Array | slice, tokens: Array) -> Array:
        inside: Array = (self.first[gaps] <= tokens) & (tokens < self.stop[gaps])
        return inside

    def outside(self, gaps: Array, tokens: Array) -> tuple[Array, Array]:
        kept = ~self.hold(gaps, tokens)
        return gaps[kept], tokens[kept]

    def around(self, before: int, after: int) -> Array:
        """A row for each place, from `before` tokens before the gaps to `after` tokens after, without the gaps."""
        return np.vstack(
            [self.text.near(self.first, range(-before, 0)), self.text.near(self.stop - 1, range(1, after + 1))]
        )
