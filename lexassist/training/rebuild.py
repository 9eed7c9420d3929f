"""Building every shipped resource and model from a data folder."""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from lexassist.engine.document.genre import GENRE_FILE
from lexassist.engine.fit.files import FIT_FILE
from lexassist.engine.models import weights_path
from lexassist.engine.suggest.relatives.ranking import RELATIVES_FILE
from lexassist.errors import InputError
from lexassist.language.corpus.counts import COUNTS_FILE
from lexassist.language.corpus.vectors import VECTORS_FILE
from lexassist.language.corpus.votes import VOTES_FILE
from lexassist.language.words.lexicon import LEXICON_FILE
from lexassist.language.words.spelling import SPELLING_FILE
from lexassist.language.words.usage import USAGE_FILE
from lexassist.storage.bundles import save_bundle
from lexassist.storage.folders import shipped
from lexassist.text.progress import Progress
from lexassist.training.data.adapter_rounds import PLANTED_ROUNDS, SUBSTITUTE_ROUNDS
from lexassist.training.data.corpus import read_corpus, tag_corpus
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

if TYPE_CHECKING:
    from lexassist.training.models.adapter import AdapterTraining


def steps(data: Path, progress: Progress, seed: int) -> dict[str, Callable[[], object]]:
    """Each step by name, in order. A step reads the files of those before it."""
    documents = read_corpus(data)
    training = [document for document in documents if document.role == "train"]
    adapter = partial(_adapter_training, data, progress, seed)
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
        "adapter-planted": lambda: adapter().train(PLANTED_ROUNDS),
        "adapter-substitutes": lambda: adapter().train(PLANTED_ROUNDS + SUBSTITUTE_ROUNDS),
        "adapter": lambda: adapter().finish(),
        "adapter-folds": lambda: adapter().train_folds(),
        "light": partial(build_ranking, "light", data, weights_path("light"), progress, seed),
        "full": partial(build_ranking, "full", data, weights_path("full"), progress, seed),
    }


def _adapter_training(data: Path, progress: Progress, seed: int) -> AdapterTraining:
    if not find_spec("torch"):
        raise InputError('Training the adapter needs PyTorch. Install it with `pip install ".[rebuild]"`.')
    from lexassist.training.models.adapter import AdapterTraining

    return AdapterTraining(data, progress, seed)
