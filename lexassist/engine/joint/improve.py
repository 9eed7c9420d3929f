"""Improve All Marked Words: choosing from each word's list the replacements that work together."""

import math
from bisect import bisect_left
from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from lexassist.engine.document.manuscript import Manuscript
from lexassist.engine.joint.filled_gaps import FilledGaps, sentence_id_of
from lexassist.engine.joint.solver import choose_jointly
from lexassist.engine.joint.targets import Target, gain, is_required, sense_groups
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
_NEARBY = 150  # characters within which a replacement must not repeat another word
_REPETITION_REACH = 400  # the same between two replacements, if either is for a repetition


def improve(models: Models, manuscript: Manuscript, targets: Sequence[Target], progress: Progress) -> list[Suggestion]:
    """The suggestions to apply. `targets` are disjoint and in order."""
    improvement = _Improvement(models, manuscript, targets)
    choose_jointly(improvement, progress)
    return improvement.suggestions()


class _Improvement:
    """The `Decisions`: one for each of `sense_groups`. Its options are the group's shared lemmas, then no change."""

    def __init__(self, models: Models, manuscript: Manuscript, targets: Sequence[Target]) -> None:
        self._text, self._targets = manuscript.text, targets
        self._starts = [one.site.span.start for one in targets]
        self._filled = FilledGaps(
            models, [one.site.gap for one in targets], [sentence_id_of(one.site) for one in targets]
        )
        self._groups = [*sense_groups(targets)]
        self._lemmas = [
            [lemma for lemma in targets[group[0]].options if all(lemma in targets[n].options for n in group)]
            for group in self._groups
        ]
        self._chosen: dict[int, Suggestion] = {}
        self._fit_as_written: dict[int, Array] = {}
        self.dependencies: list[set[Hashable]] = [
            {*map(_root, lemmas), *(self._filled.sentence_ids[n] for n in group)}
            for group, lemmas in zip(self._groups, self._lemmas, strict=True)
        ]

    def scores(self, decisions: Sequence[int]) -> list[Array]:
        values = ([self._safe_values(index, self._lemmas[n]) for index in self._groups[n]] for n in decisions)
        return [np.append(np.mean(each, axis=0), 0.0) for each in values]

    def hold(self, decision: int, option: int | None) -> None:
        group, lemmas = self._groups[decision], self._lemmas[decision]
        for index in group:
            self._chosen.pop(index, None)
            self._filled.fills.pop(index, None)
        for index in group if option is not None and option < len(lemmas) else ():
            suggestion = self._targets[index].options[lemmas[option or 0]]
            if not self._collides(index, suggestion):  # as uses in one group may: "a [big], [big] job"
                self._chosen[index] = suggestion
                if suggestion.text:  # after a deletion, the other gaps are still scored beside the written word
                    self._filled.fills[index] = _candidate(suggestion)

    def suggestions(self) -> list[Suggestion]:
        sizes = {index: len(group) for group in self._groups for index in group}
        explained = []
        for index in sorted(self._chosen):
            with skipping_faults(self._starts[index]):
                explained.append(self._explained(index, sizes[index]))
        return explained

    def _safe_values(self, index: int, lemmas: list[str]) -> list[float]:
        """A word that cannot be scored stays as it is."""
        with skipping_faults(self._starts[index]):
            return self._values(index, lemmas)
        return [-math.inf] * len(lemmas)

    def _values(self, index: int, lemmas: list[str]) -> list[float]:
        """Each lemma's gain for one target, given the other replacements. It is -inf if they rule the lemma out."""
        target, changes, nearby = self._targets[index], self._fit_changes(index), self._words_nearby(index)
        written, current, values = target.site.gap, self._filled.in_context(index), []
        for lemma in lemmas:
            option = target.options[lemma]
            repeats = _root(lemma) in nearby and not is_required(option)
            # It may be grammatical beside the written words but not beside their replacements.
            is_ungrammatical = (
                current is not written and not replacement(current, lemma) and replacement(written, lemma)
            )
            # The other changes may reorder the options, but an option never falls below making no change.
            value = max(gain(option) + changes.get(lemma, 0), gain(option) / 100)
            values.append(-math.inf if repeats or is_ungrammatical or self._collides(index, option) else value)
        return values

    def _fit_changes(self, index: int) -> dict[str, float]:
        """How the other replacements in the sentence change each option's fit, relative to the mean change."""
        written, current = self._filled.gaps[index], self._filled.in_context(index)
        options = {lemma: option for lemma, option in self._targets[index].options.items() if option.text}
        if current is written or not options:
            return {}
        candidates = tuple(map(_candidate, options.values()))
        if index not in self._fit_as_written:
            [self._fit_as_written[index]] = self._filled.sentence_fit([Choice(written, candidates)])
        change = self._filled.sentence_fit([Choice(current, candidates)])[0] - self._fit_as_written[index]
        return dict(zip(options, (_NEIGHBOUR_WEIGHT * (change - change.mean())).tolist(), strict=True))

    def _collides(self, index: int, suggestion: Suggestion) -> bool:
        """Whether its edit overlaps another, or one of the two leaves the wrong article before the other."""
        for other in (self._chosen[n].edit for n in self._filled.neighbours(index) if n in self._chosen):
            first, second = sorted([suggestion.edit, other], key=lambda edit: edit.span)
            if second.start < first.end or second.start == first.start:
                return True
            last = first.text.lower().rpartition(" ")[2]
            is_adjacent = not any(map(str.isalnum, self._text[first.end : second.start]))
            if is_adjacent and last in ("a", "an") and (not second.text or last != indefinite_article(second.text)):
                return True
        return False

    def _words_nearby(self, index: int) -> set[str]:
        """The roots of the words near a target, written or chosen, which its replacement should not repeat."""
        own = self._targets[index]
        start, end = own.site.span
        words = [*words_of(f"{self._text[max(0, start - _NEARBY) : start]} {self._text[end : end + _NEARBY]}")]
        first, stop = (bisect_left(self._starts, start + step) for step in (-_REPETITION_REACH, _REPETITION_REACH + 1))
        for n in range(first, stop):
            is_near = abs(self._starts[n] - start) <= _NEARBY or own.is_repetition or self._targets[n].is_repetition
            if is_near and n in self._chosen:
                words.append(self._chosen[n].lemma)
        return {*map(_root, words)}

    def _explained(self, index: int, uses: int) -> Suggestion:
        """The chosen suggestion, with one more reason if the other changes affected it."""
        suggestion, target = self._chosen[index], self._targets[index]
        changes, first = self._fit_changes(index), max(target.options.values(), key=gain)
        details = [f"It replaces all {uses} marked uses of “{target.site.gap.lemma}” in this sense."] * (uses > 1)
        details += ["It was weighed beside the other new words in this sentence."] * bool(changes)
        if first is not suggestion:
            details.append(f"Taken alone, “{first.text}” would have come first.")
        if not details:
            return suggestion
        reasons = (*suggestion.reasons, Reason(AGREEMENT, changes.get(suggestion.lemma, 0.0), " ".join(details)))
        return replace(suggestion, reasons=reasons, score=math.fsum(reason.contribution for reason in reasons))


def _root(lemma: str) -> str:
    return base_form(to_us(lemma))


def _candidate(suggestion: Suggestion) -> Candidate:
    return Candidate(suggestion.lemma, suggestion.text.lower())
