"""The words to improve, each with its own list, before they are considered together."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property

from lexassist.engine.document.manuscript import Manuscript, Site
from lexassist.engine.findings import repeated
from lexassist.engine.findings.rule import ParagraphContext
from lexassist.engine.results import Suggestion, SuggestionKind
from lexassist.engine.scoring.reasons import Topic
from lexassist.errors import InputError, skipping_faults
from lexassist.language.words.english import is_english
from lexassist.text.edits import Edit, ordered_edits
from lexassist.text.progress import Progress
from lexassist.text.spans import Span

_LEAST_ACCEPTANCE = 0.35  # the chance of acceptance below which a word is better left as it is
_CORRECTION_BONUS = 1.0  # the least gain of a correction, whose probability is of being meant, not of being accepted
_SAME_SENSE = 1.0  # how far, in log-odds, a shared word may lie below a use's own best


@dataclass(frozen=True)
class Target:
    """A word to improve. `is_repetition` says whether the rule for repeated words detects it."""

    site: Site
    suggestions: Sequence[Suggestion]
    is_repetition: bool

    @cached_property
    def options(self) -> dict[str, Suggestion]:
        """The suggestions worth making, by lemma. If any is required, the others are left out."""
        good = [suggestion for suggestion in self.suggestions if gain(suggestion) > 0]
        required = [*filter(is_required, good)]
        if required and required[0] is self.suggestions[0]:
            good = required[:1]
        elif required or not (self.site.gap.pos or " " in self.site.gap.lemma):  # a word such as "the" has no synonyms
            good = required
        return {suggestion.lemma: suggestion for suggestion in reversed(good)}


def list_targets(
    manuscript: Manuscript,
    spans: Iterable[tuple[int, int]],
    suggest: Callable[[Span], Sequence[Suggestion]],
    context_at: Callable[[int], ParagraphContext],
    progress: Progress,
) -> list[Target]:
    """A target for each span that holds an English word, in order. Of two in one phrase, the first is kept."""
    asked = sorted({Span(*span) for span in spans})
    for span in asked:
        ordered_edits([Edit(*span, "")], len(manuscript.text))

    @cache
    def repetitions(index: int) -> set[Span]:
        passage = manuscript.passages[index]
        return {Site(passage, found.gap).span for found in repeated.RULE.detect(context_at(index))}

    targets: list[Target] = []
    for done, span in enumerate(asked):
        progress("Ranking suggestions", done, len(asked))
        with skipping_faults(span.start), suppress(InputError):
            site = manuscript.site(span)
            place = site.span
            if is_english(site.passage.text) and not (targets and place.start < targets[-1].site.span.end):
                targets.append(Target(site, suggest(span), place in repetitions(manuscript.index_at(place.start))))
    return targets


def sense_groups(targets: Sequence[Target]) -> Iterator[list[int]]:
    """Groups of uses that get one replacement. Uses of a word share a sense if one word is nearly best for each."""
    by_word = defaultdict(list)
    for index, one in enumerate(targets):
        if one.options:
            by_word[index if one.is_repetition else (one.site.gap.lemma, one.site.gap.pos)].append(index)
    for uses in by_word.values():
        near_best = {index: _near_best(targets[index].options.values()) for index in uses}
        while near_best:
            [(shared, _)] = Counter(lemma for own in near_best.values() for lemma in own).most_common(1)
            yield [index for index, own in near_best.items() if shared in own]
            near_best = {index: own for index, own in near_best.items() if shared not in own}


def gain(suggestion: Suggestion) -> float:
    """How much better a suggestion is than no change, in log-odds. It is positive for a required one."""
    chance = min(max(suggestion.probability, 1e-6), 1 - 1e-6)
    odds = math.log(chance / (1 - chance) * (1 - _LEAST_ACCEPTANCE) / _LEAST_ACCEPTANCE)
    bonus = _CORRECTION_BONUS if suggestion.kind == SuggestionKind.CORRECTION else _preference(suggestion)
    return (max(odds, 0) if is_required(suggestion) else odds) + bonus


def is_required(suggestion: Suggestion) -> bool:
    """Whether it is the word that was meant, or the one that the glossary, the document or its style prefers."""
    return suggestion.kind == SuggestionKind.CORRECTION or _preference(suggestion) > 0


def _preference(suggestion: Suggestion) -> float:
    return sum(reason.contribution for reason in suggestion.reasons if reason.name in (Topic.PREFERENCE, Topic.STYLE))


def _near_best(options: Iterable[Suggestion]) -> list[str]:
    ordered = sorted(options, key=gain, reverse=True)
    return [option.lemma for option in ordered if gain(option) >= gain(ordered[0]) - _SAME_SENSE]
