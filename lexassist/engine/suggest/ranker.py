"""One word's `Ranking`: corrections and then alternatives, placed in the document, with a verdict on the word."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lexassist.engine.document.manuscript import Manuscript, Site
from lexassist.engine.options import RankOptions
from lexassist.engine.results import Ranking, Suggestion, SuggestionKind, Verdict
from lexassist.engine.scoring.maxent import softmax
from lexassist.engine.scoring.reasons import Topic
from lexassist.engine.suggest.alternatives import ListEntry, list_alternatives
from lexassist.engine.suggest.fit_reasons import FitReasons
from lexassist.engine.suggest.preferences import HouseStyle, Preferences
from lexassist.engine.suggest.query import Query
from lexassist.language.parsing.tokens import Candidate
from lexassist.language.threads import with_one_blas_thread
from lexassist.language.wording.replacement import respelling
from lexassist.language.words.dialect import to_us
from lexassist.language.words.inflection import forms_of, lemma_of
from lexassist.text.spans import Span

_CLOSE = 0.2  # the chance of acceptance from which an alternative counts as close


@dataclass(frozen=True)
class Ranker:
    """The caller supplies the `preferences` and the corrections, so nothing here knows the kinds of finding.

    `confidence` is the chance that the written word is right, if that is known.
    """

    manuscript: Manuscript
    site: Site
    query: Query
    options: RankOptions
    style: HouseStyle
    preferences: Preferences
    corrections: Sequence[ListEntry]
    confidence: float | None

    @with_one_blas_thread
    def ranking(self) -> Ranking:
        listed = self._entries()
        entries = listed[: self.options.top]
        written, *by_fit = self._by_fit(entries)
        close = [fitted for entry, fitted in zip(entries, by_fit, strict=True) if entry.probability >= _CLOSE]
        if self.corrections or (self.confidence is not None and self.confidence < 0.5):
            verdict = Verdict.FINE if self._is_restyled else Verdict.DOUBTFUL
        elif self.confidence is None:
            verdict = Verdict.UNKNOWN
        elif all(entry.probability < _CLOSE for entry in listed):
            verdict = Verdict.NOTHING_CLOSE
        else:
            verdict = Verdict.FINE if any(other.probability > written.probability for other in close) else Verdict.BEST
        if self.options.fit_only:
            entries = by_fit = _likeliest_first(by_fit)
        return Ranking(
            word=self.site.span.of(self.manuscript.text),
            span=self.site.span,
            sentence=self.site.place(Span(0, len(self.site.gap.sentence.text))),
            confidence=self.confidence,
            verdict=verdict,
            suggestions=tuple(map(self._placed, entries)),
            written=self._placed(written),
            by_fit=tuple(map(self._placed, by_fit)) if self.options.details else (),
        )

    @with_one_blas_thread
    def suggestions(self) -> tuple[Suggestion, ...]:
        """The ranking's suggestions. No alternative is worked out if none could outrank the corrections."""
        top = self.options.top
        is_filled = len(self.corrections) >= top and self.corrections[top - 1].probability >= self._discount
        return tuple(map(self._placed, (self.corrections if is_filled else self._entries())[:top]))

    @with_one_blas_thread
    def rank_word(self, word: str) -> tuple[int, Suggestion, Suggestion]:
        """The rank that a typed word would have in the list, and the word as scored by substitution and by fit."""
        lemma = to_us(lemma_of(word, self.site.gap.pos))
        entries = self._entries(also=[lemma])
        own = next(e for e in entries if to_us(e.wording.lemma) == lemma or e.wording.text.lower() == word)
        shown = [entry for index, entry in enumerate(entries) if index < self.options.top or entry is own]
        by_fit = self._by_fit(shown)[1:]
        order = _likeliest_first(by_fit) if self.options.fit_only else entries
        rank = 1 + [entry.wording for entry in order].index(own.wording)
        return rank, self._placed(own), self._placed(by_fit[shown.index(own)])

    @property
    def _is_restyled(self) -> bool:
        """Whether the rule's entries are alternatives in a better style, to words that are correct."""
        return any(entry.kind == SuggestionKind.ALTERNATIVE for entry in self.corrections)

    @property
    def _discount(self) -> float:
        """An alternative keeps the written word's meaning, so it is only wanted if that word is right.

        Nor can it be likelier than the first correction, which mends the sentence.
        """
        if not self.corrections:
            return 1
        if self._is_restyled:
            return self.corrections[-1].probability
        return min(self.corrections[0].probability, 1 if self.confidence is None else self.confidence)

    def _entries(self, also: Sequence[str] = ()) -> list[ListEntry]:
        """The likeliest first. An alternative repeats neither the lemma of a correction nor the text of an entry."""
        if self._is_restyled and " " in self.site.gap.word and not also:  # the models know no words for padding
            return [*self.corrections]
        corrected = {entry.wording.lemma for entry in self.corrections}
        alternatives = [
            entry._replace(probability=entry.probability * self._discount)
            for entry in list_alternatives(self.query, self.options, self.style, self.preferences, also)
            if entry.wording.lemma not in corrected
        ]
        by_text: dict[str, ListEntry] = {}
        for entry in [*self.corrections, *alternatives]:
            by_text.setdefault(entry.wording.text.lower(), entry)
        return _likeliest_first([*by_text.values()])

    def _by_fit(self, entries: list[ListEntry]) -> list[ListEntry]:
        """The written word and then the entries, with fit's reasons and probabilities. A deletion keeps its own."""
        gap = self.site.gap
        written = ListEntry(respelling(gap, gap.word.lower(), gap.lemma), 0, (), SuggestionKind.ALTERNATIVE)
        words = [entry.wording for entry in entries if entry.wording.text]
        fit = FitReasons(self.query, [Candidate(word.lemma, word.text.lower()) for word in words])
        rows = [*range(len(fit.scores))]
        is_explained = self.options.details or self.options.fit_only
        reasons = iter(fit.of(rows, self.options.details) if is_explained else [()] * len(rows))
        probabilities = iter(softmax(fit.scores).tolist())
        return [
            entry._replace(probability=next(probabilities), reasons=next(reasons)) if entry.wording.text else entry
            for entry in [written, *entries]
        ]

    def _placed(self, entry: ListEntry) -> Suggestion:
        wording, reasons = entry.wording, entry.reasons
        edit = self.manuscript.edit_at(self.site, wording.parts)
        if self.options.details and wording.text:
            places = self.manuscript.places(forms_of(wording.lemma, self.site.gap.pos), besides=edit.span)
            reasons = tuple(replace(r, places=places) if r.name == Topic.DOCUMENT else r for r in reasons)
        score = math.fsum(reason.contribution for reason in reasons)
        return Suggestion(wording.text, wording.lemma, entry.kind, entry.probability, score, reasons, edit, entry.sense)


def _likeliest_first(entries: list[ListEntry]) -> list[ListEntry]:
    return sorted(entries, key=lambda entry: -entry.probability)
