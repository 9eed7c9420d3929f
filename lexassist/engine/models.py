"""The three models, `light`, `relatives` and `full`, and how they are loaded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

from lexassist.engine.document.tracked_counts import TrackedCounts
from lexassist.engine.doubt.screening import screen_by_counts, typing_slips, with_suspects_at
from lexassist.engine.fit.encoder_features import encoder_values
from lexassist.engine.fit.files import load_fit
from lexassist.engine.fit.masked_passes import REACH, MaskedPasses, predict_span, separate_passes
from lexassist.engine.fit.model import FitModel
from lexassist.engine.joint.sense_filter import is_other_sense
from lexassist.engine.model_interface import Alternative, Models, SuspectPlace, SuspectViews
from lexassist.engine.scoring.scorer import pack_scorers, unpack_scorers
from lexassist.engine.suggest.candidates import gather
from lexassist.engine.suggest.query import Query
from lexassist.engine.suggest.relatives.ranking import relatives_alternatives
from lexassist.engine.suggest.substitution import acceptance_by_lemma, substitution_alternatives
from lexassist.errors import InputError, ModelError
from lexassist.language.corpus.vectors import load_vectors
from lexassist.language.corpus.votes import load_votes
from lexassist.language.encoder.adapter import ADAPTER_FILE, load_adapter
from lexassist.language.encoder.cache import ArrayCache, RecentArrays, ScopedCache
from lexassist.language.encoder.detector import Screening, detect, meant_word
from lexassist.language.encoder.download import PREDICTOR, Checkpoint, prepare
from lexassist.language.encoder.predictor import Prediction, Predictor
from lexassist.language.encoder.reader import Reader
from lexassist.language.encoder.runner import Encoder
from lexassist.language.encoder.substituter import Substitutes, predict_substitutes
from lexassist.language.parsing.tagger_files import tagger_location
from lexassist.language.parsing.tokens import Choice, Gap, Sentence
from lexassist.language.threads import LANES, lanes, run_ahead
from lexassist.language.words.word_counts import WordCounts
from lexassist.storage.bundles import Array, load_bundle, save_bundle
from lexassist.storage.folders import shipped
from lexassist.text.progress import Progress, silent
from lexassist.text.spans import Span

_WEIGHTS_KIND = "ranking model"
_SUSPECT_BATCH = 64  # each one's predictions take 200 kB until it is judged
_WORTH_ENCODING = 0.2  # the chance of acceptance, by `light`, from which search by meaning runs the encoders


class LightModels(Models):
    """Corpus counts, word lists and word vectors, with no encoder."""

    def alternatives(self, gap: Gap, words: TrackedCounts, top: int, wanted: Sequence[str]) -> list[Alternative]:
        return substitution_alternatives(Query(gap, words, self), top, wanted)

    def might_mean(self, gap: Gap, words: TrackedCounts, lemma: str) -> bool:
        return not is_other_sense(self.vectors, gap, lemma)

    def screen(self, sentences: Sequence[Sentence]) -> list[Screening]:
        return screen_by_counts(self, sentences)


class RelativesModels(LightModels):
    """`light`, with lists ranked by Relatives in Context alone."""

    lists_corrections = False

    def alternatives(self, gap: Gap, words: TrackedCounts, top: int, wanted: Sequence[str]) -> list[Alternative]:
        return relatives_alternatives(gap, self.fit.counts, top, wanted)


@dataclass(frozen=True, eq=False)
class FullModels(LightModels):
    """`light`'s features and the encoder's, with weights fitted for them together."""

    predictor: Predictor
    reader: Reader

    checkpoints = (PREDICTOR,)
    judges_any_word = True
    step_sentences = LANES
    bulk_characters = LightModels.bulk_characters // 3

    def might_mean(self, gap: Gap, words: TrackedCounts, lemma: str) -> bool:
        return acceptance_by_lemma(Query(gap, words, _light())).get(lemma, 0) >= _WORTH_ENCODING

    def masked_predictions(self, gaps: Sequence[Gap], passes: MaskedPasses = separate_passes) -> list[Prediction]:
        return passes(self.predictor, gaps)

    def screen(self, sentences: Sequence[Sentence]) -> list[Screening]:
        with lanes() as threads:
            screenings = threads.map(partial(detect, self.reader), (sentence.text for sentence in sentences))
            return [*map(with_suspects_at, screenings, typing_slips(self, sentences), strict=True)]

    def suspect_views(self, places: Sequence[SuspectPlace]) -> Iterator[SuspectViews]:
        with lanes() as threads:  # they encode the next suspects while the caller judges these
            for first in range(0, len(places), _SUSPECT_BATCH):
                yield from threads.map(self._suspect_views, places[first : first + _SUSPECT_BATCH])

    def substitutes(self, gap: Gap) -> Substitutes:
        return predict_substitutes(self.reader, gap)

    def prefetch(self, gap: Gap) -> None:
        if self.reader.has_read(gap.sentence.text):
            run_ahead(partial(self.masked_predictions, [gap]))
        else:  # the whole sentence takes longer than the gap's window, so the rest is done meanwhile
            run_ahead(partial(self.reader.states, gap.sentence.text))
            self.masked_predictions([gap])
            gather(Query(gap, TrackedCounts(WordCounts()), _light()))

    def sentence_values(self, choices: Sequence[Choice], predictions: Sequence[Prediction]) -> dict[str, Array]:
        each = [encoder_values(*pair, self.vectors) for pair in zip(choices, predictions, strict=True)]
        joined = {name: np.concatenate([own[name] for own in each]) for name in each[0]}
        return super().sentence_values(choices, predictions) | joined

    def _suspect_views(self, place: SuspectPlace) -> SuspectViews:
        gap, is_missing, scores = place
        text, span = gap.sentence.text, gap.span
        if is_missing:
            filler = "X " if gap.first == 0 else "x " if text[span.start - 1] == " " else " x"
            start = span.start + filler.startswith(" ")
            text, span = text[: span.start] + filler + text[span.start :], Span(start, start + 1)
            return SuspectViews(predict_span(self.predictor, text, span, REACH))
        masked = predict_span(self.predictor, text, span, REACH)
        if not scores:  # a fault that needs no model, which the detector overlooked
            return SuspectViews(masked, masked)
        return SuspectViews(masked, meant_word(self.predictor, scores, gap.word.lower()))


_CLASSES: dict[str, type[LightModels]] = {"full": FullModels, "light": LightModels, "relatives": RelativesModels}
ENCODER_MEGABYTES = sum(checkpoint.megabytes for checkpoint in FullModels.checkpoints)


def load_models(
    model: str | Path, progress: Progress = silent, encoder_folder: Path | None = None, cache: ArrayCache | None = None
) -> Models:
    """`model` is a model's name, or the path of a file from `lexassist train`."""
    models = unfitted_models(model, progress, encoder_folder, cache)
    path = weights_path("full" if models.checkpoints else "light")
    weights = load_bundle(path, _WEIGHTS_KIND)
    if weights.settings.get("encoders", []) != _encoder_names(models):
        raise ModelError(f"{path} was fitted with other encoders. Install LexAssist again, or rebuild it.")
    return models.having(unpack_scorers(weights), weights.settings)


def unfitted_models(
    model: str | Path,
    progress: Progress = silent,
    encoder_folder: Path | None = None,
    results: ArrayCache | None = None,
) -> Models:
    """The resources and encoders of a model, without scorers or settings. `results` caches encoder passes."""
    fit, kind = _fit_and_class(model)
    parts = str(model), fit, load_vectors(), load_votes()
    if kind is not FullModels:
        return kind(*parts, {}, {})
    own = encoder_cache(results or RecentArrays(), PREDICTOR)
    predictor = Predictor(Encoder(prepare(PREDICTOR, progress, encoder_folder), threads=1), own)
    return FullModels(*parts, {}, {}, predictor, Reader(predictor, load_adapter(shipped(ADAPTER_FILE)), own))


def save_weights(path: Path, models: Models) -> None:
    """Write the scorers and settings, with the names of the encoders that they were fitted with."""
    settings = {**models.settings, "encoders": _encoder_names(models)}
    save_bundle(path, _WEIGHTS_KIND, pack_scorers(models.scorers, settings))


def weights_path(base: str) -> Path:
    return shipped(f"models/{base}.npz")


def encoder_cache(cache: ArrayCache, checkpoint: Checkpoint) -> ArrayCache:
    """The part of a cache for one checkpoint in one conversion, which its folder's name identifies."""
    return ScopedCache(cache, f"{checkpoint.identity} {checkpoint.folder.name}")


def needs_download(model: str | Path, encoder_folder: Path | None = None) -> bool:
    """Whether loading the model would fetch the encoders."""
    missing = not PREDICTOR.folder.is_dir()
    return missing and encoder_folder is None and bool(_fit_and_class(model)[1].checkpoints)


def download(model: str | Path, progress: Progress = silent, encoder_folder: Path | None = None) -> None:
    tagger_location(progress)
    for checkpoint in _fit_and_class(model)[1].checkpoints:
        prepare(checkpoint, progress, encoder_folder)


def _fit_and_class(model: str | Path) -> tuple[FitModel, type[LightModels]]:
    if isinstance(model, str) and model in _CLASSES:
        return load_fit(), _CLASSES[model]
    if not Path(model).is_file():
        raise InputError(f"The model “{model}” is not full, light, relatives or a file from `lexassist train`.")
    fit = load_fit(Path(model))
    return fit, _CLASSES[fit.base or "light"]


def _encoder_names(models: Models) -> list[str]:
    return [checkpoint.identity for checkpoint in models.checkpoints]


@cache
def _light() -> Models:
    return load_models("light")
