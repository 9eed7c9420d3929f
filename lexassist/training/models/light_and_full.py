"""Fitting everything in `models/light.npz` or `models/full.npz`, in the order in which each part needs the last."""

from collections import defaultdict
from pathlib import Path

from lexassist.engine.assistant import Assistant
from lexassist.engine.model_interface import Models
from lexassist.engine.models import save_weights, unfitted_models
from lexassist.text.progress import Progress, silent
from lexassist.training.data.corpus import read_corpus
from lexassist.training.data.doubt_texts import confusions, doubt_texts
from lexassist.training.data.labelled import labelled_rows, read_items, voted_items
from lexassist.training.disk_cache import DiskCache
from lexassist.training.models.doubt import doubt_examples, fit_screening, labelled_sentences
from lexassist.training.models.doubt_thresholds import fit_thresholds
from lexassist.training.models.encoder_fit import fit_encoder_weights
from lexassist.training.models.plain import read_essays, with_plain_model
from lexassist.training.models.scorers import fit_scorer
from lexassist.training.models.substitution import training_items, with_substitution


def with_doubt(models: Models, data: Path, progress: Progress = silent, seed: int = 0) -> Models:
    texts = doubt_texts(data, seed, bool(models.checkpoints))
    # REALEC leaves many errors unmarked, so it cannot calibrate a probability. It only helps to set the thresholds.
    complete = [text for name, own in texts.items() if name != "realec" for text in own]
    sentences = labelled_sentences(Assistant(models), complete, progress)
    models = models.having(settings={"screening": fit_screening(sentences), "confusions": confusions()})
    examples = defaultdict(list)
    for name, example in doubt_examples(models, sentences, progress):
        examples[name].append(example)
    models = models.having(scorers={name: fit_scorer(own, stretches=3, penalty=3) for name, own in examples.items()})
    edited = [text for text in texts["corpus"] if not text.corrections]
    thresholds = fit_thresholds(models, [*texts["drafts"], *texts["realec"]], texts["tetra"], edited, progress)
    return models.having(settings={"thresholds": thresholds})


def with_marks(models: Models, data: Path, progress: Progress = silent, seed: int = 0) -> Models:
    if models.checkpoints:
        weights = fit_encoder_weights(models, read_corpus(data, "tune"), seed, progress)
        models = models.having(settings={"fit": weights})
    models = with_doubt(models, data, progress, seed)
    return with_plain_model(models, read_essays(Assistant(models), labelled_rows(data, "sws_dev")))


def build_ranking(base: str, data: Path, path: Path, progress: Progress = silent, seed: int = 0) -> None:
    models, swords = unfitted_models(base, progress, results=DiskCache()), read_items(data, "swords_dev")
    models = with_substitution(models, voted_items(data), training_items(data, seed), swords, progress)
    save_weights(path, with_marks(models, data, progress, seed))
