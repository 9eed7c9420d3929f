"""Train on your own writing: adapting the fit model and its counts to a writer's documents, with no labels."""

import os
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from lexassist.engine.fit.files import BASES, is_own_model, load_fit, write_own_model
from lexassist.engine.fit.model import FitModel
from lexassist.engine.fit.weights import Weights
from lexassist.errors import InputError
from lexassist.language.corpus.counts import Counts
from lexassist.language.corpus.key_table import KeyTable
from lexassist.language.corpus.tagged_text import IS_WORD
from lexassist.language.parsing.tagger import Tagger
from lexassist.storage.atomic import is_read_only
from lexassist.storage.bundles import Array
from lexassist.text.progress import Progress, silent
from lexassist.training.data.choice_tasks import Task, draw_task, is_correct, synonym_set
from lexassist.training.data.documents import Documents
from lexassist.training.data.fit_samples import draw_training_tasks, markable
from lexassist.training.models.fit_weights import Penalties, fit_weights
from lexassist.training.models.lexical_choice import examples_by_fold
from lexassist.training.own_writing import Skipped, copied_tokens, read_folder
from lexassist.training.resources.counts import FoldCounts
from lexassist.training.significance import mcnemar

FEWEST_WORDS = 10_000
# Nothing longer than three tokens is kept, and nothing that was written once, so no sentence can be pieced together.
_MINIMUMS = {"1-grams": 2, "2-grams": 2, "3-grams": 3, "lemmas": 2, "windows": 2, "arcs": 2, "slots": 2}
_FOLDS, _RUNS, _HELD_OUT = 5, 3, 0
_TRAINING_GAPS, _TEST_GAPS = 60_000, 20_000
_PENALTIES = Penalties(shared=1000.0, lexical=8.0)
_NO_WEIGHTS = KeyTable.of(np.zeros(0, np.uint64), np.zeros(0, np.float16))


@dataclass(frozen=True)
class Comparison:
    """The share of held-out `gaps` in which a model picks the writer's word, and McNemar's p for the difference."""

    gaps: int
    before: float
    after: float
    p: float

    @classmethod
    def of(cls, before: FitModel, after: FitModel, task: Task) -> Comparison:
        first, second = (_right(model, task) for model in (before, after))
        return cls(len(task), float(first.mean()), float(second.mean()), mcnemar(first, second))


@dataclass(frozen=True)
class TrainingReport:
    files: int
    words: int
    skipped: tuple[Skipped, ...]
    held_out: Comparison


def train_on_folder(
    folder: Path | str,
    output: Path | str,
    base: str = "full",
    progress: Progress = silent,
    on_skip: Callable[[Skipped], None] = lambda skipped: None,
) -> TrainingReport:
    """Write a model for `--model`, adapted to the documents in a folder, or raise InputError and write nothing.

    `on_skip` hears of each file that was left out, even if training then fails.
    """
    folder, output = Path(folder), Path(output)
    if base not in BASES:
        raise InputError(f"A model can be trained for {' or '.join(BASES)}, but not for {base}.")
    _check_output(output)
    writing = read_folder(folder, progress)
    for skipped in writing.skipped:
        on_skip(skipped)
    _check_amount(writing.words)
    parent = load_fit()
    model, held_out = adapt(writing.tagged(Tagger(progress), progress), parent, base, progress)
    if held_out.after <= held_out.before:
        raise InputError(
            f"Training did not help on held-out text ({held_out.before:.1%} right before, {held_out.after:.1%} after), "
            "so no model was written. Add more documents from one field."
        )
    write_own_model(output, model, parent)
    return TrainingReport(len(writing.files), writing.words, tuple(writing.skipped), held_out)


def adapt(
    documents: Documents, parent: FitModel, base: str, progress: Progress = silent, seed: int = 0
) -> tuple[FitModel, Comparison]:
    """The adapted model and its accuracy on a held-out fifth of the text. The final counts include that fifth."""
    documents = documents.without(copied_tokens(documents.text))
    text = documents.text
    _check_amount(int(IS_WORD[text.tag].sum()), ", not counting copies")
    # A long file is cut, so that a single book has parts to hold out.
    parts = documents.cut(np.full(len(documents), len(text) // (_FOLDS * _RUNS) + 1))
    folds = parts.per_token(parts.folds_in_runs(_FOLDS, _RUNS))
    fold_counts = FoldCounts(text, folds, _MINIMUMS, progress)

    def counts_of(used: Collection[int]) -> Counts:
        return replace(parent.counts, own=fold_counts.table(used))

    training = [fold for fold in range(_FOLDS) if fold != _HELD_OUT]
    tasks = draw_training_tasks(documents, folds != _HELD_OUT, _TRAINING_GAPS, seed)
    test = draw_task(documents, synonym_set, markable(text) & (folds == _HELD_OUT), _TEST_GAPS, seed)
    if not test or not all(tasks):
        raise InputError("The documents have too few sentences of prose to train on. Add more.")
    examples = examples_by_fold(tasks, folds, training, counts_of, progress)
    weights = fit_weights(examples, parent.weights, _PENALTIES, progress)
    # On unrelated documents, new counts can help while new weights do harm, so the shipped weights are tried too.
    unchanged = Weights(parent.weights.shared, (*parent.weights.lexical, _NO_WEIGHTS))
    progress("Testing on held-out text", 0, 1)
    trials = [(Comparison.of(parent, FitModel(counts_of(training), w), test), w) for w in (weights, unchanged)]
    held_out, weights = max(trials, key=lambda trial: trial[0].after)
    progress("Testing on held-out text", 1, 1)
    return FitModel(counts_of(range(_FOLDS)), weights, base), held_out


def _right(model: FitModel, task: Task) -> Array:
    batch = task.batch(model.counts)
    return is_correct(model.scores(batch).sum(axis=1), batch.sizes, task.answers)


def _check_amount(words: int, proviso: str = "") -> None:
    if words < FEWEST_WORDS:
        raise InputError(
            f"The documents have {words:,} words of English prose{proviso}. "
            f"Training needs at least {FEWEST_WORDS:,}: add more documents."
        )


def _check_output(output: Path) -> None:
    if not output.resolve().parent.is_dir() or not os.access(output.resolve().parent, os.W_OK):
        raise InputError(f"Cannot write {output}: its folder is missing or read-only. Choose another place.")
    if is_read_only(output):
        raise InputError(f"Cannot write {output}: it is read-only. Choose another name.")
    if output.exists() and not is_own_model(output):
        raise InputError(f"{output} exists and is not a model that this release trained. Choose another name.")
