"""Writing ONNX graphs whose matrix products are in int8.

Activations are scaled token by token, which keeps a token's result independent of what else is in the run.
"""

import shutil
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from onnx import TensorProto, helper, load_model_from_string, numpy_helper, save_model

from lexassist.storage.bundles import Array

_WEIGHT_LEVELS = 63  # seven bits: eight overflow the 16-bit sums of processors without VNNI


class Quantised(NamedTuple):
    """The nodes that hold some values as floats and as bytes, and each row's largest."""

    floats: str
    values: str
    peak: str
    shrink: Array | None


class GraphWriter:
    """Each method adds nodes and returns the name of their result."""

    def __init__(self) -> None:
        self._graph = helper.make_graph([], "encoder", [], [])

    def input(self, name: str, dimensions: int, kind: int = TensorProto.FLOAT) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, [None] * dimensions))
        return name

    def constant(self, value: Any, name: str = "") -> str:
        name = name or f"constant{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        output = f"{kind}{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def quantise(self, floats: str, shrink: Array | None = None, lowest: float | None = None) -> Quantised:
        """`shrink` divides each channel first. Knowing the `lowest` possible value saves a pass over the values."""
        values = floats if shrink is None else self.op("Mul", floats, 1 / shrink)
        peak = self.op("ReduceMax", values if lowest else self.op("Abs", values), np.array([-1]))
        peak = self.op("Max", peak, np.float32(-lowest if lowest else 1e-20))
        scaled = self.op("Mul", values, self.op("Reciprocal", peak))
        return Quantised(floats, self.op("QuantizeLinear", scaled, np.float32(1 / 127), np.uint8(128)), peak, shrink)

    def product(self, name: str, quantised: Quantised, weight: Array) -> str:
        """The values times the transposed weight. Its parts are stored under `name`, where training finds them."""
        if quantised.shrink is not None:
            weight = weight * quantised.shrink
            self.constant(quantised.shrink, f"{name}.shrink")
        step = np.maximum(weight.max(axis=1), -weight.min(axis=1)) / _WEIGHT_LEVELS
        levels = self.constant(np.rint(weight / step[:, None]).astype(np.int8).T, f"{name}.levels")
        inputs = (quantised.values, levels, np.float32(1 / 127), self.constant(step, f"{name}.step"), np.uint8(128))
        return self.op("Mul", self.op("MatMulIntegerToFloat", *inputs, domain="com.microsoft"), quantised.peak)

    def serialised(self, output: str, kind: int = TensorProto.FLOAT) -> bytes:
        self._graph.output.append(helper.make_tensor_value_info(output, kind, None))
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        return bytes(helper.make_model(self._graph, opset_imports=opsets, ir_version=9).SerializeToString())


def save_graph(serialised: bytes, path: Path) -> None:
    """The weights go in a file of their own, which ONNX Runtime maps into memory and so need not parse or copy."""
    weights = path.with_suffix(".weights")
    save_model(load_model_from_string(serialised), path, save_as_external_data=True, location=weights.name)
    shutil.copymode(path, weights)  # onnx lets only the owner read it


def product_graph(weight: Array, bias: Array | None = None, shrink: Array | None = None) -> bytes:
    """A graph of one dense layer, whose input is `values`."""
    graph = GraphWriter()
    product = graph.product("dense", graph.quantise(graph.input("values", 2), shrink), weight)
    return graph.serialised(product if bias is None else graph.op("Add", product, bias))
