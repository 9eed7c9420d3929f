"""Improve All Target Words: from each word's own list, the replacements that agree with each other."""

import math
from bisect import bisect_left
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from lexassist.engine.document.manuscript import Manuscript
from lexassist.engine.joint.filled_gaps import FilledGaps, line_of
from lexassist.engine.joint.solver import choose_jointly
from lexassist.engine.joint.targets import Target, gain, is_required, senses
from lexassist.engine.model_interface import Models
from lexassist.engine.results import Reason, Suggestion
from lexassist.errors import skipping_faults
from lexassist.language.parsing.tokens import Candidate, Choice
from lexassist.language.wording.replacement import replacement
from lexassist.language.words.articles import indefinite_article
from lexassist.language.words.dialect import to_us
from lexassist.language.words.inflection import base_form
from lexassist.language.words.word_counts import words_of
from lexassist.storage.bundles import Array
from lexassist.text.progress import Progress

AGREEMENT = "The other changes"
_NEIGHBOUR_WEIGHT = 0.15  # of a change in fit, against the log-odds of acceptance
_NEARBY, _ECHO = 150, 400  # characters within which words stay distinct: any two, and a repetition and another


def improve(models: Models, manuscript: Manuscript, marked: Sequence[Target], progress: Progress) -> list[Suggestion]:
    """`marked` lie apart and in order."""
    improvement = _Improvement(models, manuscript, marked)
    choose_jointly(improvement, progress)
    return improvement.suggestions()


class _Improvement:
    """A decision is about one group of uses. Its last option is to leave them as they are."""

    def __init__(self, models: Models, manuscript: Manuscript, marked: Sequence[Target]) -> None:
        self._text, self._marked = manuscript.text, marked
        self._starts = [one.span.start for one in marked]
        self._draft = FilledGaps(models, [one.site.gap for one in marked], [line_of(one.site) for one in marked])
        self._groups = [*senses(marked)]
        self._lemmas = [
            [lemma for lemma in marked[group[0]].options if all(lemma in marked[n].options for n in group)]
            for group in self._groups
        ]
        self._chosen: dict[int, Suggestion] = {}
        self._fit_as_written: dict[int, Array] = {}
        self.ties: list[set[Hashable]] = [
            {*map(_root, lemmas), *(self._draft.lines[n] for n in group)}
            for group, lemmas in zip(self._groups, self._lemmas, strict=True)
        ]

    def scores(self, decisions: Sequence[int]) -> list[Array]:
        worths = ([self._safe_worths(index, self._lemmas[n]) for index in self._groups[n]] for n in decisions)
        return [np.append(np.mean(each, axis=0), 0.0) for each in worths]

    def hold(self, decision: int, option: int | None) -> None:
        group, lemmas = self._groups[decision], self._lemmas[decision]
        for index in group:
            self._chosen.pop(index, None)
            self._draft.fills.pop(index, None)
        for index in group if option is not None and option < len(lemmas) else ():
            suggestion = self._marked[index].options[lemmas[option or 0]]
            if not self._collides(index, suggestion):  # as uses in one group may: "a [big], [big] job"
                self._chosen[index] = suggestion
                if suggestion.text:  # after a deletion, the other gaps are still scored beside the written word
                    self._draft.fills[index] = _candidate(suggestion)

    def suggestions(self) -> list[Suggestion]:
        sizes = {index: len(group) for group in self._groups for index in group}
        explained = []
        for index in sorted(self._chosen):
            with skipping_faults(self._starts[index]):
                explained.append(self._explained(index, sizes[index]))
        return explained

    def _safe_worths(self, index: int, lemmas: list[str]) -> list[float]:
        """A word that cannot be scored stays as it is."""
        with skipping_faults(self._starts[index]):
            return self._worths(index, lemmas)
        return [-math.inf] * len(lemmas)

    def _worths(self, index: int, lemmas: list[str]) -> list[float]:
        marked, shifts, taken = self._marked[index], self._shifts(index), self._taken(index)
        written, view, worths = marked.site.gap, self._draft.view(index), []
        for lemma in lemmas:
            option = marked.options[lemma]
            echoes = _root(lemma) in taken and not is_required(option)
            # It may read correctly beside the written words, and not beside the new ones.
            misreads = view is not written and not replacement(view, lemma) and replacement(written, lemma)
            # Its neighbours may reorder a list, but a word that was good enough stays better than none.
            worth = max(gain(option) + shifts.get(lemma, 0), gain(option) / 100)
            worths.append(-math.inf if echoes or misreads or self._collides(index, option) else worth)
        return worths

    def _shifts(self, index: int) -> dict[str, float]:
        """How much better each option fits among the other changes than it did, compared with the rest of its list."""
        written, view, options = self._draft.gaps[index], self._draft.view(index), self._marked[index].options
        options = {lemma: option for lemma, option in options.items() if option.text}
        if view is written or not options:
            return {}
        candidates = tuple(map(_candidate, options.values()))
        if index not in self._fit_as_written:
            [self._fit_as_written[index]] = self._draft.sentence_fit([Choice(written, candidates)])
        change = self._draft.sentence_fit([Choice(view, candidates)])[0] - self._fit_as_written[index]
        return dict(zip(options, (_NEIGHBOUR_WEIGHT * (change - change.mean())).tolist(), strict=True))

    def _collides(self, index: int, suggestion: Suggestion) -> bool:
        """Whether its edit overlaps another, or one of the two leaves the wrong article before the other."""
        for other in (self._chosen[n].edit for n in self._draft.neighbours(index) if n in self._chosen):
            first, second = sorted([suggestion.edit, other], key=lambda edit: edit.span)
            if second.start < first.end or second.start == first.start:
                return True
            last = first.text.lower().rpartition(" ")[2]
            is_adjacent = not any(map(str.isalnum, self._text[first.end : second.start]))
            if is_adjacent and last in ("a", "an") and (not second.text or last != indefinite_article(second.text)):
                return True
        return False

    def _taken(self, index: int) -> set[str]:
        """The words that stand nearby, written or chosen. Taking one would make one word of two."""
        own = self._marked[index]
        start, end = own.span
        words = [*words_of(f"{self._text[max(0, start - _NEARBY) : start]} {self._text[end : end + _NEARBY]}")]
        for n in range(bisect_left(self._starts, start - _ECHO), bisect_left(self._starts, start + _ECHO + 1)):
            is_near = abs(self._starts[n] - start) <= _NEARBY or own.is_repetition or self._marked[n].is_repetition
            if is_near and n in self._chosen:
                words.append(self._chosen[n].lemma)
        return {*map(_root, words)}

    def _explained(self, index: int, uses: int) -> Suggestion:
        suggestion, marked = self._chosen[index], self._marked[index]
        shifts, first = self._shifts(index), max(marked.options.values(), key=gain)
        details = [f"It replaces all {uses} marked uses of “{marked.site.gap.lemma}” in this sense."] * (uses > 1)
        details += ["It was weighed beside the other new words in this sentence."] * bool(shifts)
        if first is not suggestion:
            details.append(f"Taken alone, “{first.text}” would have come first.")
        if not details:
            return suggestion
        reasons = (*suggestion.reasons, Reason(AGREEMENT, shifts.get(suggestion.lemma, 0.0), " ".join(details)))
        return replace(suggestion, reasons=reasons, score=math.fsum(reason.contribution for reason in reasons))


def _root(lemma: str) -> str:
    return base_form(to_us(lemma))


def _candidate(suggestion: Suggestion) -> Candidate:
    return Candidate(suggestion.lemma, suggestion.text.lower())
