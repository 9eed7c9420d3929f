"""Tagged sentences as columns of numbers, so that a paragraph and a whole corpus go through the same array code."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from lexassist.language.corpus.hashing import salt, word_key
from lexassist.language.parsing.tokens import Sentence, pos_of
from lexassist.language.words.inflection import lemma_of
from lexassist.language.words.lexicon import PARTS_OF_SPEECH
from lexassist.storage.bundles import Array

_WORD_TAGS = """CC CD DT EX FW IN JJ JJR JJS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP TO UH VB VBD VBG VBN VBP
    VBZ WDT WP WP$ WRB"""
_OTHER_LABELS = """, . : `` '' -LRB- -RRB- HYPH $ ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc
    ccomp compound conj csubj csubjpass dative dep det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass nummod
    oprd parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl xcomp"""
# Tags and dependency labels share one numbering. Any other label is 0.
LABELS = ["", *_WORD_TAGS.split(), *_OTHER_LABELS.split()]
LABEL_NUMBERS = {label: number for number, label in enumerate(LABELS)}
LABEL_KEYS = np.array([salt(f"label {label}") for label in LABELS])
NO_POS = len(PARTS_OF_SPEECH)
POS_OF_TAG = np.array([[*PARTS_OF_SPEECH, ""].index(pos_of(label)) for label in LABELS], np.uint8)
_INFLECTED = {tag: pos_of(tag) for tag in ["NNS", "JJR", "JJS", "VBD", "VBG", "VBN", "VBZ"]}
# Reserved word numbers: padding outside any sentence, and the markers before and after each sentence.
PADDING, OPENING, CLOSING = range(3)


def among(labels: str) -> Array:
    """A boolean mask over LABELS that is true for these. Index it with a column of tags or dependencies."""
    return np.isin(np.arange(len(LABELS)), [LABEL_NUMBERS[label] for label in labels.split()])


IS_WORD, IS_CONTENT = among(_WORD_TAGS), POS_OF_TAG < NO_POS


def spread(starts: Array, sizes: Array) -> tuple[Array, Array]:
    """Expand ranges into two arrays with an item for each index in them: the number of its range, and the index."""
    owners = np.arange(len(sizes)).repeat(sizes)
    return owners, np.arange(len(owners)) + (starts - sizes.cumsum() + sizes)[owners]


class Children:
    """The inverse of a column that gives each token's parent."""

    def __init__(self, parents: Array) -> None:
        self._order = parents.argsort(kind="stable")
        self._sizes = np.bincount(parents, minlength=len(parents))
        self._starts = self._sizes.cumsum() - self._sizes

    def of(self, tokens: Array) -> tuple[Array, Array]:
        """The children of some tokens, in order, as two arrays: the parent's index in `tokens`, and the child."""
        owners, places = spread(self._starts[tokens], self._sizes[tokens])
        return owners, self._order[places]


@dataclass(frozen=True)
class TaggedText:
    """Token 0 is PADDING, and each sentence lies between an OPENING and a CLOSING token.

    `form` and `lemma` index `words`, `tag` and `dep` index LABELS, and `reach` is the offset to a token's parent.
    """

    words: list[str]
    form: Array
    lemma: Array
    tag: Array
    dep: Array
    reach: Array

    @classmethod
    def of(cls, sentences: Iterable[Sentence]) -> TaggedText:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        label = LABEL_NUMBERS.get
        padding, opening, closing = ((numbers[mark], numbers[mark], 0, 0, 0) for mark in ("<S0>", "<S>", "</S>"))
        cells = array("i", padding)
        for sentence in sentences:
            cells.extend(opening)
            for index, (text, _, lemma, tag, dep, head) in enumerate(sentence.tokens):
                form = text.lower()
                # Candidates come with our lemmas, which differ from the tagger's for "species" or "taxes".
                if tag in _INFLECTED:
                    lemma = lemma_of(form, _INFLECTED[tag])
                cells.extend((numbers[form], numbers[lemma], label(tag, 0), label(dep, 0), head - index))
            cells.extend(closing)
        return cls(list(numbers), *np.frombuffer(cells, np.intc).reshape(-1, 5).T.copy())

    def __len__(self) -> int:
        return len(self.form)

    @cached_property
    def word_keys(self) -> Array:
        return np.fromiter(map(word_key, self.words), np.uint64, len(self.words))

    @cached_property
    def sentence(self) -> Array:
        """The number of each token's sentence, from 1."""
        return np.cumsum(self.form == OPENING, dtype=np.int32)

    @cached_property
    def openings(self) -> Array:
        return np.flatnonzero(self.form == OPENING)

    @cached_property
    def parent(self) -> Array:
        """Each token's parent, or 0 for a root."""
        return np.where(self.reach, np.arange(len(self)) + self.reach, 0)

    @cached_property
    def children(self) -> Children:
        return Children(self.parent)

    def form_keys(self, tokens: Array | slice) -> Array:
        keys: Array = self.word_keys[self.form[tokens]]
        return keys

    def lemma_keys(self, tokens: Array | slice) -> Array:
        keys: Array = self.word_keys[self.lemma[tokens]]
        return keys

    def near(self, tokens: Array, offsets: Iterable[int]) -> Array:
        """For each offset, a row of the tokens at that offset from these, with 0 for any outside the sentence."""
        places = tokens + np.array(list(offsets))[:, None]
        inside = (self.sentence.take(places, mode="clip") == self.sentence[tokens]) & (places < len(self))
        return np.where(inside, places, 0)

    def word(self, token: int) -> str:
        return str(self.words[self.form[token]])
