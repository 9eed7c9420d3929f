"""Fitting everything in `models/light.npz` or `models/full.npz`, in the order in which each part needs the last."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from lexassist.engine.assistant import Assistant
from lexassist.engine.model_interface import Models
from lexassist.engine.models import save_weights, unfitted_models
from lexassist.text.progress import Progress, silent
from lexassist.training.data.corpus import read_corpus
from lexassist.training.data.labelled import Item, labelled_rows, read_items, varied
from lexassist.training.disk_cache import DiskCache
from lexassist.training.models.doubt import fit_doubt, fit_encoder_weights, sample_sentences
from lexassist.training.models.doubt_thresholds import doubt_thresholds, swept_excerpts
from lexassist.training.models.plain import read_essays, with_plain_model
from lexassist.training.models.substitution import Lessons, Measured, fit_shortlist, fit_substitution

_COINCO_ITEMS, _TWSI_ITEMS = 4000, 600
_SHORTLIST_ITEMS = 2500
_SENTENCES, _THRESHOLD_WORDS = 2400, 14_000


@cache
def voters(data: Path) -> list[Item]:
    """All that people's choices are counted from."""
    return [*read_items(data, "coinco_train"), *read_items(data, "twsi_train")]


def training_items(items: Sequence[Item], seed: int = 0) -> list[Item]:
    """The sample that the weights are fitted on. More would cost encoder time and gain little."""
    coinco = varied([item for item in items if item.source != "twsi_train"], 5, seed)
    twsi = varied([item for item in items if item.source == "twsi_train"], 2, seed)
    return varied([*coinco[:_COINCO_ITEMS], *twsi[:_TWSI_ITEMS]], len(items), seed)


def with_substitution(models: Models, data: Path, progress: Progress = silent, seed: int = 0) -> Models:
    items = training_items(voters(data), seed)
    shortlist = fit_shortlist(Lessons(models, voters(data)), items[:_SHORTLIST_ITEMS], progress)
    lessons = Lessons(models.having(scorers={"shortlist": shortlist}), voters(data))
    return fit_substitution(lessons.models, *measure_training(lessons, data, progress, seed))


def measure_training(
    lessons: Lessons, data: Path, progress: Progress, seed: int = 0
) -> tuple[list[Measured], list[Measured]]:
    """The shortlists of the voted items, and of the judged ones."""
    voted = [*lessons.late(training_items(voters(data), seed), progress)]
    return voted, [*lessons.late(read_items(data, "swords_dev"), progress)]


def with_marks(models: Models, data: Path, progress: Progress = silent, seed: int = 0) -> Models:
    documents = [document for document in read_corpus(data) if document.role == "tune"]
    if models.checkpoints:
        weights = fit_encoder_weights(models, sample_sentences(models, documents, _SENTENCES, seed, progress), seed)
        models = models.having(settings={"fit": weights})
    doubt = fit_doubt(models, sample_sentences(models, documents, _SENTENCES, seed, progress), seed, progress)
    assistant = Assistant(models.having(scorers={"doubt": doubt}))
    excerpts = swept_excerpts(assistant, documents, _THRESHOLD_WORDS, progress)
    thresholds = doubt_thresholds(assistant, excerpts, labelled_rows(data, "learner_dev"))
    essays = read_essays(assistant, labelled_rows(data, "sws_dev"))
    return with_plain_model(assistant.models.having(settings={"doubt": thresholds}), essays)


def build_ranking(base: str, data: Path, path: Path, progress: Progress = silent, seed: int = 0) -> None:
    models = with_substitution(unfitted_models(base, progress, cache=DiskCache()), data, progress, seed)
    save_weights(path, with_marks(models, data, progress, seed))
