"""Running an encoder on several stretches of tokens at once, each of which sees only itself."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from lexassist.errors import ModelError
from lexassist.language.encoder.layout import ADAPTED_LAYERS, GRAPH_FILE, HEAD_FILE, ROBERTA, TOKENIZER_FILE, WIDTH
from lexassist.storage.bundles import Array
from lexassist.text.prose import OBJECT

START, END = 0, 2  # the same in both vocabularies
_MOST_WORD_PIECES = 16


@dataclass
class Packing:
    """The input of one run."""

    ids: list[int] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    _stretches: list[slice] = field(default_factory=list)

    def add(self, ids: Sequence[int]) -> slice:
        """Add tokens that see only one another. Returns their rows."""
        self._stretches.append(slice(len(self.ids), len(self.ids) + len(ids)))
        self.ids += ids
        self.positions += range(len(ids))
        return self._stretches[-1]

    def hidden(self) -> Array:
        hidden = np.full((len(self.ids), len(self.ids)), -1e4, np.float32)
        for rows in self._stretches:
            hidden[rows, rows] = 0
        return hidden


def open_session(graph: Path | bytes, threads: int) -> Any:
    # Official builds report usage over the network unless this is set before they load.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.force_spinning_stop", "1")  # leave the cores free between runs
    options.enable_mem_pattern = False  # every run has another shape
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


def _no_adapter() -> dict[str, Array]:
    sizes = [(WIDTH, WIDTH)] * 4 + [(WIDTH, 4 * WIDTH), (4 * WIDTH, WIDTH)]
    return {
        f"{name}.{part}": np.zeros(shape, np.float32)
        for layer in ADAPTED_LAYERS
        for name, (before, after) in zip(ROBERTA.matrices(layer), sizes, strict=True)
        for part, shape in (("down", (before, 1)), ("up", (1, after)))
    }


class Encoder:
    def __init__(self, folder: Path, threads: int = 0) -> None:
        from tokenizers import Tokenizer

        self._no_adapter = _no_adapter()
        try:
            self._session = open_session(folder / GRAPH_FILE, threads)
            if any(given.name == "rows" for given in self._session.get_inputs()):
                self._head = open_session(folder / HEAD_FILE, threads)
            tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        except Exception as error:  # neither library has a base class for its errors
            raise ModelError(f"{folder} is damaged. Delete it to download it again, or use --model light.") from error
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        # One piece at a time, because reading them in one call holds up the editor's keys.
        numbers = range(self._tokenizer.get_vocab_size())
        self.vocabulary = {self._tokenizer.id_to_token(number) or "": number for number in numbers}

    def pieces(self, text: str) -> list[int]:
        # A written "<mask>" must not become the special token.
        plain = text.replace(OBJECT, "X").replace("<", "‹")
        return list(self._tokenizer.encode(plain, add_special_tokens=False).ids)

    def word_pieces(self, word: str) -> list[int]:
        return self.pieces(f" {word}")[:_MOST_WORD_PIECES] or self.pieces(" X")

    def states(self, packing: Packing) -> Array:
        """The paraphraser's last states, by row."""
        states: Array = self._run(packing, {})[-1]
        return states

    def last_states(self, packing: Packing, rows: Sequence[int], adapter: Mapping[str, Array] | None = None) -> Array:
        """The predictor's reading of these rows, through an adapter or as it was published."""
        return self._run(packing, {"rows": np.array(rows, np.int64), **(adapter or self._no_adapter)})

    def log_probabilities(self, states: Array) -> Array:
        """The predictor's head: `last_states` by the vocabulary, as half floats."""
        output: Array = self._head.run(None, {"states": states})[0]
        return output

    def predict(self, packing: Packing, rows: Sequence[int]) -> Array:
        return self.log_probabilities(self.last_states(packing, rows))

    def _run(self, packing: Packing, more: Mapping[str, Array]) -> Array:
        ids, positions = np.array(packing.ids, np.int64), np.array(packing.positions, np.int64)
        output: Array = self._session.run(
            None, {"ids": ids, "positions": positions, "hidden": packing.hidden(), **more}
        )[0]
        return output
