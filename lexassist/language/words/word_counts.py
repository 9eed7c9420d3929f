"""How often a document uses each word. It needs no tagging, so it is complete before any sweep starts."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Protocol

from lexassist.language.words.inflection import base_form
from lexassist.language.words.lexicon import load_lexicon
from lexassist.language.words.word_lists import frequency

WORD = re.compile(r"[^\W\d_]+")
_EVERYDAY = 2e-5


class UseCounts(Protocol):
    """Read access to a document's word counts."""

    length: int

    def form_uses(self, form: str) -> int: ...

    def lemma_uses(self, lemma: str) -> int: ...


class WordCounts:
    """Counts of lower-case runs of letters, as written (`forms`) and by their `base_form` (`lemmas`).

    `length` counts all the words, and `uncommon` those that are `is_uncommon`.
    """

    def __init__(self) -> None:
        self.forms: Counter[str] = Counter()
        self.lemmas: Counter[str] = Counter()
        self.length = self.uncommon = 0

    @classmethod
    def of(cls, text: str) -> WordCounts:
        counts = cls()
        counts.add(text)
        return counts

    def form_uses(self, form: str) -> int:
        return self.forms.get(form, 0)

    def lemma_uses(self, lemma: str) -> int:
        return self.lemmas.get(lemma, 0)

    def add(self, text: str, times: int = 1) -> None:
        """Add the words of a text, or with a negative `times` remove them."""
        self.change({form: count * times for form, count in Counter(words_of(text)).items()})

    def change(self, differences: Mapping[str, int]) -> None:
        for form, difference in differences.items():
            self.forms[form] += difference
            self.lemmas[base_form(form)] += difference
            if not self.forms[form]:  # or every half-typed word would keep an entry
                del self.forms[form]
            self.length += difference
            self.uncommon += difference * is_uncommon(form)


@lru_cache(20_000)
def is_uncommon(word: str) -> bool:
    """Whether a lower-case word is in the dictionary, and not as a name, but is beyond everyday English."""
    if frequency(word) >= _EVERYDAY:
        return False
    lemmas, senses = {word, base_form(word)}, load_lexicon().senses
    return any(not sense.capitalised for lemma in lemmas for pos in "nvar" for sense in senses(lemma, pos))


def uncommon_share(uncommon: int, words: int) -> float:
    """The share of uncommon words, smoothed towards 6%, a plain writer's, with a prior worth 20 words."""
    return (uncommon + 0.06 * 20) / (words + 20)


def words_of(text: str) -> Iterator[str]:
    return (word.lower() for word in WORD.findall(text))
