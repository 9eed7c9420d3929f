"""Turning a BERT-style checkpoint into int8 ONNX graphs, with no PyTorch.

A graph reads one packed sequence. The caller gives each token's position and says which tokens it may see, so
several passes can share a run.
"""

from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto
from safetensors import safe_open

from lexassist.language.encoder.layout import (
    ADAPTED_LAYERS,
    GRAPH_FILE,
    HEAD_FILE,
    HEADS,
    LAYERS,
    MPNET,
    ROBERTA,
    WIDTH,
)
from lexassist.language.encoder.operations import GraphWriter, Quantised, save_graph
from lexassist.storage.bundles import Array

_LOWEST_GELU = -0.17
_FIRST_POSITION = 2
_MAX_DISTANCE = 128
_FIRST_AXIS = np.array([0])


def convert_checkpoint(checkpoint: Path, folder: Path) -> None:
    """The encoder's inputs are `ids`, `positions` and `hidden` (0 or -inf). MPNet gives its last states.

    RoBERTa also takes `rows` and an adapter's matrices, and gives those rows' last states. Its head is a second
    graph, from `states` to log-probabilities.
    """
    with safe_open(checkpoint, framework="numpy") as tensors:
        if "lm_head.bias" in tensors.keys():  # noqa: SIM118
            save_graph(_Converter(tensors, is_predictor=True).predictor(), folder / GRAPH_FILE)
            save_graph(_Converter(tensors, is_predictor=True).head(), folder / HEAD_FILE)
        else:
            save_graph(_Converter(tensors, is_predictor=False).paraphraser(), folder / GRAPH_FILE)


class _Converter(GraphWriter):
    def __init__(self, tensors: Any, is_predictor: bool) -> None:
        super().__init__()
        self._tensor = tensors.get_tensor
        self._is_predictor = is_predictor
        self._names = ROBERTA if is_predictor else MPNET
        self._shrink = np.array([self._names.outliers.get(channel, 1) for channel in range(WIDTH)], np.float32)
        self._words: Array = self._tensor(f"{self._names.prefix}embeddings.word_embeddings.weight")

    def predictor(self) -> bytes:
        state, bias = self._embed(), self._attention_bias()
        for number in range(LAYERS - 1):
            state = self._layer(number, state, bias)
        state = self._layer(LAYERS - 1, state, bias, rows=self.input("rows", 1, TensorProto.INT64))
        return self.serialised(self.op("Squeeze", state, _FIRST_AXIS))

    def head(self) -> bytes:
        dense = self.op("Gemm", self.input("states", 2), *self._pair("lm_head.dense"), transB=1)
        dense = self.op("Gelu", dense, domain="com.microsoft")
        normal = self.op("LayerNormalization", dense, *self._pair("lm_head.layer_norm"))
        # Subtracting the mean word shifts every logit alike, and leaves less to quantise.
        logits = self.product("lm_head", self.quantise(normal), self._words - self._words.mean(axis=0))
        log_p = self.op("LogSoftmax", self.op("Add", logits, self._stored("lm_head.bias")))
        return self.serialised(self.op("Cast", log_p, to=TensorProto.FLOAT16), TensorProto.FLOAT16)

    def paraphraser(self) -> bytes:
        state, bias = self._embed(), self.op("Add", self._attention_bias(), self._relative_bias())
        for number in range(LAYERS):
            state = self._layer(number, state, bias)
        return self.serialised(state)

    def _embed(self) -> str:
        name = f"{self._names.prefix}embeddings"
        places = self._tensor(f"{name}.position_embeddings.weight")[_FIRST_POSITION:]
        if self._is_predictor:
            places = places + self._tensor(f"{name}.token_type_embeddings.weight")
        ids, positions = (self.input(name, 1, TensorProto.INT64) for name in ("ids", "positions"))
        word = self.op("Gather", self.constant(self._words.astype(np.float16), "words"), ids)
        word, place = (
            self.op("Cast", word, to=TensorProto.FLOAT),
            self.op("Gather", self.constant(places, "places"), positions),
        )
        return self._norm(f"{name}.LayerNorm", *(self.op("Unsqueeze", part, _FIRST_AXIS) for part in (word, place)))

    def _attention_bias(self) -> str:
        return self.op("Unsqueeze", self.input("hidden", 2), np.array([0, 1]))

    def _relative_bias(self) -> str:
        """MPNet's bias for each head and distance: exact up to 8 tokens, then in logarithmic buckets."""
        distance = np.arange(-_MAX_DISTANCE, _MAX_DISTANCE + 1)
        size = np.abs(distance)
        far = 8 + (np.log(np.maximum(size, 8) / 8) / np.log(_MAX_DISTANCE / 8) * 8 + 1e-6).astype(int)
        buckets = 16 * (distance > 0) + np.where(size < 8, size, np.minimum(far, 15))
        table = self._tensor("encoder.relative_attention_bias.weight")[buckets].T[None]
        offsets = self.op("Sub", "positions", self.op("Unsqueeze", "positions", np.array([1])))
        clipped = self.op("Clip", offsets, np.array(-_MAX_DISTANCE), np.array(_MAX_DISTANCE))
        return self.op("Gather", table, self.op("Add", clipped, np.array(_MAX_DISTANCE)), axis=2)

    def _layer(self, number: int, state: str, bias: str, rows: str = "") -> str:
        """With `rows`, only those tokens are carried through, though they still see the others."""
        query, key, value, output, inner, outer = self._names.matrices(number)
        first_norm, second_norm = self._names.norms(number)
        is_adapted = self._is_predictor and number in ADAPTED_LAYERS
        asking = seen = self.quantise(state, self._shrink)
        if rows:
            state, bias = self.op("Gather", state, rows, axis=1), self.op("Gather", bias, rows, axis=2)
            asking = self.quantise(state, self._shrink)
        parts = [self._dense(*pair, is_adapted) for pair in ((query, asking), (key, seen), (value, seen))]
        mixed = self.op("MultiHeadAttention", *parts, "", "", bias, num_heads=HEADS, domain="com.microsoft")
        state = self._norm(first_norm, self._dense(output, self.quantise(mixed), is_adapted), state)
        wide = self._dense(inner, self.quantise(state, self._shrink), is_adapted)
        wide = self.op("Gelu", wide, domain="com.microsoft")
        return self._norm(second_norm, self._dense(outer, self.quantise(wide, lowest=_LOWEST_GELU), is_adapted), state)

    def _dense(self, name: str, quantised: Quantised, is_adapted: bool) -> str:
        """An adapted layer adds the values times two thin matrices, which are inputs: zeros give the plain encoder."""
        addend = self._stored(f"{name}.bias")
        if is_adapted:
            narrow = self.op("MatMul", self.op("Squeeze", quantised.floats, _FIRST_AXIS), self.input(f"{name}.down", 2))
            addend = self.op("Gemm", narrow, self.input(f"{name}.up", 2), addend)
        return self.op("Add", self.product(name, quantised, self._tensor(f"{name}.weight")), addend)

    def _norm(self, name: str, values: str, skip: str) -> str:
        return self.op("LayerNormalization", self.op("Add", values, skip), *self._pair(name), epsilon=1e-5)

    def _pair(self, name: str) -> tuple[str, str]:
        return self._stored(f"{name}.weight"), self._stored(f"{name}.bias")

    def _stored(self, name: str) -> str:
        return self.constant(self._tensor(name), name)
