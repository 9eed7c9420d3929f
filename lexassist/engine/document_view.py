"""A document's word counts as a finding reads them, with a record of what it read."""

from collections import Counter
from typing import Any

from lexassist.engine.models import Models
from lexassist.language.inflection import base_form
from lexassist.language.word_counts import WordCounts
from lexassist.language.word_lists import frequency

_TERM_USES = 3
_TERM_EXCESS = 12  # times the word's rate in general English
_FIELD_USES = 10


def rounded_length(length: int) -> int:
    """A length to its first three bits, so that a typed word seldom changes what depends on it."""
    spare = max(0, length.bit_length() - 3)
    return length >> spare << spare


class _Watched(Counter[str]):
    def __init__(self, counts: Counter[str], length: int, read: set[str]) -> None:
        self._counts, self._length, self._read = counts, length, read

    def __getitem__(self, word: str) -> int:
        self._read.add(word)
        return self._counts.get(word, 0)

    def get(self, word: str, default: Any = None) -> int:
        return self[word]

    def total(self) -> int:
        return self._length


class DocumentView(WordCounts):
    """Counts can be looked up but not listed. A result stays valid until a count in `read`, or `length`, changes."""

    def __init__(self, words: WordCounts, length: int) -> None:
        self.read: set[str] = set()
        self.length = rounded_length(length)
        self.forms = _Watched(words.forms, self.length, self.read)
        self.lemmas = _Watched(words.lemmas, self.length, self.read)

    def is_term(self, word: str, models: Models) -> bool:
        """Whether the document, or the field that the model was trained on, uses a word far more than English does."""
        lemma = base_form(word)
        usual = frequency(lemma) + frequency(word) * (word != lemma)
        # A few repeats in a short text may be one mistake made again, so that counts as a page at least.
        if self.lemmas[lemma] >= max(_TERM_USES, _TERM_EXCESS * usual * max(self.length, 2000)):
            return True
        return usual < 1e-5 and models.fit.counts.own_lemma(lemma) >= _FIELD_USES
