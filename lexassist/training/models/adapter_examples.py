"""A lesson as the numbers that the adapter is trained on."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from lexassist.language.corpus.vectors import load_vectors
from lexassist.language.encoder.predictor import word_pieces
from lexassist.language.encoder.reader import inputs
from lexassist.language.encoder.runner import Encoder
from lexassist.text.spans import Span
from lexassist.training.data.detector_labels import IGNORED, labels_of
from lexassist.training.data.lessons import Lesson, VotedSpan

_SHARPNESS = 1.3  # votes are raised to this power


class VotedWord(NamedTuple):
    """A word's rows in its example, and the shares of its votes, by class of piece and by row of the word vectors.

    The written word's own forms are never its substitutes, so their classes and rows are left out of each softmax.
    """

    rows: list[int]
    by_piece: dict[int, float]
    by_vector: dict[int, float]
    own_pieces: list[int]
    own_vectors: list[int]


class AdapterExample(NamedTuple):
    """The detector's targets are by piece, and `IGNORED` on all but a word's first.

    `written` and `meant` are classes of pieces: places in `ExampleEncoder.pieces`.
    """

    pieces: list[int]
    faults: list[int]
    missing: list[int]
    written: list[int]
    meant: list[int]
    voted: list[VotedWord]


class ExampleEncoder:
    """`pieces` are those that the word head chooses among."""

    def __init__(self, folder: Path) -> None:
        self._encoder, self.vectors = Encoder(folder, threads=1), load_vectors()
        self.pieces = word_pieces(self._encoder)
        self._classes = {piece: number for number, piece in enumerate(self.pieces.tolist())}
        self._vector_rows = {word: number for number, word in enumerate(self.vectors.words)}

    def examples(self, lesson: Lesson) -> Iterator[AdapterExample]:
        """One for each stretch of the sentence."""
        labels = labels_of(lesson.sentence)
        words, numbers = labels.words, count()
        for pieces, rows in inputs(self._encoder, lesson.sentence.text, words) if words else ():
            faults, missing, meant = ([IGNORED] * len(pieces) for _ in range(3))
            written, spans = [self._classes.get(piece, 0) for piece in pieces], dict[int, Span]()
            for row, number in zip(rows, numbers, strict=False):
                spans[row], word = words[number], labels.meant[number]
                faults[row], missing[row] = labels.faults[number], labels.missing[number]
                if word and (other := self._class(word if word == "I" else word.lower())) != written[row]:
                    meant[row] = other
            inside = ((own, [row for row in rows if spans[row].overlaps(own.span)]) for own in lesson.voted)
            yield AdapterExample(pieces, faults, missing, written, meant, [self._voted(*p) for p in inside if p[1]])

    def _voted(self, voted: VotedSpan, rows: list[int]) -> VotedWord:
        whole = (form for form in voted.forms if len(self._encoder.word_pieces(form)) == 1)
        own_pieces = {*map(self._class, whole)} - {IGNORED}
        own_vectors = {self._vector_rows[form] for form in voted.forms if form in self._vector_rows}
        by_piece: dict[int, float] = defaultdict(float)
        by_vector = {}
        total = sum(votes**_SHARPNESS for votes in voted.votes.values())
        for lemma, votes in voted.votes.items():
            if lemma.isalpha() and (piece := self._class(lemma)) not in (*own_pieces, IGNORED):
                by_piece[piece] += votes**_SHARPNESS / total
            if (row := self._vector_rows.get(lemma)) is not None and row not in own_vectors:
                by_vector[row] = votes**_SHARPNESS / total
        return VotedWord(rows, dict(by_piece), by_vector, [*own_pieces], [*own_vectors])

    def _class(self, word: str) -> int:
        return self._classes.get(self._encoder.word_pieces(word)[0], IGNORED)
