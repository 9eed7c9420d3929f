"""Training the error detector, in rounds. The state is saved after each, so a stopped run resumes."""

import io
import os
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lexassist.engine.models import encoder_name
from lexassist.language.encoder.detector import MISSING, Fault, correction_pieces, inputs
from lexassist.language.encoder.download import PREDICTOR, prepare
from lexassist.language.encoder.layout import WIDTH
from lexassist.language.encoder.runner import Encoder
from lexassist.storage.atomic import write_atomically
from lexassist.storage.bundles import Bundle, save_bundle
from lexassist.storage.folders import cache_folder
from lexassist.text.progress import Progress, tracked
from lexassist.training.data.corrected import Corrected
from lexassist.training.data.detector_labels import IGNORED, SOME_FAULT, labels_of
from lexassist.training.data.detector_rounds import PLANTED_ROUNDS, WRITTEN_ROUNDS, Rounds
from lexassist.training.models.network import AdaptedEncoder

_BATCH_PIECES, _BATCHES_A_STEP = 170, 4
_RATE, _WARM_UP_STEPS = 8e-4, 40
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
    trainer, rounds = Trainer(prepare(PREDICTOR, progress)), Rounds(data, seed)
    folder = cache_folder() / f"detector-{rounds.digest}"
    folder.mkdir(parents=True, exist_ok=True)
    for number in tracked(range(last_round), progress, "Training the detector"):
        if (saved := folder / f"{number}.pt").exists():
            trainer.restore(saved)
            continue
        first, last = (min(1, 1 - (number + n - PLANTED_ROUNDS) / WRITTEN_ROUNDS) for n in (0, 1))
        trainer.learn(rounds.sentences(number), (first, last), random.Random(number))
        trainer.save(saved)
    save_bundle(path, "adapter", trainer.bundle())


class Trainer(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._encoder = Encoder(folder, threads=1)
        pieces = correction_pieces(self._encoder)
        self._classes = {piece: number for number, piece in enumerate(pieces.tolist())}
        self.network = AdaptedEncoder(folder, pieces)
        self.head = nn.Linear(WIDTH, len(Fault) + len(MISSING))
        with torch.no_grad():  # start from "most words are right"
            self.head.weight.zero_()
            self.head.bias.zero_()
            self.head.bias[[0, len(Fault)]] = torch.tensor([4.5, 7.5])
        self.optimiser = torch.optim.AdamW(self.parameters(), _RATE, betas=(0.9, 0.98), fused=True)
        self.steps = 0

    def learn(self, sentences: Sequence[Corrected], rates: tuple[float, float], generator: random.Random) -> float:
        """One pass, in which the learning rate goes from one share of its peak to another. Returns the mean loss."""
        batches, losses = self._batches(sentences, generator), []
        torch.set_num_threads(1)  # a batch on each core wastes less than one spread over the cores
        with ThreadPoolExecutor(min(_BATCHES_A_STEP, os.cpu_count() or 1)) as threads:
            for first in range(0, len(batches), _BATCHES_A_STEP):
                own_losses, gradients = zip(
                    *threads.map(self._gradients, batches[first:][:_BATCHES_A_STEP]), strict=True
                )
                for parameter, *parts in zip(self.parameters(), *gradients, strict=True):
                    parameter.grad = sum(parts[1:], parts[0])
                nn.utils.clip_grad_norm_(self.parameters(), 1.0)
                self.steps += 1
                share = np.interp(first, (0, len(batches)), rates) * min(1, self.steps / _WARM_UP_STEPS)
                self.optimiser.param_groups[0]["lr"] = _RATE * float(share)
                self.optimiser.step()
                losses.append(sum(own_losses))
        return float(np.mean(losses))

    def save(self, path: Path) -> None:
        state = io.BytesIO()
        torch.save([self.state_dict(), self.optimiser.state_dict(), self.steps], state)
        write_atomically(path, state.getvalue())

    def restore(self, path: Path) -> None:
        weights, optimiser, self.steps = torch.load(path, weights_only=True)
        self.load_state_dict(weights)
        self.optimiser.load_state_dict(optimiser)

    def bundle(self) -> Bundle:
        head = {"head.weight": self.head.weight.detach().numpy().T, "head.bias": self.head.bias.detach().numpy()}
        return Bundle(self.network.adapter() | head, {"encoder": encoder_name(PREDICTOR)})

    def _gradients(self, batch: list[_Example]) -> tuple[float, tuple[Tensor, ...]]:
        pieces, faults, missing, meant = map(torch.tensor, zip(*batch, strict=True))
        faults, missing, meant = faults.view(-1), missing.view(-1), meant.view(-1)
        states = self.network(pieces)
        of_fault, of_missing = (part.log_softmax(1) for part in self.head(states).split([len(Fault), len(MISSING)], 1))
        loss = functional.nll_loss(of_fault, faults.clamp(min=IGNORED), ignore_index=IGNORED, reduction="sum")
        loss += functional.nll_loss(of_missing, missing, ignore_index=IGNORED, reduction="sum")
        all_right = (of_fault[:, 0] + of_missing[:, 0])[faults == SOME_FAULT]
        loss -= torch.log(1e-6 - torch.expm1(all_right)).sum()
        if (rows := meant != IGNORED).any():
            logits = self.network.word_logits(states[rows])
            # The written word is never its own correction, so the head's habit of copying it need not be unlearnt.
            own = torch.tensor([self._classes.get(piece, 0) for piece in pieces.view(-1)[rows].tolist()])
            logits = logits.scatter(1, own[:, None], -30.0)
            loss += _CORRECTION_WEIGHT * functional.cross_entropy(logits, meant[rows], reduction="sum")
        loss /= _BATCH_PIECES * _BATCHES_A_STEP
        return loss.item(), torch.autograd.grad(loss, [*self.parameters()])

    def _batches(self, sentences: Sequence[Corrected], generator: random.Random) -> list[list[_Example]]:
        """A batch has sentences of one length, so nothing is padded."""
        by_length = defaultdict(list)
        for sentence in generator.sample(sentences, len(sentences)):
            for example in self._examples(sentence):
                by_length[len(example.pieces)].append(example)
        batches = []
        for length, examples in by_length.items():
            size = max(1, round(_BATCH_PIECES / length))
            batches += [examples[first : first + size] for first in range(0, len(examples), size)]
        return generator.sample(batches, len(batches))

    def _examples(self, sentence: Corrected) -> Iterator[_Example]:
        words, *columns = labels_of(sentence)
        labels = zip(*columns, strict=True)
        for pieces, rows in inputs(self._encoder, sentence.text, words) if words else ():
            example = _Example(pieces, *([IGNORED] * len(pieces) for _ in range(3)))
            for row, (fault, missing, meant) in zip(rows, labels, strict=False):
                example.faults[row], example.missing[row] = fault, missing
                piece = self._encoder.word_pieces(meant if meant == "I" else meant.lower())[0] if meant else pieces[row]
                example.meant[row] = self._classes.get(piece, IGNORED) if piece != pieces[row] else IGNORED
            yield example
