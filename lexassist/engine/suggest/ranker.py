"""A word's one list, placed in its document, with the verdict on the word itself."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from lexassist.engine.document.manuscript import Manuscript, Site
from lexassist.engine.document.tracked_counts import DocumentView
from lexassist.engine.doubt.model import Doubt, judge_closely, least_doubt, weigh
from lexassist.engine.findings.marker import House
from lexassist.engine.findings.rule import Mark
from lexassist.engine.models import Models
from lexassist.engine.options import Level, RankOptions
from lexassist.engine.results import FindingKind, Ranking, Suggestion, SuggestionKind, Verdict
from lexassist.engine.scoring.maxent import softmax
from lexassist.engine.suggest.entries import Entry, Listing, Nudge
from lexassist.engine.suggest.explanations import FitReasons
from lexassist.engine.suggest.family import Topic
from lexassist.engine.suggest.pool import Question
from lexassist.language.parsing.tokens import Candidate
from lexassist.language.threads import with_one_blas_thread
from lexassist.language.wording.replacement import respelling
from lexassist.language.words.dialect import to_us
from lexassist.language.words.inflection import forms_of, lemma_of
from lexassist.language.words.spelling import is_word
from lexassist.text.spans import Span

_CLOSE = 0.2  # the chance of acceptance below which an alternative is not close
_PREFERRED, _IN_GLOSSARY, _OFFERED_BEFORE, _AVOIDED = 2.0, 0.5, -3.0, -100.0


class Ranker:
    """`marks` are what the detectors that steer a list say about this word, the weightiest first."""

    def __init__(
        self,
        manuscript: Manuscript,
        site: Site,
        models: Models,
        house: House,
        options: RankOptions,
        marks: Mapping[FindingKind, Mark],
    ) -> None:
        self._manuscript, self._site, self._house, self._options, self._marks = manuscript, site, house, options, marks
        self._words = DocumentView(manuscript.words)
        self._question = Question(site.gap, self._words, models)

    @with_one_blas_thread
    def ranking(self) -> Ranking:
        gap, entries = self._site.gap, self._entries()[: self._options.top]
        written, *by_fit = self._by_fit(entries)
        close = [fitted for entry, fitted in zip(entries, by_fit, strict=True) if entry.probability >= _CLOSE]
        if self._corrections:
            verdict = Verdict.DOUBTFUL
        elif all(entry.probability < _CLOSE for entry in self._entries()):
            verdict = Verdict.NOTHING_CLOSE
        else:
            verdict = Verdict.FINE if any(other.probability > written.probability for other in close) else Verdict.BEST
        if self._options.fit_only:
            entries = by_fit = sorted(by_fit, key=lambda entry: -entry.probability)
        span = self._site.place(gap.span)
        return Ranking(
            word=span.of(self._manuscript.text),
            span=span,
            sentence=self._site.place(Span(0, len(gap.sentence.text))),
            confidence=self._doubt.confidence,
            verdict=verdict,
            suggestions=tuple(map(self._placed, entries)),
            written=self._placed(written),
            by_fit=tuple(map(self._placed, by_fit)) if self._options.details else (),
        )

    @with_one_blas_thread
    def try_word(self, word: str) -> tuple[int, Suggestion, Suggestion]:
        """Where a word of the writer's own would stand in the list, and how it scores by substitution and by fit."""
        lemma = to_us(lemma_of(word, self._site.gap.pos))
        entries = self._merged(self._listing.alternatives([lemma]))
        own = next(
            entry for entry in entries if to_us(entry.wording.lemma) == lemma or entry.wording.text.lower() == word
        )
        by_fit = self._by_fit(entries)[1:]
        order = sorted(by_fit, key=lambda entry: -entry.probability) if self._options.fit_only else entries
        place = 1 + [entry.wording for entry in order].index(own.wording)
        return place, self._placed(own), self._placed(by_fit[entries.index(own)])

    @cached_property
    def _doubt(self) -> Doubt:
        gap, models = self._site.gap, self._question.models
        return weigh(models, [gap], [judge_closely(models, gap)], self._words)[0]

    @cached_property
    def _corrections(self) -> list[Entry]:
        word, models = self._site.gap.word.lower(), self._question.models
        if not word.isalpha() or word in self._house.glossary.terms:
            return []
        if FindingKind.SPELLING in self._marks:
            return self._listing.respellings()
        has_ruling = FindingKind.GLOSSARY in self._marks or FindingKind.INCONSISTENT in self._marks
        if has_ruling or self._words.is_term(word, models):
            return []
        if not is_word(word):
            return self._listing.respellings() if self._site.gap.word.islower() else []
        if models.name == "relatives":  # the second paper only replaces
            return []
        least = min(least_doubt(models, level, self._words) for level in (self._options.level, Level.NORMAL))
        found = self._listing.corrections(self._doubt) if self._doubt.wrong >= least else []
        return [entry for entry in found if not self._house.glossary.avoided(entry.wording.lemma)]

    @cached_property
    def _listing(self) -> Listing:
        glossary, lemma, mark = self._house.glossary, self._site.gap.lemma, next(iter(self._marks.values()), None)
        nudges = {to_us(word): Nudge(_AVOIDED, "Your glossary says to avoid it.") for word in glossary.to_avoid}
        for word in glossary.substitutes(lemma):
            nudge = Nudge(_IN_GLOSSARY, f"Your glossary offers it for “{lemma}”.", glossary.spelling(word), place=5)
            nudges.setdefault(to_us(word), nudge)
        offered: dict[str, Nudge] = {}
        for gap in mark.earlier if mark else ():
            question = Question(gap, self._words, self._question.models)
            listing = Listing(question, replace(self._options, top=0, details=False), None, nudges | offered)
            for entry in listing.alternatives()[:1]:
                offered[entry.wording.lemma] = Nudge(_OFFERED_BEFORE, "It heads the list for an earlier use nearby.")
        if mark and mark.preferred:
            nudges[to_us(mark.preferred.lower())] = Nudge(_PREFERRED, mark.reason, mark.preferred, place=1)
        return Listing(self._question, self._options, self._house.dialect, offered | nudges)

    @cached_property
    def _alternatives(self) -> list[Entry]:
        return self._listing.alternatives()

    def _entries(self) -> list[Entry]:
        return self._merged(self._alternatives)

    def _merged(self, alternatives: Sequence[Entry]) -> list[Entry]:
        by_text: dict[str, Entry] = {}
        corrected = {entry.wording.lemma for entry in self._corrections}  # in the form that the sentence needs
        for entry in [*self._corrections, *(other for other in alternatives if other.wording.lemma not in corrected)]:
            by_text.setdefault(entry.wording.text.lower(), entry)
        return [*by_text.values()]

    def _by_fit(self, entries: list[Entry]) -> list[Entry]:
        """The written word and then the entries, with fit's reasons and its probabilities among them."""
        gap = self._site.gap
        fit = FitReasons(
            self._question, [Candidate(entry.wording.lemma, entry.wording.text.lower()) for entry in entries]
        )
        probabilities = softmax(fit.scores).tolist()
        entries = [Entry(respelling(gap, gap.word.lower(), gap.lemma), SuggestionKind.ALTERNATIVE, 0, ()), *entries]
        is_explained = self._options.details or self._options.fit_only
        reasons = fit.of([*range(len(entries))], self._options.details) if is_explained else [()] * len(entries)
        return [
            e._replace(probability=p, reasons=own) for e, p, own in zip(entries, probabilities, reasons, strict=True)
        ]

    def _placed(self, entry: Entry) -> Suggestion:
        wording, reasons = entry.wording, entry.reasons
        edit = self._manuscript.edit_at(self._site, wording.parts)
        if self._options.details:
            places = self._manuscript.places(forms_of(wording.lemma, self._site.gap.pos), besides=edit.span)
            reasons = tuple(replace(r, places=places) if r.name == Topic.DOCUMENT else r for r in reasons)
        score = math.fsum(reason.contribution for reason in reasons)
        return Suggestion(wording.text, wording.lemma, entry.kind, entry.probability, score, reasons, edit, entry.sense)
