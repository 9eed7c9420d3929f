"""A paragraph's doubts in its document: which words get a mark, and the confidence in any word."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lexassist.engine.document.tracked_counts import TrackedCounts
from lexassist.engine.doubt.corrections import Correction, corrections_for, marked_gap
from lexassist.engine.doubt.edits import Action
from lexassist.engine.doubt.faults import fault_of
from lexassist.engine.doubt.model import Doubt, screened_chance, weigh
from lexassist.engine.doubt.prior import USUAL_RATE, ErrorRate
from lexassist.engine.doubt.sweep import Position, Sweep
from lexassist.engine.doubt.thresholds import GATE, gate_for, least_odds
from lexassist.engine.model_interface import Models
from lexassist.engine.options import Genre, Level
from lexassist.language.encoder.detector import LEAST_ODDS, Fault
from lexassist.language.parsing.tokens import Gap, Sentence
from lexassist.language.words.dialect import Dialect
from lexassist.text.spans import Span

LEAST_DOUBT = 0.1  # the chance of an error below which no level marks a word
_LEAST_EDIT, _GOOD_EDIT = 0.05, 0.15  # the least chance of a mark's first correction, and its least share of the doubt
_SURE = 0.25  # the confidence below which a word is marked even beside a likelier error
_FEWEST_WORDS = 3  # in a sentence that can be judged


class WordError(NamedTuple):
    """A doubt that deserves a mark on `gap`, with at least one correction."""

    gap: Gap
    doubt: Doubt
    corrections: list[Correction]

    @property
    def is_content(self) -> bool:
        """Whether the first correction is another content word."""
        action, (_, form), _ = self.corrections[0].option
        return action == Action.REPLACE and fault_of(self.gap.word.lower(), form) == Fault.CONTENT


@dataclass(frozen=True)
class ParagraphDoubts:
    """`quoted` are the paragraph's quotations, and `is_term` tells the vocabulary of the document and its field."""

    sweep: Sweep
    error_rate: ErrorRate
    models: Models
    words: TrackedCounts
    dialect: Dialect | None
    genre: Genre | None
    quoted: Sequence[Span]
    is_term: Callable[[Gap], bool]

    def errors(self, sentence: Sentence, level: Level, near: Span | None = None) -> list[WordError]:
        """The sentence's errors, the surest first. With `near`, there are none unless one lies at that span."""
        screening = self.sweep.of(sentence).screening
        is_near = np.ones(len(screening.spans), bool)
        if near:
            is_near = (screening.spans[:, 0] <= near.end + 1) & (screening.spans[:, 1] > near.start)
        if not (screening.odds[is_near] > LEAST_ODDS).any():
            return []
        places = self.suspects(sentence, level)
        if near and not self._errors(sentence, [place for place in places if is_near[place[0]]], level):
            return []
        return self._errors(sentence, places, level)

    def suspects(self, sentence: Sentence, level: Level) -> list[Position]:
        """The places that might earn a mark. Judging one costs an encoder pass, so the others are not judged."""
        swept, rate = self.sweep.of(sentence), self.error_rate.value
        if not swept.places(rate, GATE) or not _can_be_judged(sentence):
            return []
        levels = [self._level_at(sentence, Span(*span), level) for span in swept.screening.spans.tolist()]
        gates = {
            own: gate_for(min(self._least_odds(sentence, own, is_content) for is_content in (True, False)))
            for own in set(levels)
        }
        return swept.places(rate, np.array([[gates[own]] for own in levels]))

    def confidence(self, gap: Gap) -> float | None:
        """The chance that every word of the gap is right, or None if one of them cannot be judged."""
        swept = self.sweep.of(gap.sentence)
        spans, odds, _ = swept.screening
        inside = np.flatnonzero((spans[:, 0] < gap.span.end) & (spans[:, 1] > gap.span.start)).tolist()
        if not inside or np.isnan(odds[inside, 0]).any() or not _can_be_judged(gap.sentence):
            return None
        rate = self.error_rate.value if (odds[inside, 0] > LEAST_ODDS).any() else USUAL_RATE
        places = [place for place in swept.places(rate, GATE) if place[0] in inside and not place[1]]
        self.sweep.judge([(gap.sentence, places)])
        confidence = 1.0
        for word in inside:
            if (word, 0) in places and (judgement := swept.judgements[word, 0]):
                confidence *= self._without_terms(weigh(self.models, judgement, self.words, rate)).confidence
            else:
                confidence *= 1 - float(screened_chance(self.models, odds[word, 0], rate))
        return confidence

    def _errors(self, sentence: Sentence, places: Sequence[Position], level: Level) -> list[WordError]:
        found: list[WordError] = []
        for doubt in sorted(self._doubts(sentence, places), key=lambda doubt: doubt.confidence):
            error = self._as_error(sentence, doubt, level)
            # One fault makes the words that depend on it look wrong too.
            if error and not any(_is_same_fault(error, other) for other in found):
                found.append(error)
        return found

    def _doubts(self, sentence: Sentence, places: Sequence[Position]) -> Iterator[Doubt]:
        self.sweep.judge([(sentence, places)])
        for judgement in filter(None, map(self.sweep.of(sentence).judgements.get, places)):
            yield self._without_terms(weigh(self.models, judgement, self.words, self.error_rate.value))

    def _without_terms(self, doubt: Doubt) -> Doubt:
        """A term may be in the wrong form, but it is not the wrong word."""
        suspect, options = doubt.judgement.suspect, doubt.judgement.options
        word = suspect.gap.word.lower()
        if suspect.is_missing or not suspect.gap.pos or not self.is_term(suspect.gap):
            return doubt
        is_other = [o.action == Action.REPLACE and fault_of(word, o.word.form) != Fault.FORM for o in options]
        chances = np.where(is_other, 0, doubt.chances)
        return Doubt(doubt.judgement, chances / chances.sum(), doubt.document_values)

    def _as_error(self, sentence: Sentence, doubt: Doubt, level: Level) -> WordError | None:
        wrong = 1 - doubt.confidence
        corrections = corrections_for(doubt, self.dialect) if wrong >= LEAST_DOUBT else []
        if not corrections or corrections[0].chance < max(_LEAST_EDIT, _GOOD_EDIT * wrong):
            return None
        # The sweep may have judged an equal sentence of another paragraph.
        error = WordError(replace(marked_gap(doubt.judgement.suspect), sentence=sentence), doubt, corrections)
        needed = self._least_odds(sentence, self._level_at(sentence, error.gap.span, level), error.is_content)
        return error if wrong >= needed * doubt.confidence else None

    def _level_at(self, sentence: Sentence, span: Span, level: Level) -> Level:
        """A quotation's errors are seldom the writer's."""
        is_quoted = any(quotation.contains(span.shifted(sentence.start)) for quotation in self.quoted)
        return Level.QUIET if is_quoted and level == Level.NORMAL else level

    def _least_odds(self, sentence: Sentence, level: Level, is_content: bool) -> float:
        return least_odds(self.models, level, self.error_rate.value, self.genre, sentence, is_content=is_content)


def _can_be_judged(sentence: Sentence) -> bool:
    return sum(token.text.isalpha() for token in sentence.tokens) >= _FEWEST_WORDS


def _is_same_fault(error: WordError, other: WordError) -> bool:
    """Whether two errors are on one word, or on words so closely tied that mending one may mend both."""
    gap, tokens = error.gap, error.gap.sentence.tokens
    is_linked = other.gap.head == tokens[gap.head].head or gap.head == tokens[other.gap.head].head
    is_near = abs(gap.head - other.gap.head) == 1 or is_linked
    return gap.span.overlaps(other.gap.span) or (is_near and error.doubt.confidence > _SURE)
