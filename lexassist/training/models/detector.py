"""Training the error detector, in rounds. The state is saved after each, so a stopped run resumes."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from lexassist.language.encoder.adapter import save_adapter
from lexassist.language.encoder.detector import MISSING, Fault, inputs
from lexassist.language.encoder.download import PREDICTOR, prepare
from lexassist.language.encoder.layout import WIDTH
from lexassist.language.encoder.predictor import word_pieces
from lexassist.language.encoder.runner import Encoder
from lexassist.storage.bundles import Array
from lexassist.storage.folders import cache_folder
from lexassist.text.progress import Progress, tracked
from lexassist.training.data.corrected import Corrected
from lexassist.training.data.detector_labels import IGNORED, SOME_FAULT, labels_of
from lexassist.training.data.detector_rounds import PLANTED_ROUNDS, WRITTEN_ROUNDS, Rounds
from lexassist.training.models.adapter_trainer import AdapterTrainer
from lexassist.training.models.network import DEVICE

_CORRECTION_WEIGHT = 0.5


class _Example(NamedTuple):
    """The targets are by piece, and `IGNORED` on all but a word's first."""

    pieces: list[int]
    faults: list[int]
    missing: list[int]
    meant: list[int]


def train_detector(data: Path, path: Path, last_round: int, progress: Progress, seed: int) -> None:
    """Train up to the end of a round, going on from the last one that was saved, and write the adapter.

    The learning rate is constant over the planted rounds, and falls to zero over the written ones.
    """
    torch.manual_seed(seed)
    trainer, rounds = DetectorTrainer(prepare(PREDICTOR, progress)), Rounds(data, seed)
    folder = cache_folder() / f"detector-{rounds.digest}"
    folder.mkdir(parents=True, exist_ok=True)
    for number in tracked(range(last_round), progress, "Training the detector"):
        if (saved := folder / f"{number}.pt").exists():
            trainer.restore(saved)
            continue
        first, last = (min(1, 1 - (number + n - PLANTED_ROUNDS) / WRITTEN_ROUNDS) for n in (0, 1))
        examples = [example for sentence in rounds.sentences(number) for example in trainer.examples(sentence)]
        trainer.learn(examples, (first, last), random.Random(number))
        trainer.save(saved)
    save_adapter(path, trainer.arrays())


class DetectorTrainer(AdapterTrainer[_Example]):
    def __init__(self, folder: Path) -> None:
        encoder = Encoder(folder, threads=1)
        pieces = word_pieces(encoder)
        super().__init__(folder, pieces)
        self._encoder, self._classes = encoder, {piece: number for number, piece in enumerate(pieces.tolist())}
        self.head = nn.Linear(WIDTH, len(Fault) + len(MISSING))
        with torch.no_grad():  # start from "most words are right"
            self.head.weight.zero_()
            self.head.bias.zero_()
            self.head.bias[[0, len(Fault)]] = torch.tensor([4.5, 7.5])

    def arrays(self) -> dict[str, Array]:
        head = {"head.weight": self.head.weight.T, "head.bias": self.head.bias}
        return self.network.adapter() | {name: own.detach().cpu().numpy() for name, own in head.items()}

    def loss(self, batch: list[_Example], states: Tensor) -> Tensor:
        pieces, faults, missing, meant = (torch.tensor(own, device=DEVICE).view(-1) for own in zip(*batch, strict=True))
        of_fault, of_missing = (part.log_softmax(1) for part in self.head(states).split([len(Fault), len(MISSING)], 1))
        loss = functional.nll_loss(of_fault, faults.clamp(min=IGNORED), ignore_index=IGNORED, reduction="sum")
        loss += functional.nll_loss(of_missing, missing, ignore_index=IGNORED, reduction="sum")
        all_right = (of_fault[:, 0] + of_missing[:, 0])[faults == SOME_FAULT]
        loss -= torch.log(1e-6 - torch.expm1(all_right)).sum()
        if (rows := meant != IGNORED).any():
            # The written word is never its own correction, so the head's habit of copying it need not be unlearnt.
            own = torch.tensor([[self._classes.get(piece, 0)] for piece in pieces[rows].tolist()], device=DEVICE)
            logits = self.network.word_logits(states[rows]).scatter(1, own, -30.0)
            loss += _CORRECTION_WEIGHT * functional.cross_entropy(logits, meant[rows], reduction="sum")
        return loss

    def examples(self, sentence: Corrected) -> Iterator[_Example]:
        words, *columns = labels_of(sentence)
        labels = zip(*columns, strict=True)
        for pieces, rows in inputs(self._encoder, sentence.text, words) if words else ():
            example = _Example(pieces, *([IGNORED] * len(pieces) for _ in range(3)))
            for row, (fault, missing, meant) in zip(rows, labels, strict=False):
                example.faults[row], example.missing[row] = fault, missing
                piece = self._encoder.word_pieces(meant if meant == "I" else meant.lower())[0] if meant else pieces[row]
                example.meant[row] = self._classes.get(piece, IGNORED) if piece != pieces[row] else IGNORED
            yield example
