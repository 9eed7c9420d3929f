"""Building the shipped counts and the light fit model from the training documents of a corpus."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path

from lexassist.engine.fit.features import FAMILIES
from lexassist.engine.fit.files import write_weights
from lexassist.engine.fit.model import FitModel
from lexassist.language.corpus.counts import Counts
from lexassist.storage.bundles import Array
from lexassist.text.progress import Progress, silent, tracked
from lexassist.training.data.choice_tasks import Task
from lexassist.training.data.corpus import read_corpus
from lexassist.training.data.documents import Documents, load_documents
from lexassist.training.data.fit_samples import draw_training_tasks
from lexassist.training.models.fit_weights import FeatureRows, fit_weights
from lexassist.training.resources.counts import FoldCounts, wildcard_vocabulary

_FOLDS, _RUNS = 8, 4
_GAPS = 400_000


def build_light_fit(data: Path, counts_path: Path, fit_path: Path, progress: Progress = silent, seed: int = 0) -> None:
    """Write the corpus counts and the weights that were fitted with them."""
    model = train_light_fit(training_documents(data, progress), _GAPS, seed, progress)
    model.counts.save(counts_path)
    write_weights(fit_path, model.weights)


def training_documents(data: Path, progress: Progress = silent) -> Documents:
    return load_documents(read_corpus(data, "train"), progress)


def train_light_fit(documents: Documents, gaps: int, seed: int = 0, progress: Progress = silent) -> FitModel:
    folds = documents.per_token(documents.folds_in_runs(_FOLDS, _RUNS))
    fold_counts = FoldCounts(documents.text, folds, progress=progress)
    tasks = draw_training_tasks(documents, folds >= 0, gaps, seed)
    examples = examples_by_fold(tasks, folds, range(_FOLDS), fold_counts.counts, progress)
    counts = replace(fold_counts.counts(range(_FOLDS)), vocabulary=wildcard_vocabulary(documents.text))
    del fold_counts
    return FitModel(counts, fit_weights(examples, progress=progress))


def examples_by_fold(
    tasks: Sequence[Task],
    folds: Array,
    used: Collection[int],
    counts_of: Callable[[set[int]], Counts],
    progress: Progress = silent,
) -> list[FeatureRows]:
    """Every feature of the gaps in the `used` folds, each measured with the counts of the other such folds."""
    examples = []
    for fold in tracked(used, progress, "Measuring features"):
        counts = counts_of(set(used) - {fold})
        for task in tasks:
            if part := task.select(folds[task.tokens] == fold):
                batch = part.batch(counts)
                examples.append(FeatureRows.of(part, batch, (f for family in FAMILIES for f in family.features(batch))))
    return examples
