"""The project's own word lists by headword: substitutes by sense, and the words often meant by a wrong word.

Both are model-labelled. A line reads `lemma/pos: word, word; word, word`, with semicolons between senses.
"""

from collections import defaultdict
from functools import cache, cached_property, lru_cache

from lexassist.storage.folders import shipped

Headword = tuple[str, str]  # a lemma and its part of speech


class Thesaurus:
    """A line is parsed when it is needed, because parsing and indexing them all delays the first list."""

    def __init__(self, text: str) -> None:
        parts = (line.split(": ") for line in text.splitlines() if not line.startswith("#"))
        self._lines = {(headword[:-2], headword[-1]): senses for headword, senses in parts}
        self.listing = lru_cache(2000)(self._listing)

    @cached_property
    def entries(self) -> dict[Headword, list[list[str]]]:
        return {headword: self.senses(*headword) for headword in self._lines}

    def senses(self, lemma: str, pos: str) -> list[list[str]]:
        """The commonest sense first, and in each the likeliest word first."""
        line = self._lines.get((lemma, pos))
        return [sense.split(", ") for sense in line.split("; ")] if line else []

    def _listing(self, lemma: str, pos: str) -> list[tuple[str, int, list[str]]]:
        """Where a word is listed: each headword, with the number and the words of that sense."""
        return [
            (headword, number, words)
            for (headword, own_pos), line in self._lines.items()
            if own_pos == pos and lemma in line
            for number, words in enumerate(self.senses(headword, pos))
            for word in words
            if word == lemma
        ]


@cache
def load_thesaurus(name: str = "thesaurus") -> Thesaurus:
    return Thesaurus(shipped(f"resources/words/{name}.txt").read_text(encoding="utf-8"))


def prominence(sense: int, place: int) -> float:
    """The weight of a substitute by the position of its sense, and its own position in that sense."""
    return 1 / ((1 + 0.5 * sense) * (1 + 0.5 * place))


@lru_cache(20_000)
def listed(lemma: str, pos: str) -> dict[str, float]:
    """A headword's substitutes, each with the sum of its `prominence` over the senses."""
    weights: dict[str, float] = defaultdict(float)
    for sense, words in enumerate(load_thesaurus().senses(lemma, pos)):
        for place, word in enumerate(words):
            weights[word] += prominence(sense, place)
    return dict(weights)
