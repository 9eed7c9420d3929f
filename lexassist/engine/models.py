"""Loading what a model name stands for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lexassist.engine.fit.files import load_fit
from lexassist.engine.fit.model import FitModel
from lexassist.engine.scoring.scorer import Scorer, unpack_scorers
from lexassist.errors import InputError
from lexassist.language.corpus.vectors import WordVectors, load_vectors
from lexassist.language.corpus.votes import Votes, load_votes
from lexassist.language.encoder.cache import ArrayCache, RecentArrays
from lexassist.language.encoder.download import CHECKPOINTS, PARAPHRASER, PREDICTOR, prepare
from lexassist.language.encoder.predictor import Predictor
from lexassist.language.encoder.runner import Encoder
from lexassist.language.encoder.tryouts import Tryout
from lexassist.language.parsing.tagger_files import tagger_location
from lexassist.storage.bundles import load_bundle
from lexassist.storage.folders import shipped
from lexassist.text.progress import Progress, silent

MODEL_NAMES = ("full", "light", "relatives")
ENCODER_MEGABYTES = sum(checkpoint.megabytes for checkpoint in CHECKPOINTS)


@dataclass(frozen=True, eq=False)
class Models:
    """`scorers` and `settings` are the fitted weights and thresholds of `light` or, with a predictor, of `full`."""

    name: str
    fit: FitModel
    vectors: WordVectors
    votes: Votes
    scorers: Mapping[str, Scorer]
    settings: Mapping[str, Any]
    predictor: Predictor | None = None
    tryout: Tryout | None = None

    def having(
        self, scorers: Mapping[str, Scorer] | None = None, settings: Mapping[str, Any] | None = None
    ) -> "Models":
        return replace(
            self, scorers={**self.scorers, **(scorers or {})}, settings={**self.settings, **(settings or {})}
        )


def load_models(
    model: str | Path, progress: Progress = silent, encoder_folder: Path | None = None, cache: ArrayCache | None = None
) -> Models:
    fit, base = _fit_and_base(model)
    encoders = load_encoders(cache or RecentArrays(), progress, encoder_folder) if base == "full" else (None, None)
    weights = load_bundle(weights_path(base), "ranking model")
    return Models(str(model), fit, load_vectors(), load_votes(), unpack_scorers(weights), weights.settings, *encoders)


def load_encoders(
    cache: ArrayCache, progress: Progress = silent, source: Path | None = None
) -> tuple[Predictor, Tryout]:
    predictor, paraphraser = (prepare(checkpoint, progress, source) for checkpoint in (PREDICTOR, PARAPHRASER))
    return Predictor(Encoder(predictor, threads=1), cache), Tryout(Encoder(paraphraser), cache)


def weights_path(base: str) -> Path:
    return shipped(f"models/{base}.npz")


def needs_download(model: str | Path, encoder_folder: Path | None = None) -> bool:
    """Whether loading the model would fetch the encoders."""
    missing = not all(checkpoint.folder.is_dir() for checkpoint in CHECKPOINTS)
    return missing and encoder_folder is None and _fit_and_base(model)[1] == "full"


def download(model: str | Path, progress: Progress = silent, encoder_folder: Path | None = None) -> None:
    tagger_location(progress)
    for checkpoint in CHECKPOINTS if _fit_and_base(model)[1] == "full" else ():
        prepare(checkpoint, progress, encoder_folder)


def _fit_and_base(model: str | Path) -> tuple[FitModel, str]:
    if model in MODEL_NAMES:
        return load_fit(), "full" if model == "full" else "light"
    if not Path(model).is_file():
        raise InputError(f"The model “{model}” is not full, light, relatives or a file from `lexassist train`.")
    fit = load_fit(Path(model))
    return fit, fit.base or "light"
