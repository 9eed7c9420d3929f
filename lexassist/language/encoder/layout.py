"""The shape of the converted encoders, which the converter, the runner and training must agree on."""

from dataclasses import dataclass

GRAPH_FILE, HEAD_FILE, TOKENIZER_FILE = "encoder.onnx", "head.onnx", "tokenizer.json"
LAYERS, HEADS, WIDTH = 12, 12, 768
ADAPTED_LAYERS = range(3, LAYERS)  # of the predictor, counted from 0


@dataclass(frozen=True)
class Architecture:
    """What a kind of checkpoint calls its tensors."""

    prefix: str
    attention: tuple[str, str, str, str]  # query, key, value, output
    norm: str
    # Channels that are always many times larger than the rest. They are shrunk, and their weights grown to match.
    outliers: dict[int, float]

    def matrices(self, layer: int) -> list[str]:
        """The attention's four matrices, then the feed-forward network's two."""
        parts = [*(f"attention.{part}" for part in self.attention), "intermediate.dense", "output.dense"]
        return [f"{self.prefix}encoder.layer.{layer}.{part}" for part in parts]

    def norms(self, layer: int) -> list[str]:
        return [f"{self.prefix}encoder.layer.{layer}.{part}" for part in (f"attention.{self.norm}", "output.LayerNorm")]


ROBERTA = Architecture(
    "roberta.", ("self.query", "self.key", "self.value", "output.dense"), "output.LayerNorm", {77: 3, 588: 7}
)
MPNET = Architecture("", ("attn.q", "attn.k", "attn.v", "attn.o"), "LayerNorm", {})
