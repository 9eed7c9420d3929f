"""A trained adapter: low-rank matrices for the predictor's graph, and the layers that read its output."""

import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexassist.errors import ModelError
from lexassist.language.encoder.download import PREDICTOR
from lexassist.storage.bundles import Array, Bundle, load_bundle, save_bundle

ADAPTER_FILE = "models/adapter.npz"
_KIND, _HEAD = "adapter", "head."


@dataclass(frozen=True, eq=False)
class Adapter:
    """`name` changes with the weights, so it can key cached results."""

    name: str
    matrices: dict[str, Array]
    head: dict[str, Array]


def load_adapter(path: Path) -> Adapter:
    bundle = load_bundle(path, _KIND)
    if bundle.settings["encoder"] != PREDICTOR.identity:
        raise ModelError(f"{path} was trained for another encoder. Install LexAssist again, or rebuild it.")
    arrays = {name: array.astype(np.float32) for name, array in bundle.arrays.items()}
    head = {name.removeprefix(_HEAD): arrays.pop(name) for name in [*arrays] if name.startswith(_HEAD)}
    return Adapter(f"adapter-{zlib.crc32(next(iter(head.values())).tobytes()):08x}", arrays, head)


def save_adapter(path: Path, arrays: dict[str, Array]) -> None:
    """The names of the output layers' arrays start with "head."."""
    save_bundle(path, _KIND, Bundle(arrays, {"encoder": PREDICTOR.identity}))
