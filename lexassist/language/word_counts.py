"""How often a document uses each word. It needs no tagging, so it is complete before any sweep starts."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from lexassist.language.inflection import base_form

WORD = re.compile(r"[^\W\d_]+")


class WordCounts:
    """Counts of lower-case runs of letters, as written (`forms`) and by their `base_form` (`lemmas`)."""

    def __init__(self) -> None:
        self.forms: Counter[str] = Counter()
        self.lemmas: Counter[str] = Counter()

    @classmethod
    def of(cls, text: str) -> "WordCounts":
        counts = cls()
        counts.add(text)
        return counts

    def add(self, text: str, times: int = 1) -> None:
        """Count a text in, or with a negative `times` out again."""
        self.change({form: count * times for form, count in Counter(words_of(text)).items()})

    def change(self, differences: Mapping[str, int]) -> None:
        for form, difference in differences.items():
            self.forms[form] += difference
            self.lemmas[base_form(form)] += difference


def words_of(text: str) -> Iterator[str]:
    return (word.lower() for word in WORD.findall(text))
