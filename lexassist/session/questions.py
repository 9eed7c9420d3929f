"""A word's alternatives, with their definitions and reasons."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexassist.engine.options import RankOptions
from lexassist.engine.results import Ranking, Suggestion
from lexassist.text.spans import Span

if TYPE_CHECKING:
    from lexassist.engine.analysis import Analysis


@dataclass(frozen=True)
class Answer:
    """A ranking, and the definitions of its senses where the user has them."""

    ranking: Ranking
    definitions: Mapping[int, str]


def rank(analysis: Analysis, span: Span, options: RankOptions) -> Answer:
    """Run this on the worker's thread."""
    from lexassist.language.words.definitions import definition

    ranking = analysis.suggest(span.start, span.end, options)
    senses = {suggestion.sense for suggestion in ranking.suggestions if suggestion.sense is not None}
    return Answer(ranking, {sense: text for sense in senses if (text := definition(sense))})


def main_reason(suggestion: Suggestion) -> str:
    """The reason that counts most for it, as one sentence."""
    reasons = [reason for reason in suggestion.reasons if reason.detail]
    return max(reasons, key=lambda reason: reason.contribution).detail if reasons else "A suggested word."
