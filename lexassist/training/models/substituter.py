"""Training the substituter on people's votes: once on them all, and once without each fold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch

from lexassist.language.corpus.vectors import load_vectors
from lexassist.language.encoder.adapter import save_adapter
from lexassist.language.encoder.download import PREDICTOR, prepare
from lexassist.language.encoder.predictor import word_pieces
from lexassist.language.encoder.runner import END, START, Encoder
from lexassist.language.encoder.substituter import own_forms
from lexassist.language.encoder.windows import quiet
from lexassist.language.words.word_lists import zipf
from lexassist.storage.bundles import Array
from lexassist.text.progress import Progress, tracked
from lexassist.training.data.folds import FOLDS, fold_adapter_path, folds_of
from lexassist.training.data.labelled import TWSI, LabelledItem, sample_per_word, voted_items
from lexassist.training.models.substituter_trainer import SubstituterTrainer, VotedSentence, VotedWord

_EPOCHS = 3
_TWSI_A_WORD = 3  # its sentences of one sense share their votes, so more would teach little
_SHARPNESS = 1.3  # votes are raised to this power
_MOST_PIECES = 120


class SubstituterData:
    def __init__(self, folder: Path) -> None:
        self._encoder, vectors = Encoder(folder, threads=1), load_vectors()
        pieces = word_pieces(self._encoder)
        self._piece_numbers = {piece: number for number, piece in enumerate(pieces.tolist())}
        self._vector_numbers = {word: number for number, word in enumerate(vectors.words)}
        zipfs = np.array([zipf(word) - 2 * (" " in word) for word in vectors.words], np.float32)
        self.tables: tuple[Array, Array, Array] = pieces, vectors.of(vectors.words), zipfs

    def sentences(self, items: Sequence[LabelledItem]) -> Iterator[VotedSentence]:
        """Each sentence once, with all its voted words."""
        twsi = sample_per_word([item for item in items if item.source == TWSI], _TWSI_A_WORD)
        by_text = defaultdict(list)
        for item in (*twsi, *(item for item in items if item.source != TWSI)):
            by_text[quiet(item.site.gap.sentence.text)].append(item)
        for text, own in by_text.items():
            pieces, words, position = [START], [], 0
            for item in sorted(own, key=lambda item: item.site.gap.span):
                if (span := item.site.gap.span).start >= position:
                    pieces += self._encoder.pieces(text[position : span.start].rstrip())
                    first, position = len(pieces), span.end
                    pieces += self._encoder.word_pieces(span.of(text))
                    words.append(self._word(item, first, len(pieces)))
            pieces += [*self._encoder.pieces(text[position:]), END]
            if len(pieces) <= _MOST_PIECES:
                yield VotedSentence(pieces, words)

    def _word(self, item: LabelledItem, first: int, stop: int) -> VotedWord:
        forms = own_forms(item.site.gap)
        own_pieces = {self._piece(form) for form in forms if len(self._encoder.word_pieces(form)) == 1} - {-1}
        own_vectors = {self._vector_numbers[form] for form in forms if form in self._vector_numbers}
        by_piece: dict[int, float] = defaultdict(float)
        by_vector = {}
        total = sum(votes**_SHARPNESS for votes in item.labels.values())
        for lemma, votes in item.labels.items():
            if lemma.isalpha() and (piece := self._piece(lemma)) not in (*own_pieces, -1):
                by_piece[piece] += votes**_SHARPNESS / total
            if (row := self._vector_numbers.get(lemma, -1)) not in (*own_vectors, -1):
                by_vector[row] = votes**_SHARPNESS / total
        return VotedWord(first, stop, dict(by_piece), by_vector, [*own_pieces], [*own_vectors])

    def _piece(self, word: str) -> int:
        return self._piece_numbers.get(self._encoder.word_pieces(word)[0], -1)


def train_substituter(data: Path, path: Path, progress: Progress, seed: int) -> None:
    _train(voted_items(data), path, progress, seed)


def train_substituter_folds(data: Path, progress: Progress, seed: int) -> None:
    """The ranking model is fitted on each fold with the adapter that never saw it, or it would trust that too much."""
    items = voted_items(data)
    folds = folds_of(items)
    for fold in tracked(range(FOLDS), progress, "Training the substituter without each fold"):
        if not (path := fold_adapter_path(items, fold)).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            _train([item for item in items if folds[item.key] != fold], path, progress, seed)


def _train(items: Sequence[LabelledItem], path: Path, progress: Progress, seed: int) -> None:
    torch.manual_seed(seed)
    folder = prepare(PREDICTOR, progress)
    data = SubstituterData(folder)
    trainer = SubstituterTrainer(folder, *data.tables)
    trainer.fit([*data.sentences(items)], _EPOCHS, seed)
    save_adapter(path, trainer.arrays())
