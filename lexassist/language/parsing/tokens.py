"""Tagged sentences, the gaps in them, and what may fill a gap."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lexassist.text.spans import Span

_PARTS_OF_SPEECH = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}


def pos_of(tag: str) -> str:
    """WordNet's part of speech (n, v, a or r) for a Penn tag, or the empty string."""
    return _PARTS_OF_SPEECH.get(tag[:2], "")


class Token(NamedTuple):
    """`start` counts from the start of the sentence, and `head` is the index there of the token's parent."""

    text: str
    start: int
    lemma: str
    tag: str
    dep: str
    head: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def pos(self) -> str:
        return pos_of(self.tag)

    @property
    def lower(self) -> str:
        return self.text.lower()


_OUTSIDE = Token("", 0, "", "", "", -1)


@dataclass(frozen=True, slots=True)
class Sentence:
    """`start` counts from the start of the paragraph."""

    text: str
    start: int
    tokens: tuple[Token, ...] = field(hash=False)  # gaps are keys of caches, and the text is quicker to hash

    def at(self, index: int) -> Token:
        """The token at an index. Outside the sentence it is one whose text and labels are empty."""
        return self.tokens[index] if 0 <= index < len(self.tokens) else _OUTSIDE


@dataclass(frozen=True, slots=True)
class Gap:
    """The tokens from `first` up to `stop`, replaced as one. `head` is the one that carries the inflection.

    `lemma` is the dictionary form of the whole, in lower case, and `tag` the Penn tag to inflect a candidate for.
    """

    sentence: Sentence
    first: int
    stop: int
    head: int
    lemma: str
    tag: str

    @classmethod
    def of_token(cls, sentence: Sentence, index: int) -> Gap:
        token = sentence.tokens[index]
        return cls(sentence, index, index + 1, index, token.lemma, token.tag)

    @property
    def span(self) -> Span:
        """Its place in the sentence."""
        return Span(self.sentence.tokens[self.first].start, self.sentence.tokens[self.stop - 1].end)

    @property
    def word(self) -> str:
        is_one_token = self.stop == self.first + 1
        return self.sentence.tokens[self.first].text if is_one_token else self.span.of(self.sentence.text)

    @property
    def pos(self) -> str:
        return pos_of(self.tag)

    @property
    def token(self) -> Token:
        """Its head token."""
        return self.sentence.tokens[self.head]

    @property
    def parent(self) -> Token:
        """The token that its head depends on. The root of a sentence is its own parent."""
        return self.sentence.tokens[self.token.head]

    @property
    def before(self) -> Token:
        return self.sentence.at(self.first - 1)

    @property
    def after(self) -> Token:
        return self.sentence.at(self.stop)

    def tokens_around(self, reach: int) -> tuple[Token, ...]:
        """Up to `reach` tokens on each side of it, in order."""
        tokens = self.sentence.tokens
        return tokens[max(0, self.first - reach) : self.first] + tokens[self.stop : self.stop + reach]


class Candidate(NamedTuple):
    """A lemma, and the form that it takes in a gap. Both are lower case; a phrase has spaces."""

    lemma: str
    form: str


@dataclass(frozen=True, slots=True)
class Choice:
    """A gap and the candidates that compete for it."""

    gap: Gap
    candidates: tuple[Candidate, ...]
