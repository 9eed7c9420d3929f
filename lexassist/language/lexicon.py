"""WordNet's words, senses, relations and SemCor counts, from the shipped arrays. It has no definitions."""

from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from lexassist.storage.bundles import Bundle, load_bundle, unpack_words
from lexassist.storage.folders import shipped

PARTS_OF_SPEECH = "nvar"
LEXICON_FILE = "resources/lexicon.npz"


class Relation(IntEnum):
    """How one synset relates to another. Synonyms share a synset."""

    SYNONYM = 0
    SIMILAR = 1
    ALSO_SEE = 2
    VERB_GROUP = 3
    ENTAILMENT = 4
    CAUSE = 5
    INSTANCE = 6
    HYPERNYM = 7
    HYPONYM = 8


class Sense(NamedTuple):
    """One meaning of one lemma. `rank` starts at 1, and bit n of `frames` says that verb frame n applies."""

    lemma: str
    synset: int
    rank: int
    uses: int
    frames: int
    capitalised: bool


class Lexicon:
    """Lemmas are lower case, with spaces between the words of a phrase. A synset is a row number."""

    def __init__(self, bundle: Bundle) -> None:
        self._arrays = bundle.arrays
        self.lemmas = unpack_words(bundle.arrays["lemmas"])
        self._numbers = {lemma: number for number, lemma in enumerate(self.lemmas)}
        self.senses = lru_cache(50_000)(self._senses)
        self.members = lru_cache(50_000)(self._members)

    def __contains__(self, lemma: str) -> bool:
        return lemma in self._numbers

    def parts_of_speech(self, lemma: str) -> str:
        return "".join(pos for pos in PARTS_OF_SPEECH if self._sense_rows(lemma, pos))

    def synonyms(self, lemma: str, pos: str) -> list[str]:
        """The members of all the lemma's synsets, itself included, in WordNet's order."""
        return list(dict.fromkeys(m.lemma for sense in self.senses(lemma, pos) for m in self.members(sense.synset)))

    def related(self, synset: int) -> list[tuple[Relation, int]]:
        rows = slice(*self._arrays["link_starts"][synset : synset + 2])
        links = zip(
            self._arrays["link_relation"][rows].tolist(), self._arrays["link_synset"][rows].tolist(), strict=True
        )
        return [(Relation(relation), other) for relation, other in links]

    def antonyms(self, lemma: str) -> list[str]:
        return self._lemma_links("antonym", lemma)

    def derivations(self, lemma: str) -> list[str]:
        """Words of the same family: derived forms, and the adjective of an adverb and the reverse."""
        return self._lemma_links("derived", lemma)

    def wordnet_key(self, synset: int) -> tuple[str, int]:
        """The part of speech and the offset that identify a synset in WordNet 3.0."""
        return PARTS_OF_SPEECH[self._arrays["synset_pos"][synset]], int(self._arrays["synset_offset"][synset])

    def _senses(self, lemma: str, pos: str) -> tuple[Sense, ...]:
        return tuple(map(self._sense, self._sense_rows(lemma, pos)))

    def _members(self, synset: int) -> tuple[Sense, ...]:
        rows = slice(*self._arrays["member_starts"][synset : synset + 2])
        return tuple(map(self._sense, self._arrays["member_sense"][rows].tolist()))

    def _sense_rows(self, lemma: str, pos: str) -> range:
        if not pos or lemma not in self._numbers:
            return range(0)
        entry = self._numbers[lemma] * len(PARTS_OF_SPEECH) + PARTS_OF_SPEECH.index(pos)
        return range(*self._arrays["sense_starts"][entry : entry + 2].tolist())

    def _sense(self, row: int) -> Sense:
        lemma, synset, rank, uses, capitalised = self._arrays["senses"][row].tolist()
        return Sense(self.lemmas[lemma], synset, rank, uses, int(self._arrays["frames"][row]), bool(capitalised))

    def _lemma_links(self, name: str, lemma: str) -> list[str]:
        if lemma not in self._numbers:
            return []
        number = self._numbers[lemma]
        rows = slice(*self._arrays[f"{name}_from"].searchsorted(np.array([number, number + 1], np.int32)))
        return [self.lemmas[other] for other in self._arrays[f"{name}_to"][rows].tolist()]


@cache
def load_lexicon() -> Lexicon:
    return Lexicon(load_bundle(shipped(LEXICON_FILE), "lexicon"))
