"""What every stage may ask of `full`, `light` or `relatives`. `models.py` implements and loads them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from lexassist.engine.document.tracked_counts import TrackedCounts
from lexassist.engine.fit.masked_passes import MaskedPasses, separate_passes
from lexassist.engine.fit.model import FitModel
from lexassist.engine.scoring.reasons import Reasons
from lexassist.engine.scoring.scorer import Scorer, Values
from lexassist.language.corpus.vectors import WordVectors
from lexassist.language.corpus.votes import Votes
from lexassist.language.encoder.detector import Screening, WordScores
from lexassist.language.encoder.download import Checkpoint
from lexassist.language.encoder.predictor import Prediction
from lexassist.language.encoder.substituter import Substitutes
from lexassist.language.parsing.tokens import Choice, Gap, Sentence
from lexassist.language.words.word_counts import UseCounts
from lexassist.storage.bundles import Array

SuspectPlace = tuple[Gap, bool, WordScores | None]  # a word, whether the place before it is meant, and its scores


class SuspectViews(NamedTuple):
    """What the encoder expects in a suspect's place when that is masked, and what the detector would correct it to."""

    masked: Prediction | None = None
    corrected: Prediction | None = None


class Alternative(NamedTuple):
    """A scored substitute. `explain(with_terms)` gives the reasons, which sum to `score`."""

    lemma: str
    score: float
    probability: float
    sense: int | None
    explain: Callable[[bool], Reasons]


@dataclass(frozen=True, eq=False)
class Models(ABC):
    """The fitted models and resources that one model name stands for.

    `scorers` and `settings` hold the weights and thresholds of substitution, doubt and plain words. The methods that
    need an encoder return nothing here, so callers run the same code with or without one.
    """

    name: str
    fit: FitModel
    vectors: WordVectors
    votes: Votes
    scorers: Mapping[str, Scorer]
    settings: Mapping[str, Any]

    checkpoints: ClassVar[tuple[Checkpoint, ...]] = ()  # the encoders that it runs
    judges_any_word: ClassVar[bool] = False  # whether its confidence holds for a word that no list has
    lists_corrections: ClassVar[bool] = True  # whether a doubtful word's list starts with corrections
    step_sentences: ClassVar[int | None] = None  # the most that one interactive step of the sweep judges
    bulk_characters: ClassVar[int] = 20_000  # the size of a step when the sweep runs to the end

    def having(self, scorers: Mapping[str, Scorer] | None = None, settings: Mapping[str, Any] | None = None) -> Self:
        """A copy with these scorers and settings added."""
        return replace(
            self, scorers={**self.scorers, **(scorers or {})}, settings={**self.settings, **(settings or {})}
        )

    @abstractmethod
    def alternatives(self, gap: Gap, words: TrackedCounts, top: int, wanted: Sequence[str]) -> list[Alternative]:
        """Enough substitutes to fill a list of `top`, and the lemmas in `wanted`, in no fixed order."""

    @abstractmethod
    def might_mean(self, gap: Gap, words: TrackedCounts, lemma: str) -> bool:
        """A quick test that the gap's word may mean `lemma` here. Search by meaning scores only those that pass."""

    @abstractmethod
    def screen(self, sentences: Sequence[Sentence]) -> list[Screening]:
        """A first, rough chance of a fault at every word."""

    def masked_predictions(self, gaps: Sequence[Gap], passes: MaskedPasses = separate_passes) -> list[Prediction]:
        """The encoder's prediction for each gap."""
        return []

    def suspect_views(self, places: Sequence[SuspectPlace]) -> Iterable[SuspectViews]:
        return [SuspectViews()] * len(places)

    def substitutes(self, gap: Gap) -> Substitutes | None:
        """What the substituter would put in a gap."""
        return None

    def prefetch(self, gap: Gap) -> None:
        """Start the encoder passes that a list for this gap will ask for, side by side."""
        return

    def sentence_values(self, choices: Sequence[Choice], predictions: Sequence[Prediction]) -> dict[str, Array]:
        """The parts of fit that depend on the sentence alone, with a row for each candidate of each choice."""
        return self.fit.sentence_values(choices)

    def fit_weights(self, values: Values) -> Mapping[str, float]:
        """The weight of each part of fit. It is 1 unless the parts were weighed again beside the encoder's."""
        weights = self.settings.get("fit", {})
        return {name: weights.get(name, 1.0) for name in values}

    def fit_scores(self, values: Values) -> Array:
        total: Array = np.sum([values[name] * weight for name, weight in self.fit_weights(values).items()], axis=0)
        return total

    def choice_values(self, choice: Choice, predictions: Sequence[Prediction], words: UseCounts) -> dict[str, Array]:
        """All the parts of fit for one gap."""
        return self.sentence_values([choice], predictions) | self.fit.document_values([choice], words)
