"""Building every shipped resource and model from a data folder."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from lexassist.engine.document.genre import GENRE_FILE
from lexassist.engine.fit.files import FIT_FILE
from lexassist.engine.models import weights_path
from lexassist.engine.suggest.relatives.ranking import RELATIVES_FILE
from lexassist.errors import InputError
from lexassist.language.corpus.counts import COUNTS_FILE
from lexassist.language.corpus.vectors import VECTORS_FILE
from lexassist.language.corpus.votes import VOTES_FILE
from lexassist.language.encoder.detector import DETECTOR_FILE
from lexassist.language.encoder.substituter import SUBSTITUTER_FILE
from lexassist.language.words.lexicon import LEXICON_FILE
from lexassist.language.words.spelling import SPELLING_FILE
from lexassist.language.words.usage import USAGE_FILE
from lexassist.storage.bundles import save_bundle
from lexassist.storage.folders import shipped
from lexassist.text.progress import Progress
from lexassist.training.data.corpus import read_corpus, tag_corpus
from lexassist.training.data.detector_rounds import PLANTED_ROUNDS, WRITTEN_ROUNDS
from lexassist.training.data.labelled import voted_items
from lexassist.training.models.genre import build_genre_model
from lexassist.training.models.lexical_choice import build_light_fit
from lexassist.training.models.light_and_full import build_ranking
from lexassist.training.models.relatives import build_relatives
from lexassist.training.resources.lexicon import build_lexicon
from lexassist.training.resources.spelling import build_spelling
from lexassist.training.resources.usage import build_usage
from lexassist.training.resources.vectors import build_vectors
from lexassist.training.resources.votes import count_votes, listed_words


def steps(data: Path, progress: Progress, seed: int) -> dict[str, Callable[[], object]]:
    """Each step by name, in order. A step reads the files of those before it."""
    documents = read_corpus(data)
    training = [document for document in documents if document.role == "train"]
    train_detector = partial(_with_torch, "detector", "train_detector", data, shipped(DETECTOR_FILE))
    train_substituter = partial(_with_torch, "substituter", "train_substituter", data)
    return {
        "lexicon": partial(build_lexicon, shipped(LEXICON_FILE)),
        "tags": partial(tag_corpus, documents, progress),
        "usage": partial(build_usage, training, shipped(USAGE_FILE), progress),
        "spelling": partial(build_spelling, training, shipped(SPELLING_FILE), progress),
        "genre": partial(build_genre_model, data, shipped(GENRE_FILE), seed),
        "fit": partial(build_light_fit, data, shipped(COUNTS_FILE), shipped(FIT_FILE), progress, seed),
        "relatives": partial(build_relatives, data, shipped(RELATIVES_FILE), progress, seed),
        "votes": lambda: save_bundle(shipped(VOTES_FILE), "votes", count_votes(voted_items(data)).to_bundle()),
        "vectors": lambda: build_vectors(shipped(VECTORS_FILE), listed_words(voted_items(data)), progress),
        "detector-planted": partial(train_detector, PLANTED_ROUNDS, progress, seed),
        "detector": partial(train_detector, PLANTED_ROUNDS + WRITTEN_ROUNDS, progress, seed),
        "substituter": partial(train_substituter, shipped(SUBSTITUTER_FILE), progress, seed),
        "substituter-folds": partial(_with_torch, "substituter", "train_substituter_folds", data, progress, seed),
        "light": partial(build_ranking, "light", data, weights_path("light"), progress, seed),
        "full": partial(build_ranking, "full", data, weights_path("full"), progress, seed),
    }


def _with_torch(module: str, function: str, *arguments: object) -> None:
    """Run a training step that needs PyTorch, which is imported only now."""
    if not find_spec("torch"):
        raise InputError('Training an adapter needs PyTorch. Install it with `pip install ".[rebuild]"`.')
    getattr(import_module(f"lexassist.training.models.{module}"), function)(*arguments)
