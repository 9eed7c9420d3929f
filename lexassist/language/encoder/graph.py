"""Turning a BERT-style checkpoint into an int8 ONNX graph, with no PyTorch.

The graph reads one packed sequence. The caller gives each token's position and says which tokens it may see, so
several passes, or many candidates for one gap, share a run. Activations are scaled token by token, which keeps a
token's result independent of what else is in the run.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from lexassist.language.encoder.layout import REPORTED_LAYERS
from lexassist.storage.bundles import Array

_LAYERS, _HEADS, _WIDTH = 12, 12, 768
_LOWEST_GELU = -0.17
_FIRST_POSITION = 2
_MAX_DISTANCE = 128
_WEIGHT_LEVELS = 63  # seven bits: eight overflow the 16-bit sums of processors without VNNI


@dataclass(frozen=True)
class _Family:
    """What a family of checkpoints calls its tensors, and its quirks."""

    prefix: str
    projections: tuple[str, str, str]
    output: str
    norm: str
    # Channels that are always many times larger than the rest. They are shrunk, and their weights grown to match.
    outliers: dict[int, float]


_ROBERTA = _Family(
    "roberta.", ("self.query", "self.key", "self.value"), "output.dense", "output.LayerNorm", {77: 3, 588: 7}
)
_MPNET = _Family("", ("attn.q", "attn.k", "attn.v"), "attn.o", "LayerNorm", {})


class _Quantised(NamedTuple):
    values: str
    peak: str
    shrink: Array | None


def convert_checkpoint(checkpoint: Path, target: Path) -> None:
    """The inputs are `ids`, `positions` and `hidden` (0 or -inf). RoBERTa also takes the rows to `predict`.

    The output is RoBERTa's log-probabilities for those rows, or MPNet's states in four layers.
    """
    with safe_open(checkpoint, framework="numpy") as tensors:
        graph = _Builder(tensors).build()
    opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
    target.write_bytes(helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString())


class _Builder:
    def __init__(self, tensors: Any) -> None:
        self._tensor = tensors.get_tensor
        self._predicts = "lm_head.bias" in tensors.keys()  # noqa: SIM118
        self._family = _ROBERTA if self._predicts else _MPNET
        self._shrink = np.array([self._family.outliers.get(channel, 1) for channel in range(_WIDTH)], np.float32)
        self._graph = helper.make_graph([], "encoder", [], [])

    def build(self) -> Any:
        words = self._tensor(f"{self._family.prefix}embeddings.word_embeddings.weight")
        state = self._embed(words)
        bias = self._op("Unsqueeze", "hidden", np.array([0, 1]))
        layers = [f"{self._family.prefix}encoder.layer.{number}" for number in range(_LAYERS)]
        if self._predicts:
            for layer in layers[:-1]:
                state = self._layer(layer, state, bias)
            output = self._head(self._layer(layers[-1], state, bias, rows="predict"), words)
        else:
            bias, states = self._op("Add", bias, self._relative_bias()), [state]
            for layer in layers:
                states.append(self._layer(layer, states[-1], bias))
            output = self._op("Concat", *(states[number] for number in REPORTED_LAYERS), axis=0)
        kind = TensorProto.FLOAT16 if self._predicts else TensorProto.FLOAT
        self._graph.output.append(helper.make_tensor_value_info(output, kind, None))
        inputs = dict.fromkeys(["ids", "positions"] + ["predict"] * self._predicts, TensorProto.INT64)
        for name, kind in (inputs | {"hidden": TensorProto.FLOAT}).items():
            self._graph.input.append(helper.make_tensor_value_info(name, kind, [None] * (1 + (name == "hidden"))))
        return self._graph

    def _embed(self, words: Array) -> str:
        name = f"{self._family.prefix}embeddings"
        places = self._tensor(f"{name}.position_embeddings.weight")[_FIRST_POSITION:]
        if self._predicts:
            places = places + self._tensor(f"{name}.token_type_embeddings.weight")
        word = self._op("Cast", self._op("Gather", words.astype(np.float16), "ids"), to=TensorProto.FLOAT)
        word, place = (self._op("Unsqueeze", x, np.array([0])) for x in (word, self._op("Gather", places, "positions")))
        return self._norm(f"{name}.LayerNorm", word, place)

    def _relative_bias(self) -> str:
        """MPNet's bias for each head and distance: exact up to 8 tokens, then in logarithmic buckets."""
        distance = np.arange(-_MAX_DISTANCE, _MAX_DISTANCE + 1)
        size = np.abs(distance)
        far = 8 + (np.log(np.maximum(size, 8) / 8) / np.log(_MAX_DISTANCE / 8) * 8 + 1e-6).astype(int)
        buckets = 16 * (distance > 0) + np.where(size < 8, size, np.minimum(far, 15))
        table = self._tensor("encoder.relative_attention_bias.weight")[buckets].T[None]
        offsets = self._op("Sub", "positions", self._op("Unsqueeze", "positions", np.array([1])))
        clipped = self._op("Clip", offsets, np.array(-_MAX_DISTANCE), np.array(_MAX_DISTANCE))
        return self._op("Gather", table, self._op("Add", clipped, np.array(_MAX_DISTANCE)), axis=2)

    def _layer(self, name: str, state: str, bias: str, rows: str = "") -> str:
        """With `rows`, only those tokens are carried through, though they still see the others."""
        asking = seen = self._quantise(state, self._shrink)
        if rows:
            state, bias = self._op("Gather", state, rows, axis=1), self._op("Gather", bias, rows, axis=2)
            asking = self._quantise(state, self._shrink)
        projections = zip(self._family.projections, (asking, seen, seen), strict=True)
        parts = [self._dense(f"{name}.attention.{part}", source) for part, source in projections]
        mixed = self._op("MultiHeadAttention", *parts, "", "", bias, num_heads=_HEADS, domain="com.microsoft")
        attended = self._dense(f"{name}.attention.{self._family.output}", self._quantise(mixed))
        state = self._norm(f"{name}.attention.{self._family.norm}", attended, state)
        inner = self._dense(f"{name}.intermediate.dense", self._quantise(state, self._shrink))
        inner = self._op("Gelu", inner, domain="com.microsoft")
        outer = self._dense(f"{name}.output.dense", self._quantise(inner, lowest=_LOWEST_GELU))
        return self._norm(f"{name}.output.LayerNorm", outer, state)

    def _head(self, state: str, words: Array) -> str:
        dense = self._op("Gemm", self._op("Squeeze", state, np.array([0])), *self._pair("lm_head.dense"), transB=1)
        normal = self._op(
            "LayerNormalization", self._op("Gelu", dense, domain="com.microsoft"), *self._pair("lm_head.layer_norm")
        )
        # Subtracting the mean word shifts every logit alike, and leaves less to quantise.
        logits = self._product(self._quantise(normal), words - words.mean(axis=0), self._tensor("lm_head.bias"))
        return self._op("Cast", self._op("LogSoftmax", logits), to=TensorProto.FLOAT16)

    def _quantise(self, values: str, shrink: Array | None = None, lowest: float | None = None) -> _Quantised:
        """Knowing the `lowest` possible value saves a pass over the values."""
        if shrink is not None:
            values = self._op("Mul", values, 1 / shrink)
        peak = self._op("ReduceMax", values if lowest else self._op("Abs", values), np.array([-1]))
        if lowest:
            peak = self._op("Max", peak, np.float32(-lowest))
        scaled = self._op("Mul", values, self._op("Reciprocal", peak))
        return _Quantised(self._op("QuantizeLinear", scaled, np.float32(1 / 127), np.uint8(128)), peak, shrink)

    def _dense(self, name: str, quantised: _Quantised) -> str:
        return self._product(quantised, *self._pair(name))

    def _product(self, quantised: _Quantised, weight: Array, bias: Array) -> str:
        values, peak, shrink = quantised
        if shrink is not None:
            weight = weight * shrink
        step = np.maximum(weight.max(axis=1), -weight.min(axis=1)) / _WEIGHT_LEVELS
        levels = np.rint(weight / step[:, None]).astype(np.int8).T
        inputs = (values, levels, np.float32(1 / 127), step, np.uint8(128))
        return self._op(
            "Add", self._op("Mul", self._op("MatMulIntegerToFloat", *inputs, domain="com.microsoft"), peak), bias
        )

    def _norm(self, name: str, values: str, skip: str) -> str:
        return self._op("LayerNormalization", self._op("Add", values, skip), *self._pair(name), epsilon=1e-5)

    def _pair(self, name: str) -> tuple[Array, Array]:
        return self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias")

    def _op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{kind}{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        return name
