"""Fitting the weights of the fit model to the gaps of some tasks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator

from lexassist.engine.fit.batch import Batch
from lexassist.engine.fit.family import DenseFeature, LexicalFeature
from lexassist.engine.fit.weights import Weights, lexical_keys, row_pos
from lexassist.engine.scoring.maxent import MaxEnt
from lexassist.language.corpus.key_table import KeyTable
from lexassist.language.corpus.tagged_text import NO_POS
from lexassist.storage.bundles import Array
from lexassist.text.progress import Progress, silent, tracked
from lexassist.training.data.choice_tasks import Task

# A lexical feature gets a weight if it fires for _COMMON candidates, or for _SUPPORTED that include an answer.
_COMMON, _SUPPORTED = 25, 2
_NEGLIGIBLE = 0.01
_FIXED = 1e12


@dataclass(frozen=True)
class Penalties:
    """The precision of the prior on shared weights, and on lexical ones."""

    shared: float = 30.0
    lexical: float = 2.0


@dataclass(frozen=True)
class FeatureRows:
    """A task's feature values, with a row for each candidate."""

    features: list[DenseFeature | LexicalFeature]
    pos: Array
    firsts: Array
    written: Array
    offsets: Array

    @classmethod
    def of(cls, task: Task, batch: Batch, features: Iterable[DenseFeature | LexicalFeature]) -> FeatureRows:
        firsts, written = np.zeros((2, len(batch)), bool)
        firsts[batch.starts] = written[batch.starts + task.answers] = True
        offsets = np.zeros(len(batch), np.float32) if task.offsets is None else task.offsets
        # `subscript` is a closure that would keep the whole batch and its counts in memory.
        kept = [replace(f, subscript=str) if isinstance(f, LexicalFeature) else f for f in features]
        return cls(kept, row_pos(batch), firsts, written, offsets)


class _Columns(LinearOperator):  # type: ignore[misc]
    """A dense and a sparse matrix side by side."""

    def __init__(self, dense: Array, lexical: Any) -> None:
        super().__init__(np.float32, (len(dense), dense.shape[1] + lexical.shape[1]))
        self._dense, self._lexical = dense, lexical

    def _matvec(self, weights: Array) -> Any:
        return self._dense @ weights[: self._dense.shape[1]] + self._lexical @ weights[self._dense.shape[1] :]

    def _rmatvec(self, rows: Array) -> Array:
        return np.concatenate([rows @ self._dense, self._lexical.T @ rows])

    def multiply(self, other: _Columns) -> _Columns:
        return _Columns(self._dense * other._dense, self._lexical.multiply(other._lexical))


def fit_weights(
    examples: Sequence[FeatureRows],
    parent: Weights | None = None,
    penalties: Penalties = Penalties(),
    progress: Progress = silent,
) -> Weights:
    """Fit one model for each part of speech, from zero or as changes to the weights of `parent`."""
    names = [feature.name for feature in examples[0].features if isinstance(feature, DenseFeature)]
    shared = np.zeros((len(names), NO_POS), np.float32)
    keys, values = [np.zeros(0, np.uint64)], [np.zeros(0)]
    offsets = [e.offsets + (parent.score(e.features, e.pos) if parent else 0) for e in examples]
    for pos in tracked(range(NO_POS), progress, "Fitting the weights"):
        wanted = [e.pos == pos for e in examples]
        written = _rows([e.written for e in examples], wanted)
        if not len(written):
            continue
        starts = np.flatnonzero(_rows([e.firsts for e in examples], wanted))
        dense, unwhiten = _dense_columns(examples, wanted, starts, _rows(offsets, wanted))
        lexical, own_keys = _lexical_columns(examples, wanted, written)
        # The first column is the offset, whose weight stays at 1.
        on_shared = penalties.shared * np.square(unwhiten).sum(axis=0)
        penalty = np.concatenate([[_FIXED], on_shared, np.full(len(own_keys), penalties.lexical)])
        prior = (penalty == _FIXED).astype(float)
        fitted = MaxEnt(penalty, 60).fit(_Columns(dense, lexical), starts, written.astype(float), prior).weights
        shared[:, pos] = unwhiten @ fitted[1 : 1 + len(names)]
        keys.append(own_keys)
        values.append(fitted[1 + len(names) :])
    all_keys, all_values = np.concatenate(keys), np.concatenate(values)
    order = all_keys.argsort()
    order = order[np.abs(all_values[order]) >= _NEGLIGIBLE]
    table = KeyTable.of(all_keys[order], all_values[order].astype(np.float16))
    if parent is None:
        return Weights(dict(zip(names, shared, strict=True)), (table,))
    changed = {name: parent.shared[name] + change for name, change in zip(names, shared, strict=True)}
    return Weights(changed, (*parent.lexical, table))


def _rows(columns: Iterable[Array], wanted: Sequence[Array]) -> Array:
    return np.concatenate([column[rows] for column, rows in zip(columns, wanted, strict=True)])


def _dense_columns(
    examples: Sequence[FeatureRows], wanted: Sequence[Array], starts: Array, offsets: Array
) -> tuple[Array, Array]:
    """The offsets and the shared features, and the matrix that turns these columns' weights into the features'.

    The features are centred within each gap and decorrelated, without which L-BFGS needs ten times the steps.
    """
    columns = list(zip(*([f.values for f in e.features if isinstance(f, DenseFeature)] for e in examples), strict=True))
    sizes = np.diff(starts, append=len(offsets))
    dense = np.empty((1 + len(columns), len(offsets)), np.float32)
    for row, values in zip(dense, (offsets, *(_rows(parts, wanted) for parts in columns)), strict=True):
        row[:] = values - (np.add.reduceat(values, starts) / sizes).repeat(sizes)
    variances, directions = np.linalg.eigh((dense[1:] @ dense[1:].T).astype(float) / len(offsets))
    unwhiten = (directions / np.sqrt(variances.clip(0) + 1e-3)).astype(np.float32)
    dense[1:] = unwhiten.T @ dense[1:]
    return dense.T, unwhiten


def _lexical_columns(examples: Sequence[FeatureRows], wanted: Sequence[Array], written: Array) -> tuple[Any, Array]:
    """The sparse matrix of the lexical features that get a weight, and their keys."""
    entries, first_row = [], 0
    for example, own in zip(examples, wanted, strict=True):
        renumbered = own.cumsum(dtype=np.int32) + np.int32(first_row - 1)
        first_row += int(own.sum())
        for feature in example.features:
            if isinstance(feature, LexicalFeature):
                kept = own[feature.rows]
                entries.append(
                    (renumbered[feature.rows[kept]], lexical_keys(feature, example.pos)[kept], feature.values[kept])
                )
    rows, keys, values = map(np.concatenate, zip(*entries, strict=True))
    distinct, uses = np.unique(keys, return_counts=True)
    # In steps, because mypy takes minutes over deeply nested NumPy calls.
    answers: Array = keys[written[rows]]
    supported: Array = distinct.searchsorted(np.sort(answers))
    uses[supported] += _COMMON - _SUPPORTED
    chosen = distinct[uses >= _COMMON]
    found, columns = KeyTable.of(chosen, chosen).find(keys)
    return sparse.csr_array((values[found], (rows[found], columns[found])), (len(written), len(chosen))), chosen
