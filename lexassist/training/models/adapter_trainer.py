"""What the training of every adapter shares: batches, the optimiser's steps, and saving its state."""

import io
import os
import random
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn

from lexassist.storage.atomic import write_atomically
from lexassist.storage.bundles import Array
from lexassist.training.models.network import DEVICE, AdaptedEncoder

_BATCH_PIECES, _BATCHES_A_STEP = 170, 4
_WARM_UP_STEPS = 40


class HasPieces(Protocol):
    @property
    def pieces(self) -> list[int]: ...


class AdapterTrainer[Example: HasPieces](nn.Module, ABC):
    """`folder` holds the converted predictor, and `pieces` are those that its word head chooses among."""

    peak_rate = 8e-4

    def __init__(self, folder: Path, pieces: Array) -> None:
        super().__init__()
        self.network = AdaptedEncoder(folder, pieces)
        self.steps = 0

    @abstractmethod
    def loss(self, batch: list[Example], states: Tensor) -> Tensor:
        """The summed loss of a batch. `states` has a row for each of its pieces."""

    @cached_property
    def optimiser(self) -> torch.optim.Optimizer:
        return torch.optim.AdamW(self.to(DEVICE).parameters(), self.peak_rate, betas=(0.9, 0.98), fused=True)

    def learn(self, examples: Sequence[Example], rates: tuple[float, float], generator: random.Random) -> float:
        """One pass, in which the learning rate goes from one share of its peak to another. Returns the mean loss."""
        batches, losses, optimiser = _batches(generator.sample(examples, len(examples))), [], self.optimiser
        generator.shuffle(batches)
        torch.set_num_threads(1)  # a batch on each core wastes less than one spread over the cores
        with ThreadPoolExecutor(min(_BATCHES_A_STEP, os.process_cpu_count() or 1) if DEVICE == "cpu" else 1) as threads:
            for first in range(0, len(batches), _BATCHES_A_STEP):
                results = [*threads.map(self._gradients, batches[first : first + _BATCHES_A_STEP])]
                for parameter, *parts in zip(self.parameters(), *(own for _, own in results), strict=True):
                    parameter.grad = sum(parts[1:], parts[0])
                nn.utils.clip_grad_norm_(self.parameters(), 1.0)
                self.steps += 1
                share = np.interp(first, (0, len(batches)), rates) * min(1, self.steps / _WARM_UP_STEPS)
                optimiser.param_groups[0]["lr"] = self.peak_rate * float(share)
                optimiser.step()
                losses.append(sum(loss for loss, _ in results))
        return float(np.mean(losses))

    def save(self, path: Path) -> None:
        state = io.BytesIO()
        torch.save([self.state_dict(), self.optimiser.state_dict(), self.steps], state)
        write_atomically(path, state.getvalue())

    def restore(self, path: Path) -> None:
        weights, optimiser, self.steps = torch.load(path, map_location=DEVICE, weights_only=True)
        self.load_state_dict(weights)
        self.optimiser.load_state_dict(optimiser)

    def _gradients(self, batch: list[Example]) -> tuple[float, tuple[Tensor, ...]]:
        states = self.network(torch.tensor([example.pieces for example in batch], device=DEVICE))
        loss = self.loss(batch, states) / (_BATCH_PIECES * _BATCHES_A_STEP)
        return loss.item(), torch.autograd.grad(loss, [*self.parameters()])


def _batches[Example: HasPieces](examples: Iterable[Example]) -> list[list[Example]]:
    """A batch has sequences of one length, so nothing is padded."""
    by_length = defaultdict(list)
    for example in examples:
        by_length[len(example.pieces)].append(example)
    sized = ((own, max(1, round(_BATCH_PIECES / length))) for length, own in by_length.items())
    return [own[first : first + size] for own, size in sized for first in range(0, len(own), size)]
