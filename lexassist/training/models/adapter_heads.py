"""The output layers of the detector and the substituter. Calling one gives its summed loss on a batch."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from lexassist.language.corpus.vectors import WordVectors
from lexassist.language.encoder.detector import MISSING, Fault
from lexassist.language.encoder.layout import WIDTH
from lexassist.language.words.word_lists import zipf
from lexassist.training.data.detector_labels import IGNORED, SOME_FAULT
from lexassist.training.models.adapter_examples import AdapterExample
from lexassist.training.models.network import DEVICE

WordLogits = Callable[[Tensor], Tensor]
_CORRECTION_WEIGHT, _SUBSTITUTE_WEIGHT = 0.5, 0.25  # against the loss of detection
_RANK, _NEVER = 64, -1e4
_MEANING_GAIN = 4.0  # the vectors have length 1, so their logits need large weights


class DetectorHead(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(WIDTH, len(Fault) + len(MISSING)))
        self.bias = nn.Parameter(torch.zeros(len(Fault) + len(MISSING)))
        self.bias.data[[0, len(Fault)]] = torch.tensor([4.5, 7.5])  # start from "most words are right"

    def layers(self) -> dict[str, Tensor]:
        return {"weight": self.weight, "bias": self.bias}

    def forward(self, batch: list[AdapterExample], states: Tensor, word_logits: WordLogits) -> Tensor:
        columns = [(own.faults, own.missing, own.written, own.meant) for own in batch]
        faults, missing, written, meant = torch.tensor(columns, device=DEVICE).transpose(0, 1).flatten(1)
        logits = torch.split(states @ self.weight + self.bias, [len(Fault), len(MISSING)], 1)
        of_fault, of_missing = (part.log_softmax(1) for part in logits)
        loss = functional.nll_loss(of_fault, faults.clamp(min=IGNORED), ignore_index=IGNORED, reduction="sum")
        loss += functional.nll_loss(of_missing, missing, ignore_index=IGNORED, reduction="sum")
        all_right = (of_fault[:, 0] + of_missing[:, 0])[faults == SOME_FAULT]
        loss -= torch.log(1e-6 - torch.expm1(all_right)).sum()
        if (rows := meant != IGNORED).any():
            # The written word is never its own correction, so the head's habit of copying it need not be unlearnt.
            others = word_logits(states[rows]).scatter(1, written[rows, None], -30.0)
            loss += _CORRECTION_WEIGHT * functional.cross_entropy(others, meant[rows], reduction="sum")
        return loss


class SubstituterHead(nn.Module):
    """It predicts a word's votes twice: by piece, through the encoder's word head, and by word vector."""

    def __init__(self, vectors: WordVectors) -> None:
        super().__init__()
        self._vectors = torch.tensor(vectors.of(vectors.words), device=DEVICE)
        self._zipfs = torch.tensor([zipf(word) - 2.0 * (" " in word) for word in vectors.words], device=DEVICE)
        self.down = nn.Parameter(torch.empty(WIDTH, _RANK).uniform_(-1, 1) / WIDTH**0.5)
        self.up = nn.Parameter(torch.zeros(_RANK, WIDTH))
        self.meaning = nn.Parameter(torch.zeros(WIDTH, self._vectors.shape[1]))

    def layers(self) -> dict[str, Tensor]:
        return {"down": self.down.half(), "up": self.up.half(), "meaning": (_MEANING_GAIN * self.meaning).half()}

    def forward(self, batch: list[AdapterExample], states: Tensor, word_logits: WordLogits) -> Tensor:
        words, states = [word for example in batch for word in example.voted], states.view(len(batch), -1, WIDTH)
        if not words:
            return states.new_zeros(())
        pooled = torch.stack([states[row, word.rows].mean(0) for row, own in enumerate(batch) for word in own.voted])
        by_piece = word_logits(pooled + pooled @ self.down @ self.up)
        by_vector = _MEANING_GAIN * pooled @ self.meaning @ self._vectors.T + self._zipfs
        return _SUBSTITUTE_WEIGHT * (
            _cross_entropy(by_piece, [(word.by_piece, word.own_pieces) for word in words])
            + _cross_entropy(by_vector, [(word.by_vector, word.own_vectors) for word in words])
        )


def _cross_entropy(logits: Tensor, targets: Sequence[tuple[dict[int, float], list[int]]]) -> Tensor:
    """Each row's target has the shares of some classes, and the classes that are left out of its softmax."""
    shares, left_out = torch.zeros_like(logits), torch.zeros_like(logits)
    for row, (own, never) in enumerate(targets):
        shares[row, [*own]], left_out[row, never] = logits.new_tensor([*own.values()]), _NEVER
    return functional.cross_entropy(logits + left_out, shares, reduction="sum")
