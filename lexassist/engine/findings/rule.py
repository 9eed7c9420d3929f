"""What a kind of finding reads, and what it supplies: detections, corrections and preferences."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from lexassist.engine.document.tracked_counts import TrackedCounts
from lexassist.engine.doubt.paragraph import ParagraphDoubts, WordError
from lexassist.engine.doubt.prior import ErrorRate
from lexassist.engine.doubt.sweep import Sweep
from lexassist.engine.model_interface import Models
from lexassist.engine.options import Genre, Level, RankOptions
from lexassist.engine.results import FindingKind
from lexassist.engine.suggest.alternatives import ListEntry
from lexassist.engine.suggest.preferences import HouseStyle, Preference, Preferences
from lexassist.engine.suggest.query import Query
from lexassist.engine.suggest.technical_terms import field_of
from lexassist.language.parsing.phrases import gap_at
from lexassist.language.parsing.tokens import Gap, Sentence
from lexassist.language.words.dialect import to_us
from lexassist.language.words.inflection import base_form
from lexassist.language.words.word_lists import frequency
from lexassist.text.spans import Span

_TERM_USES, _TERM_EXCESS = 3, 12  # uses in the document, and times the word's rate in general English
_FIELD_USES = 10  # in the writing that the model was trained on
_PREFERRED = 2.0  # the lead of a preferred word over the best of the rest


@dataclass(frozen=True)
class ParagraphContext:
    """All that a rule may read about one paragraph, so that its detections can be cached until one of these changes.

    `previous` is the paragraph before, `gaps` are the content words, and `quoted` the quotations. For one word's
    list, `focus` is that word, and the rules need detect nothing beyond its sentence.
    """

    sentences: tuple[Sentence, ...]
    previous: tuple[Sentence, ...]
    gaps: list[Gap]
    quoted: list[Span]
    focus: Gap | None
    sweep: Sweep
    error_rate: ErrorRate
    words: TrackedCounts
    models: Models
    level: Level
    style: HouseStyle

    def is_quoted(self, gap: Gap) -> bool:
        return any(map(gap.span.shifted(gap.sentence.start).overlaps, self.quoted))

    def is_speech(self, gap: Gap) -> bool:
        """Whether a character in fiction says it. How characters speak is no matter for a rule of style."""
        return self.style.genre is Genre.FICTION and self.is_quoted(gap)

    def is_in_focus(self, gap: Gap) -> bool:
        return not self.focus or gap.sentence is self.focus.sentence

    @property
    def sentences_in_focus(self) -> tuple[Sentence, ...]:
        return (self.focus.sentence,) if self.focus else self.sentences

    @property
    def doubts(self) -> ParagraphDoubts:
        parts = self.models, self.words, self.style.dialect, self.style.genre, self.quoted, self.is_term_here
        return ParagraphDoubts(self.sweep, self.error_rate, *parts)

    @cached_property
    def errors(self) -> list[WordError]:
        """The doubt model's marks. A list has the corrections of `normal` even where the level is `quiet`."""
        level = Level.NORMAL if self.focus and self.level == Level.QUIET else self.level
        near = self.focus.span if self.focus else None
        return [error for sentence in self.sentences_in_focus for error in self.doubts.errors(sentence, level, near)]

    def is_term_here(self, gap: Gap) -> bool:
        """Whether the word is a term of the document, or of the technical field that its sentence is in."""
        return self.is_term(gap.word.lower()) or bool(field_of(Query(gap, self.words, self.models)))

    def is_term(self, word: str) -> bool:
        """Whether a lower-case word is in the glossary, or is far commoner in the document or its field than usual."""
        if word in self.style.glossary.terms:
            return True
        lemma = base_form(word)
        usual = frequency(lemma) + frequency(word) * (word != lemma)
        # A few uses in a short text may be one mistake repeated, so every text counts as at least 2,000 words.
        if self.words.coarse.lemma_uses(lemma) >= max(_TERM_USES, _TERM_EXCESS * usual * max(self.words.length, 2000)):
            return True
        return usual < 1e-5 and self.models.fit.counts.own_lemma(lemma) >= _FIELD_USES


@dataclass(frozen=True)
class Detection:
    """A `Finding` before it is placed in the document.

    `corrections` head the word's list, and `preferred` is a lemma that heads its alternatives. `confidence` is the
    confidence in the word, if the rule has computed it already.
    """

    gap: Gap
    reason: str
    preferred: str | None = None
    corrections: tuple[ListEntry, ...] = ()
    confidence: float | None = None


@dataclass(frozen=True)
class Lookup:
    """A request for one word's list."""

    query: Query
    options: RankOptions
    context: ParagraphContext


def _detected_corrections(lookup: Lookup, detection: Detection | None) -> Sequence[ListEntry]:
    return detection.corrections if detection else ()


def _preferred_first(lookup: Lookup, detection: Detection) -> Preferences:
    word = detection.preferred
    return {to_us(word.lower()): Preference(_PREFERRED, detection.reason, word, rank=1)} if word else {}


@dataclass(frozen=True)
class Rule:
    """A kind of finding. Most rules need only `detect`, and put their edits in its detections.

    `corrections` computes edits only when a list is asked for. It is called for every word, with the rule's detection
    of that word if it has one. `preferences` reorders the alternatives of a detected word.
    """

    kind: FindingKind
    detect: Callable[[ParagraphContext], Iterable[Detection]]
    corrections: Callable[[Lookup, Detection | None], Sequence[ListEntry]] = _detected_corrections
    preferences: Callable[[Lookup, Detection], Preferences] = _preferred_first
    is_decisive: bool = False  # no other rule may correct a word that this one detects
    within_phrases: bool = False  # it may detect one word of a phrasal verb or a fixed phrase
    widens: bool = True  # a selection of part of a detection gets the list for the whole, as a caret in it does

    def detections(self, context: ParagraphContext) -> Iterator[Detection]:
        for detection in self.detect(context):
            gap = detection.gap
            unit = gap_at(gap.sentence, gap.span)
            if unit and (self.within_phrases or (unit.span, unit.lemma) == (gap.span, gap.lemma)):
                yield detection
