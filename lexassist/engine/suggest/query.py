"""A request for one gap's list, with the results that several stages need."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from lexassist.engine.document.tracked_counts import TrackedCounts
from lexassist.engine.model_interface import Models
from lexassist.errors import InputError
from lexassist.language.encoder.predictor import Prediction
from lexassist.language.encoder.substituter import Substitutes
from lexassist.language.parsing.tokens import Candidate, Gap
from lexassist.language.wording.replacement import replacement
from lexassist.language.words.dialect import to_us

_LONGEST_TYPED = 80  # characters

cached_replacement = lru_cache(512)(replacement)  # a candidate is worded for the shortlist, and again for the list


@dataclass(frozen=True, eq=False)
class Query:
    """A gap, its document's word counts, and the models that answer."""

    gap: Gap
    words: TrackedCounts
    models: Models

    @cached_property
    def headword(self) -> tuple[str, str]:
        """The lemma, in the American spelling of the word lists, and its part of speech."""
        return to_us(self.gap.lemma), self.gap.pos

    @cached_property
    def written(self) -> Candidate:
        return Candidate(self.gap.lemma, self.gap.word.lower())

    @cached_property
    def masked(self) -> list[Prediction]:
        """The prediction with the written word masked. The list is empty if the model has no encoder."""
        return self.models.masked_predictions([self.gap])

    @cached_property
    def substitutes(self) -> Substitutes | None:
        return self.models.substitutes(self.gap)


def typed_word(text: str) -> str:
    """A word or phrase that the writer typed, in lower case and with plain apostrophes and spaces."""
    word = " ".join(text.lower().replace("’", "'").split())
    if not any(map(str.isalpha, word)) or len(word) > _LONGEST_TYPED:
        raise InputError("Type a word or a short phrase.")
    return word
