"""Fitting everything in `models/light.npz` or `models/full.npz`, in the order in which each part needs the last."""

from pathlib import Path

from lexassist.engine.assistant import Assistant
from lexassist.engine.model_interface import Models
from lexassist.engine.models import save_weights, unfitted_models
from lexassist.text.progress import Progress, silent
from lexassist.training.data.corpus import read_corpus
from lexassist.training.data.labelled import labelled_rows, read_items, voted_items
from lexassist.training.disk_cache import DiskCache
from lexassist.training.models.doubt import fit_doubt, fit_encoder_weights, sample_sentences
from lexassist.training.models.doubt_thresholds import doubt_thresholds, swept_excerpts
from lexassist.training.models.plain import read_essays, with_plain_model
from lexassist.training.models.substitution import training_items, with_substitution

_SENTENCES, _THRESHOLD_WORDS = 2400, 14_000


def with_marks(models: Models, data: Path, progress: Progress = silent, seed: int = 0) -> Models:
    documents = read_corpus(data, "tune")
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
    models, swords = unfitted_models(base, progress, cache=DiskCache()), read_items(data, "swords_dev")
    models = with_substitution(models, voted_items(data), training_items(data, seed), swords, progress)
    save_weights(path, with_marks(models, data, progress, seed))
