"""The alternatives in a word's list: scored by the model, adjusted by preferences, and worded for the gap."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexassist.engine.model_interface import Alternative
from lexassist.engine.options import RankOptions
from lexassist.engine.results import SuggestionKind
from lexassist.engine.scoring.calibration import acceptance_along
from lexassist.engine.scoring.reasons import Reasons
from lexassist.engine.suggest.preferences import HouseStyle, Preferences, avoided_among, preference_reasons
from lexassist.engine.suggest.query import Query
from lexassist.engine.suggest.technical_terms import term_reason
from lexassist.engine.suggest.whole_phrase import phrase_wording, whole_phrase_reasons, words_for_whole
from lexassist.language.wording.replacement import Replacement, respelling
from lexassist.language.words.dialect import in_dialect
from lexassist.language.words.inflection import inflect


class ListEntry(NamedTuple):
    """A `Suggestion` whose edit still has the offsets of its sentence. The edit may replace, delete or insert."""

    wording: Replacement
    probability: float
    reasons: Reasons
    kind: SuggestionKind = SuggestionKind.CORRECTION
    sense: int | None = None


def list_alternatives(
    query: Query, options: RankOptions, style: HouseStyle, preferences: Preferences, also: Sequence[str] = ()
) -> list[ListEntry]:
    """The best `options.top` in order, at least one. The list goes on until it has the lemmas in `also`."""
    gap, dialect = query.gap, style.dialect
    wanted = [*also, *(lemma for lemma, preference in preferences.items() if preference.amount > 0)]
    for_whole = [lemma for lemma in words_for_whole(gap) if phrase_wording(gap, lemma, None)]
    alternatives = query.models.alternatives(gap, query.words, options.top, [*dict.fromkeys([*wanted, *for_whole])])
    if not alternatives:
        return []
    preferences = {**avoided_among(style.glossary, (one.lemma for one in alternatives)), **preferences}
    entries: list[ListEntry] = []
    awaited = set(also)
    for lemma, _, probability, sense, explain in _adjusted(query, alternatives, preferences, options.steer):
        is_full = len({entry.wording.text for entry in entries}) >= max(options.top, 1)  # two lemmas may share a form
        if is_full and not awaited:
            break
        awaited.discard(lemma)
        spelling = preferences[lemma].spelling if lemma in preferences else ""
        wording = phrase_wording(gap, spelling or lemma, None if spelling else dialect)
        if wording is None and lemma in wanted:  # the writer asked for it, so it is offered even if it reads badly
            wording = respelling(gap, in_dialect(inflect(lemma, gap.tag), dialect), lemma)
        if wording:
            entries.append(ListEntry(wording, probability, explain(options.details), SuggestionKind.ALTERNATIVE, sense))
    return entries


def _adjusted(
    query: Query, alternatives: list[Alternative], preferences: Preferences, steer: float
) -> list[Alternative]:
    """The alternatives with the reasons that no fitted model gives, best first. Probabilities follow the scores."""
    term = term_reason(query, alternatives)
    for_phrase = whole_phrase_reasons(query.gap, alternatives, query.models.vectors)
    adjusted = [_with(one, (*filter(None, [own, term]),)) for one, own in zip(alternatives, for_phrase, strict=True)]
    adjusted = [*map(_with, adjusted, preference_reasons(adjusted, preferences, steer), strict=False)]
    if any(new is not old for new, old in zip(adjusted, alternatives, strict=True)):
        known = np.array([(one.score, one.probability) for one in alternatives]).T
        chances = acceptance_along(np.array([one.score for one in adjusted]), *known).tolist()
        adjusted = [one._replace(probability=chance) for one, chance in zip(adjusted, chances, strict=True)]
    return sorted(adjusted, key=lambda one: -one.score)


def _with(alternative: Alternative, reasons: Reasons) -> Alternative:
    if not reasons:
        return alternative
    score = alternative.score + sum(reason.contribution for reason in reasons)
    return alternative._replace(score=score, explain=lambda with_terms: alternative.explain(with_terms) + reasons)
