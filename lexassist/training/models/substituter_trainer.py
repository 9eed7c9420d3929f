"""The substituter's two output layers, and their loss against people's votes."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from lexassist.language.encoder.layout import WIDTH
from lexassist.storage.bundles import Array
from lexassist.training.models.adapter_trainer import AdapterTrainer
from lexassist.training.models.network import DEVICE

_RANK, _NEVER = 64, -1e4
MEANING_GAIN = 4.0  # the vectors have length 1, so their logits need large weights


class VotedWord(NamedTuple):
    """A word's pieces in its sentence, and the shares of its votes, by piece and by row of the word vectors.

    The written word's own forms are never its substitutes, so their pieces and rows are left out of each softmax.
    """

    first: int
    stop: int
    by_piece: dict[int, float]
    by_vector: dict[int, float]
    own_pieces: list[int]
    own_vectors: list[int]


class VotedSentence(NamedTuple):
    pieces: list[int]
    words: list[VotedWord]


class SubstituterTrainer(AdapterTrainer[VotedSentence]):
    """`vectors` are the unit word vectors, and `zipfs` their words' frequencies."""

    def __init__(self, folder: Path, pieces: Array, vectors: Array, zipfs: Array) -> None:
        super().__init__(folder, pieces)
        self._vectors, self._zipfs = torch.tensor(vectors, device=DEVICE), torch.tensor(zipfs, device=DEVICE)
        self.down = nn.Parameter(torch.empty(WIDTH, _RANK).uniform_(-1, 1) / WIDTH**0.5)
        self.up = nn.Parameter(torch.zeros(_RANK, WIDTH))
        self.meaning = nn.Parameter(torch.zeros(WIDTH, vectors.shape[1]))

    def fit(self, sentences: Sequence[VotedSentence], epochs: int, seed: int) -> None:
        for epoch in range(epochs):
            self.learn(sentences, (1 - epoch / epochs, 1 - (epoch + 1) / epochs), random.Random(seed + epoch))

    def logits(self, batch: list[VotedSentence], states: Tensor) -> tuple[Tensor, Tensor]:
        """For each voted word, its logits by piece and by word vector."""
        states = states.view(len(batch), -1, WIDTH)
        words = [(row, word) for row, sentence in enumerate(batch) for word in sentence.words]
        pooled = torch.stack([states[row, word.first : word.stop].mean(0) for row, word in words])
        by_piece = self.network.word_logits(pooled + pooled @ self.down @ self.up)
        by_vector = MEANING_GAIN * pooled @ self.meaning @ self._vectors.T + self._zipfs
        own_pieces, own_vectors = zip(*((word.own_pieces, word.own_vectors) for _, word in words), strict=True)
        return (
            by_piece + _table([dict.fromkeys(own, _NEVER) for own in own_pieces], by_piece),
            by_vector + _table([dict.fromkeys(own, _NEVER) for own in own_vectors], by_vector),
        )

    def loss(self, batch: list[VotedSentence], states: Tensor) -> Tensor:
        by_piece, by_vector = (logits.log_softmax(1) for logits in self.logits(batch, states))
        words = [word for sentence in batch for word in sentence.words]
        of_pieces = (_table([word.by_piece for word in words], by_piece) * by_piece).sum()
        return -of_pieces - (_table([word.by_vector for word in words], by_vector) * by_vector).sum()

    def arrays(self) -> dict[str, Array]:
        layers = {"head.down": self.down, "head.up": self.up, "head.meaning": MEANING_GAIN * self.meaning}
        return self.network.adapter() | {name: own.detach().half().cpu().numpy() for name, own in layers.items()}


def _table(rows: Sequence[dict[int, float]], like: Tensor) -> Tensor:
    cells = [(row, column, value) for row, own in enumerate(rows) for column, value in own.items()]
    table = torch.zeros_like(like)
    if cells:
        at_rows, at_columns, values = zip(*cells, strict=True)
        table[at_rows, at_columns] = torch.tensor(values, device=DEVICE)
    return table
