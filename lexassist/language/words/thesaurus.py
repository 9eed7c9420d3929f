"""The project's own word lists by headword: substitutes by sense, and the words often meant by a wrong word.

Both are model-labelled. A line reads `lemma/pos: word, word; word, word`, with semicolons between senses.
"""

from collections import defaultdict
from functools import cache, cached_property, lru_cache

from lexassist.storage.folders import shipped

Headword = tuple[str, str]  # a lemma and its part of speech


class Thesaurus:
    def __init__(self, text: str) -> None:
        self.entries: dict[Headword, list[list[str]]] = {}
        for line in text.splitlines():
            if not line.startswith("#"):
                headword, senses = line.split(": ")
                self.entries[headword[:-2], headword[-1]] = [sense.split(", ") for sense in senses.split("; ")]

    def senses(self, lemma: str, pos: str) -> list[list[str]]:
        """The commonest sense first, and in each the likeliest word first."""
        return self.entries.get((lemma, pos), [])

    def listing(self, lemma: str, pos: str) -> list[tuple[str, int, list[str]]]:
        """Where a word is listed: each headword, with the number and the words of that sense."""
        return self._listings.get((lemma, pos), [])

    @cached_property
    def _listings(self) -> dict[Headword, list[tuple[str, int, list[str]]]]:
        listings = defaultdict(list)
        for (headword, pos), senses in self.entries.items():
            for number, words in enumerate(senses):
                listing = headword, number, words
                for word in words:
                    listings[word, pos].append(listing)
        return dict(listings)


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
