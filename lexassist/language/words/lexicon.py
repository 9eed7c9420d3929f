"""WordNet's words, senses, relations and SemCor counts, from the shipped arrays. It has no definitions."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from lexassist.storage.bundles import Array, Bundle, load_bundle, unpack_words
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


_RELATIONS = tuple(Relation)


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
        # Python reads one number from a memoryview several times faster than from an array.
        self._columns = {name: array.data for name, array in bundle.arrays.items() if array.ndim == 1}
        self._sense_table = np.column_stack([bundle.arrays["senses"], bundle.arrays["frames"]])
        self.senses = lru_cache(20_000)(self._senses)
        self.members = lru_cache(10_000)(self._members)

    def __contains__(self, lemma: str) -> bool:
        return lemma in self._numbers

    def parts_of_speech(self, lemma: str) -> str:
        return "".join(pos for pos in PARTS_OF_SPEECH if self._sense_rows(lemma, pos))

    def synonyms(self, lemma: str, pos: str) -> list[str]:
        """The members of all the lemma's synsets, itself included, in WordNet's order."""
        return list(dict.fromkeys(m.lemma for sense in self.senses(lemma, pos) for m in self.members(sense.synset)))

    def sense_totals(self, weights: Callable[[Array, Array, Array], Array]) -> Array:
        """For each lemma and part of speech, the sum over its senses of `weights(uses, rank, capitalised)`.

        The rows are those of `numbers`, so the last is for words that are not here.
        """
        _, _, rank, uses, capitalised = self._arrays["senses"].T
        running = np.append(0, np.cumsum(weights(uses, rank, capitalised.astype(bool))))
        totals = np.diff(running[self._arrays["sense_starts"]]).reshape(-1, len(PARTS_OF_SPEECH))
        return np.vstack([totals, np.zeros(len(PARTS_OF_SPEECH))], dtype=np.float32)

    def numbers(self, lemmas: Iterable[str]) -> list[int]:
        """Each lemma's place in `lemmas`, or -1."""
        return [self._numbers.get(lemma, -1) for lemma in lemmas]

    def related(self, synset: int) -> list[tuple[Relation, int]]:
        rows = self._rows("link", synset)
        relations = map(_RELATIONS.__getitem__, self._columns["link_relation"][rows])
        return [*zip(relations, self._columns["link_synset"][rows], strict=True)]

    def antonyms(self, lemma: str) -> list[str]:
        return self._lemma_links("antonym", lemma)

    def derivations(self, lemma: str) -> list[str]:
        """Words of the same family: derived forms, and the adjective of an adverb and the reverse."""
        return self._lemma_links("derived", lemma)

    def wordnet_key(self, synset: int) -> tuple[str, int]:
        """The part of speech and the offset that identify a synset in WordNet 3.0."""
        return PARTS_OF_SPEECH[self._arrays["synset_pos"][synset]], int(self._arrays["synset_offset"][synset])

    def _senses(self, lemma: str, pos: str) -> tuple[Sense, ...]:
        rows = self._sense_rows(lemma, pos)
        return self._read_senses(rows) if rows else ()

    def _sense_rows(self, lemma: str, pos: str) -> slice | None:
        if not pos or lemma not in self._numbers:
            return None
        rows = self._rows("sense", self._numbers[lemma] * len(PARTS_OF_SPEECH) + PARTS_OF_SPEECH.index(pos))
        return rows if rows.start < rows.stop else None

    def _members(self, synset: int) -> tuple[Sense, ...]:
        return self._read_senses(self._arrays["member_sense"][self._rows("member", synset)])

    def _rows(self, name: str, entry: int) -> slice:
        return slice(*self._columns[f"{name}_starts"][entry : entry + 2])

    def _read_senses(self, rows: slice | Array) -> tuple[Sense, ...]:
        return tuple(
            Sense(self.lemmas[lemma], synset, rank, uses, frames, bool(capitalised))
            for lemma, synset, rank, uses, capitalised, frames in self._sense_table[rows].tolist()
        )

    def _lemma_links(self, name: str, lemma: str) -> list[str]:
        if lemma not in self._numbers:
            return []
        number, sources = self._numbers[lemma], self._columns[f"{name}_from"]
        rows = slice(bisect_left(sources, number), bisect_right(sources, number))
        return [self.lemmas[other] for other in self._columns[f"{name}_to"][rows]]


@cache
def load_lexicon() -> Lexicon:
    return Lexicon(load_bundle(shipped(LEXICON_FILE), "lexicon"))
