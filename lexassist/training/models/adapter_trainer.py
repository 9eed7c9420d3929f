"""The adapter's training loop: batches, the optimiser's steps, and saving its state."""

import io
import os
import random
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from lexassist.storage.atomic import write_atomically
from lexassist.storage.bundles import Array
from lexassist.training.data.lessons import Lesson
from lexassist.training.models.adapter_examples import AdapterExample, ExampleEncoder
from lexassist.training.models.adapter_heads import DetectorHead, SubstituterHead
from lexassist.training.models.network import DEVICE, AdaptedEncoder

_BATCH_PIECES, _BATCHES_A_STEP = 170, 4
_PEAK_RATE, _WARM_UP_STEPS = 8e-4, 40


class AdapterTrainer(nn.Module):
    """`folder` holds the converted predictor."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._encoder = ExampleEncoder(folder)
        self.network = AdaptedEncoder(folder, self._encoder.pieces)
        self.detector, self.substituter = DetectorHead(), SubstituterHead(self._encoder.vectors)
        self.steps = 0

    def arrays(self) -> dict[str, Array]:
        """What `save_adapter` stores."""
        heads = self.detector.layers() | self.substituter.layers()
        return self.network.adapter() | {f"head.{name}": own.detach().cpu().numpy() for name, own in heads.items()}

    @cached_property
    def optimiser(self) -> torch.optim.Optimizer:
        return torch.optim.AdamW(self.to(DEVICE).parameters(), _PEAK_RATE, betas=(0.9, 0.98), fused=True)

    def learn(self, lessons: Iterable[Lesson], rates: tuple[float, float], generator: random.Random) -> float:
        """One pass, in which the learning rate goes from one share of its peak to another. Returns the mean loss."""
        examples = [example for lesson in lessons for example in self._encoder.examples(lesson)]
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
                optimiser.param_groups[0]["lr"] = _PEAK_RATE * float(share)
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

    def _gradients(self, batch: list[AdapterExample]) -> tuple[float, tuple[Tensor, ...]]:
        states = self.network(torch.tensor([example.pieces for example in batch], device=DEVICE))
        losses = [head(batch, states, self.network.word_logits) for head in (self.detector, self.substituter)]
        loss = torch.stack(losses).sum() / (_BATCH_PIECES * _BATCHES_A_STEP)
        return loss.item(), torch.autograd.grad(loss, [*self.parameters()], materialize_grads=True)


def _batches(examples: Iterable[AdapterExample]) -> list[list[AdapterExample]]:
    """A batch has sequences of one length, so nothing is padded."""
    by_length = defaultdict(list)
    for example in examples:
        by_length[len(example.pieces)].append(example)
    sized = ((own, max(1, round(_BATCH_PIECES / length))) for length, own in by_length.items())
    return [own[first : first + size] for own, size in sized for first in range(0, len(own), size)]
