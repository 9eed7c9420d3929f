"""A document's word counts as a finding reads them, with a record of what it read."""

from collections import Counter
from functools import cached_property
from typing import Any, NamedTuple

from lexassist.engine.models import Models
from lexassist.language.words.inflection import base_form
from lexassist.language.words.word_counts import WordCounts, uncommon_share
from lexassist.language.words.word_lists import frequency

_TERM_USES = 3
_TERM_EXCESS = 12  # times the word's rate in general English
_FIELD_USES = 10


def rough(count: int) -> int:
    """A count to its first four bits, so that one more use of a common word seldom changes it."""
    spare = max(0, count.bit_length() - 4)
    return count >> spare << spare


class Outline(NamedTuple):
    """A document's length and its share of uncommon words, both rounded."""

    length: int
    breadth: float

    @classmethod
    def of(cls, words: WordCounts) -> "Outline":
        return cls(rough(words.length), round(50 * uncommon_share(words.uncommon, words.length)) / 50)


class _Watched(Counter[str]):
    def __init__(self, counts: Counter[str], view: "DocumentView", roughly: bool) -> None:
        self._counts, self._length, self._read, self._roughly = counts, view.length, view.read, roughly

    def get(self, word: str, default: Any = None) -> int:
        self._read.add(word)
        count = self._counts.get(word, 0)
        return rough(count) if count > 15 and self._roughly else count

    __getitem__ = get

    def total(self) -> int:
        return self._length


class DocumentView(WordCounts):
    """Counts can be looked up but not listed. A result stays valid until the outline or a count in `read` changes.

    What does not quote a count reads `roughly`, which has a record of its own.
    """

    def __init__(self, words: WordCounts, *, roughly: bool = False) -> None:
        self.read: set[str] = set()
        self.length, self.breadth = Outline.of(words)
        self.forms, self.lemmas = _Watched(words.forms, self, roughly), _Watched(words.lemmas, self, roughly)
        self._words = words

    @cached_property
    def roughly(self) -> "DocumentView":
        return DocumentView(self._words, roughly=True)

    def is_term(self, word: str, models: Models) -> bool:
        """Whether the document, or the field that the model was trained on, uses a word far more than English does."""
        lemma = base_form(word)
        usual = frequency(lemma) + frequency(word) * (word != lemma)
        # A few repeats in a short text may be one mistake made again, so that counts as a page at least.
        if self.roughly.lemmas[lemma] >= max(_TERM_USES, _TERM_EXCESS * usual * max(self.length, 2000)):
            return True
        return usual < 1e-5 and models.fit.counts.own_lemma(lemma) >= _FIELD_USES
