"""The alternatives in a word's list: scored by the model, adjusted by preferences, and worded for the gap."""

from collections.abc import Sequence
from typing import NamedTuple

from lexassist.engine.options import RankOptions
from lexassist.engine.results import SuggestionKind
from lexassist.engine.scoring.reasons import Reasons
from lexassist.engine.suggest.preferences import Preferences, preference_reasons
from lexassist.engine.suggest.query import Query, cached_replacement
from lexassist.language.wording.replacement import Replacement, respelling
from lexassist.language.words.dialect import Dialect, in_dialect
from lexassist.language.words.inflection import inflect


class ListEntry(NamedTuple):
    """A `Suggestion` whose edit still has the offsets of its sentence. The edit may replace, delete or insert."""

    wording: Replacement
    probability: float
    reasons: Reasons
    kind: SuggestionKind = SuggestionKind.CORRECTION
    sense: int | None = None


def list_alternatives(
    query: Query, options: RankOptions, dialect: Dialect | None, preferences: Preferences, also: Sequence[str] = ()
) -> list[ListEntry]:
    """The best `options.top` in order, at least one. The list goes on until it has the lemmas in `also`."""
    gap = query.gap
    wanted = [*also, *(lemma for lemma, preference in preferences.items() if preference.amount > 0)]
    alternatives = query.models.alternatives(gap, query.words, options.top, wanted)
    if not alternatives:
        return []
    adjusted = [*zip(alternatives, preference_reasons(alternatives, preferences, options.steer), strict=True)]
    adjusted.sort(key=lambda pair: -(pair[0].score + sum(reason.contribution for reason in pair[1])))
    entries: list[ListEntry] = []
    awaited = set(also)
    for (lemma, _, probability, sense, explain), adjustment in adjusted:
        is_full = len({entry.wording.text for entry in entries}) >= max(options.top, 1)  # two lemmas may share a form
        if is_full and not awaited:
            break
        awaited.discard(lemma)
        spelling = preferences[lemma].spelling if lemma in preferences else ""
        wording = cached_replacement(gap, spelling or lemma, None if spelling else dialect)
        if wording is None and lemma in wanted:  # the writer asked for it, so it is offered even if it reads badly
            wording = respelling(gap, in_dialect(inflect(lemma, gap.tag), dialect), lemma)
        if wording:
            reasons = explain(options.details) + adjustment
            entries.append(ListEntry(wording, probability, reasons, SuggestionKind.ALTERNATIVE, sense))
    return entries
