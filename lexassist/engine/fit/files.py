"""Reading and writing the shipped lexical-choice model, and a writer's own, which stores only its differences."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from lexassist.engine.fit.model import FitModel
from lexassist.engine.fit.weights import Weights
from lexassist.errors import ModelError
from lexassist.language.corpus.counts import load_counts
from lexassist.language.corpus.key_table import KeyTable
from lexassist.language.corpus.tagged_text import NO_POS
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
    bundle = load_bundle(shipped(FIT_FILE), _SHIPPED_KIND)
    shared = dict(zip(bundle.settings["features"], bundle.arrays["shared"], strict=True))
    return FitModel(load_counts(), Weights(shared, (KeyTable.from_arrays(bundle.arrays, "lexical"),)))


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
    save_bundle(path, _OWN_KIND, Bundle(arrays, {"base": model.base, "features": list(model.weights.shared)}))


def is_own_model(path: Path) -> bool:
    try:
        load_bundle(path, _OWN_KIND)
    except ModelError:
        return False
    return True


def read_own_model(path: Path, parent: FitModel) -> FitModel:
    """Changes are stored by feature name, so they apply to the shipped model of any later release."""
    bundle = load_bundle(path, _OWN_KIND)
    try:
        base, names, matrix = bundle.settings["base"], bundle.settings["features"], bundle.arrays["shared"]
        counts, lexical = (KeyTable.from_arrays(bundle.arrays, name) for name in ("counts", "lexical"))
        types = [array.dtype.name for array in (counts.values, lexical.values, matrix)]
        is_valid = types == ["uint8", "float16", "float32"] and matrix.shape == (len(names), NO_POS)
        if not (is_valid and base in BASES and np.isfinite(lexical.values).all() and (np.abs(matrix) < 1e4).all()):
            raise ValueError("unexpected contents")
        changes = dict(zip(names, matrix, strict=True))
    except (KeyError, TypeError, ValueError) as error:
        raise ModelError(f"{path} is damaged. Copy it or run `lexassist train` again.") from error
    shared = {name: weights + changes.get(name, 0) for name, weights in parent.weights.shared.items()}
    return FitModel(replace(parent.counts, own=counts), Weights(shared, (*parent.weights.lexical, lexical)), base)


def _matrix(weights: Weights) -> Array:
    return np.array(list(weights.shared.values()), np.float32)
