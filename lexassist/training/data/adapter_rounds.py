"""What the adapter reads in each round of its training: planted errors, then substitutes too, then written errors."""

import random
import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path

from lexassist.language.parsing.tokens import Sentence
from lexassist.text.paragraphs import read_block
from lexassist.text.prose import Block
from lexassist.training.data.corpus import read_corpus, shared_tagger
from lexassist.training.data.corrected import (
    Corrected,
    read_drafts,
    read_realec,
    read_tetra,
    read_wrong_words,
    sentences_of,
)
from lexassist.training.data.labelled import voted_items
from lexassist.training.data.lessons import Lesson, lessons_with_errors, read_substitutes, voted_lessons
from lexassist.training.data.planting import Planter, with_some_errors

PLANTED_ROUNDS, SUBSTITUTE_ROUNDS, WRITTEN_ROUNDS = 4, 3, 6
_MANY_ERRORS, _FEW_ERRORS = (0, 0.7, 1.3, 2), (0, 0, 0.3, 1.3)  # multiples of the usual rates
_PARTS = 3  # a written round has this fraction of each written set
_GENRE_WEIGHTS = {"fiction": 3.0, "nonfiction": 2.5, "science": 1.5}  # any other has 1
_SHORTEST, _LONGEST = 4, 45  # tokens


class Rounds:
    """A round's size follows the number of drafts, so a small data folder trains quickly."""

    def __init__(self, data: Path, seed: int = 0) -> None:
        self._data, self._seed = data, seed
        self._paragraphs: dict[str, list[str]] = {}
        for document in read_corpus(data, "train"):
            self._paragraphs.setdefault(document.genre, []).extend(document.text.split("\n\n"))
        self._drafts, self._substitutes = read_drafts(held_out=False), read_substitutes()

    @property
    def digest(self) -> str:
        """Changes with the seed and the data, so that a run never resumes from another's state."""
        return f"{zlib.crc32(repr((self._seed, self._drafts, self._substitutes, self._paragraphs)).encode()):08x}"

    def lessons(self, number: int) -> list[Lesson]:
        generator, size = random.Random(f"{self._seed} {number}"), len(self._drafts)
        if number >= PLANTED_ROUNDS + SUBSTITUTE_ROUNDS:
            return self._written(number - PLANTED_ROUNDS - SUBSTITUTE_ROUNDS, generator)
        replanted = [*map(Lesson, self._replanted(generator.sample(self._drafts, size // 9), generator))]
        if number < PLANTED_ROUNDS:
            return [*map(Lesson, self._planted(4 * size, _MANY_ERRORS, generator)), *replanted]
        part = self._substitutes[number - PLANTED_ROUNDS :: SUBSTITUTE_ROUNDS]
        return [*lessons_with_errors(part, self._planter, _MANY_ERRORS, generator), *replanted]

    def _written(self, number: int, generator: random.Random) -> list[Lesson]:
        epoch, part = divmod(number, _PARTS)
        drafts = self._drafts[part::_PARTS]
        if epoch:  # with other errors left in, the same sentence teaches something new
            drafts = [with_some_errors(draft, 0.75, generator) for draft in drafts]
        planted = self._planted(len(self._drafts), _FEW_ERRORS, generator)
        return [
            *map(Lesson, (*sentences_of(drafts), *self._other_sets[part::_PARTS], *planted)),
            *lessons_with_errors(self._substitutes[number::WRITTEN_ROUNDS], self._planter, _FEW_ERRORS, generator),
            *voted_lessons(voted_items(self._data))[part::_PARTS],
        ]

    def _planted(self, count: int, strengths: Sequence[float], generator: random.Random) -> list[Corrected]:
        """Corpus sentences, each with errors at one of `strengths` times the usual rates."""
        drawn = ((sentence, generator.choice(strengths)) for sentence in islice(self._corpus(generator), count))
        return [
            self._planter.plant(sentence, strength, generator) if strength else Corrected(sentence.text)
            for sentence, strength in drawn
        ]

    def _replanted(self, drafts: Sequence[Corrected], generator: random.Random) -> list[Corrected]:
        """The drafts' own sentences, corrected, with other errors planted."""
        paragraphs = [line for draft in drafts for line in with_some_errors(draft, 0, generator).text.split("\n\n")]
        return [self._planter.plant(one, 1.0, generator) for own in shared_tagger().tag(paragraphs) for one in own]

    @cached_property
    def _other_sets(self) -> list[Corrected]:
        papers = sentences_of(read_tetra(self._data, held_out=False))
        return [*read_realec(self._data, held_out=False), *papers, *read_wrong_words(held_out=False)]

    @cached_property
    def _planter(self) -> Planter:
        return Planter(self._drafts)

    def _corpus(self, generator: random.Random) -> Iterator[Sentence]:
        genres = [*self._paragraphs]
        while True:
            drawn = generator.choices(genres, [_GENRE_WEIGHTS.get(genre, 1) for genre in genres], k=32)
            blocks = (Block(generator.choice(self._paragraphs[genre])) for genre in drawn)
            for sentences in shared_tagger().tag(paragraph.text for block in blocks for paragraph in read_block(block)):
                yield from (one for one in sentences if _SHORTEST <= len(one.tokens) <= _LONGEST)
