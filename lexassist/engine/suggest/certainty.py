"""Which suggestions are safe to apply without a second look."""

from lexassist.engine.results import FindingKind, Suggestion, SuggestionKind
from lexassist.engine.scoring.reasons import Topic

_LIKELY = 0.5
_SAME_MEANING = 1.0  # the least contribution of Meaning; about half of the likely alternatives reach it
_WRITERS_OWN_CHOICE = (FindingKind.GLOSSARY, FindingKind.INCONSISTENT)


def keeps_meaning(suggestion: Suggestion, kind: FindingKind | None) -> bool:
    """Whether it very likely says what the writer meant. `kind` is that of the word's finding, if it has one."""
    amounts = {reason.name: reason.contribution for reason in suggestion.reasons}
    if kind in _WRITERS_OWN_CHOICE and amounts.get(Topic.PREFERENCE, 0) > 0:
        return True
    is_from_rule = suggestion.kind == SuggestionKind.CORRECTION or Topic.MEANING not in amounts
    return suggestion.probability >= _LIKELY and (is_from_rule or amounts[Topic.MEANING] >= _SAME_MEANING)
