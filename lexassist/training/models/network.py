"""The encoder in PyTorch, with trainable low-rank adapters beside its frozen int8 matrices.

Without a GPU the frozen products run in ONNX Runtime, forwards and backwards, which is nearly twice as fast as floats.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from lexassist.language.encoder.layout import ADAPTED_LAYERS, GRAPH_FILE, HEAD_FILE, HEADS, LAYERS, ROBERTA, WIDTH
from lexassist.language.encoder.operations import product_graph
from lexassist.language.encoder.runner import open_session
from lexassist.storage.bundles import Array

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_RANK, _GAIN = 16, 2.0


class _FrozenProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, values: Tensor, forwards: Any, backwards: Any) -> Tensor:
        context.backwards = backwards
        return torch.from_numpy(forwards.run(None, {"values": values.detach().numpy()})[0])

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return torch.from_numpy(context.backwards.run(None, {"values": gradient.numpy()})[0]), None, None


class _Dense(nn.Module):
    def __init__(self, weights: dict[str, Array], name: str, is_adapted: bool) -> None:
        super().__init__()
        self.name = name
        shrink = weights.get(f"{name}.shrink")
        weight, bias = _dequantised(weights, name), weights[f"{name}.bias"]
        self.is_adapted = is_adapted
        self._frozen: Callable[[Tensor], Tensor]
        if DEVICE == "cpu":
            forwards = open_session(product_graph(weight, bias, shrink), threads=1)
            backwards = open_session(product_graph(weight.T), threads=1) if is_adapted else None
            self._frozen = lambda values: _FrozenProduct.apply(values, forwards, backwards)
        else:
            self._frozen = partial(functional.linear, weight=_tensor(weight), bias=_tensor(bias))
        if is_adapted:
            self.down = nn.Parameter(torch.empty(weight.shape[1], _RANK).uniform_(-1, 1) / weight.shape[1] ** 0.5)
            self.up = nn.Parameter(torch.zeros(_RANK, weight.shape[0]))

    def forward(self, values: Tensor) -> Tensor:
        frozen = self._frozen(values)
        return torch.addmm(frozen, values @ self.down, self.up, alpha=_GAIN) if self.is_adapted else frozen


class AdaptedEncoder(nn.Module):
    """Built from the converted predictor in `folder`. `pieces` are those that `word_logits` chooses among."""

    def __init__(self, folder: Path, pieces: Array) -> None:
        super().__init__()
        weights = {
            tensor.name: onnx.numpy_helper.to_array(tensor)
            for file in (GRAPH_FILE, HEAD_FILE)
            for tensor in onnx.load(folder / file).graph.initializer
        }
        self._floats = {name: _tensor(array) for name, array in weights.items() if array.dtype.kind == "f"}
        self._words = _tensor(_dequantised(weights, "lm_head")[pieces])
        self._word_bias = self._floats["lm_head.bias"][pieces]
        self.layers = nn.ModuleList(
            nn.ModuleList(_Dense(weights, name, number in ADAPTED_LAYERS) for name in ROBERTA.matrices(number))
            for number in range(LAYERS)
        )

    def forward(self, pieces: Tensor) -> Tensor:
        """The last states of sequences of one length, as one row a piece."""
        count, length = pieces.shape
        state = (self._floats["words"][pieces] + self._floats["places"][:length]).view(-1, WIDTH)
        state = self._norm("roberta.embeddings.LayerNorm", state)
        for number, layer in enumerate(self.layers):
            *projections, output, inner, outer = layer.children()
            parts = (dense(state).view(count, length, HEADS, -1).transpose(1, 2) for dense in projections)
            mixed = functional.scaled_dot_product_attention(*parts).transpose(1, 2).reshape(-1, WIDTH)
            first, second = ROBERTA.norms(number)
            state = self._norm(first, state + output(mixed))
            state = self._norm(second, state + outer(functional.gelu(inner(state))))
        return state

    def word_logits(self, states: Tensor) -> Tensor:
        """The predictor's own frozen head."""
        dense = functional.linear(states, self._floats["lm_head.dense.weight"], self._floats["lm_head.dense.bias"])
        return functional.linear(self._norm("lm_head.layer_norm", functional.gelu(dense)), self._words, self._word_bias)

    def adapter(self) -> dict[str, Array]:
        """The trained matrices, by the names of the graph's inputs."""
        adapted = (dense for dense in self.modules() if isinstance(dense, _Dense) and dense.is_adapted)
        return {
            f"{dense.name}.{part}": matrix.detach().cpu().numpy().astype(np.float16)
            for dense in adapted
            for part, matrix in (("down", dense.down), ("up", dense.up * _GAIN))
        }

    def _norm(self, name: str, values: Tensor) -> Tensor:
        return functional.layer_norm(values, (WIDTH,), self._floats[f"{name}.weight"], self._floats[f"{name}.bias"])


def _tensor(array: Array) -> Tensor:
    return torch.tensor(array, device=DEVICE)


def _dequantised(weights: dict[str, Array], name: str) -> Array:
    weight: Array = (weights[f"{name}.levels"] * weights[f"{name}.step"]).T / weights.get(
        f"{name}.shrink", np.float32(1)
    )
    return weight
