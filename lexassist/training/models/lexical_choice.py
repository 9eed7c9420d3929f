"""Building the shipped counts and the light fit model from the training documents of a corpus."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path

from lexassist.engine.fit.features import FAMILIES
from lexassist.engine.fit.files import write_weights
from lexassist.engine.fit.model import FitModel
from lexassist.language.corpus.counts import Counts
from lexassist.storage.bundles import Array
from lexassist.text.progress import Progress, silent
from lexassist.training.data.choice_tasks import Task
from lexassist.training.data.corpus import read_corpus
from lexassist.training.data.documents import Documents, load_documents
from lexassist.training.data.fit_samples import draw_lessons
from lexassist.training.models.fit_weights import Examples, fit_weights
from lexassist.training.resources.counts import Tally, wildcard_vocabulary

_FOLDS, _RUNS = 8, 4
_GAPS = 400_000


def build_light_fit(data: Path, counts_path: Path, fit_path: Path, progress: Progress = silent, seed: int = 0) -> None:
    """Write `resources/counts.npz` and `models/fit.npz`, or their like."""
    model = train_light_fit(training_documents(data, progress), _GAPS, seed, progress)
    model.counts.save(counts_path)
    write_weights(fit_path, model.weights)


def training_documents(data: Path, progress: Progress = silent) -> Documents:
    return load_documents([document for document in read_corpus(data) if document.role == "train"], progress)


def train_light_fit(documents: Documents, gaps: int, seed: int = 0, progress: Progress = silent) -> FitModel:
    folds = documents.per_token(documents.folds_in_runs(_FOLDS, _RUNS))
    tally = Tally(documents.text, folds, progress=progress)
    lessons = draw_lessons(documents, folds >= 0, gaps, seed)
    examples = examples_by_fold(lessons, folds, range(_FOLDS), tally.counts, progress)
    counts = replace(tally.counts(range(_FOLDS)), vocabulary=wildcard_vocabulary(documents.text))
    del tally
    return FitModel(counts, fit_weights(examples, progress=progress))


def examples_by_fold(
    tasks: Sequence[Task],
    folds: Array,
    used: Collection[int],
    counts_of: Callable[[set[int]], Counts],
    progress: Progress = silent,
) -> list[Examples]:
    """Every feature of the gaps in the `used` folds, each measured with the counts of the other such folds."""
    examples = []
    for done, fold in enumerate(used):
        progress("Measuring features", done, len(used))
        counts = counts_of(set(used) - {fold})
        for task in tasks:
            if part := task.select(folds[task.tokens] == fold):
                batch = part.batch(counts)
                examples.append(Examples.of(part, batch, (f for family in FAMILIES for f in family.features(batch))))
    progress("Measuring features", len(used), len(used))
    return examples
