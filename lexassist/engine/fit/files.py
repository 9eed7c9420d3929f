"""The shipped fit model, and a writer's own, which holds only what it adds to the shipped one."""

import zlib
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from lexassist.engine.fit.model import FitModel
from lexassist.engine.fit.weights import Weights
from lexassist.errors import ModelError
from lexassist.language.counts import load_counts
from lexassist.language.key_table import KeyTable
from lexassist.storage.bundles import Array, Bundle, load_bundle, save_bundle
from lexassist.storage.folders import shipped

FIT_FILE = "models/fit.npz"
BASES = ("light", "full")
_SHIPPED_KIND, _OWN_KIND = "fit model", "trained model"


def load_fit(path: Path | None = None) -> FitModel:
    """The shipped model, or the one that `lexassist train` wrote to `path`."""
    return _shipped_model() if path is None else read_own_model(path, _shipped_model())


@cache
def _shipped_model() -> FitModel:
    return FitModel(load_counts(), read_weights(shipped(FIT_FILE)))


def read_weights(path: Path) -> Weights:
    bundle = load_bundle(path, _SHIPPED_KIND)
    shared = dict(zip(bundle.settings["features"], bundle.arrays["shared"], strict=True))
    return Weights(shared, (KeyTable.from_arrays(bundle.arrays, "lexical"),))


def write_weights(path: Path, weights: Weights) -> None:
    arrays = {"shared": _matrix(weights), **weights.lexical[0].to_arrays("lexical")}
    save_bundle(path, _SHIPPED_KIND, Bundle(arrays, {"features": list(weights.shared)}))


def write_own_model(path: Path, model: FitModel, parent: FitModel) -> None:
    assert model.counts.own is not None
    arrays = {
        "shared": _matrix(model.weights) - _matrix(parent.weights),
        **model.weights.lexical[-1].to_arrays("lexical"),
        **model.counts.own.to_arrays("counts"),
    }
    save_bundle(path, _OWN_KIND, Bundle(arrays, {"base": model.base, "parent": _fingerprint(parent)}))


def is_own_model(path: Path) -> bool:
    try:
        load_bundle(path, _OWN_KIND)
    except ModelError:
        return False
    return True


def read_own_model(path: Path, parent: FitModel) -> FitModel:
    bundle = load_bundle(path, _OWN_KIND)
    try:
        if bundle.settings["parent"] != _fingerprint(parent):
            raise ModelError(f"{path} was trained with another release of LexAssist. Run `lexassist train` again.")
        base, changes = bundle.settings["base"], bundle.arrays["shared"]
        counts, lexical = (KeyTable.from_arrays(bundle.arrays, name) for name in ("counts", "lexical"))
        types = [array.dtype.name for array in (counts.values, lexical.values, changes)]
        sound = types == ["uint8", "float16", "float32"] and changes.shape == _matrix(parent.weights).shape
        if not (sound and base in BASES and np.isfinite(lexical.values).all() and (np.abs(changes) < 1e4).all()):
            raise ValueError("unexpected contents")
    except (KeyError, TypeError, ValueError) as error:
        raise ModelError(f"{path} is damaged. Copy it or run `lexassist train` again.") from error
    shared = dict(zip(parent.weights.shared, _matrix(parent.weights) + changes, strict=True))
    return FitModel(replace(parent.counts, own=counts), Weights(shared, (*parent.weights.lexical, lexical)), base)


def _matrix(weights: Weights) -> Array:
    return np.array(list(weights.shared.values()), np.float32)


def _fingerprint(model: FitModel) -> int:
    return zlib.crc32(_matrix(model.weights).tobytes())
