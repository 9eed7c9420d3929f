"""The order in which the panel shows a ranking: corrections, likely alternatives by sense, then the rest."""

from dataclasses import dataclass

from lexassist.engine.results import Suggestion, SuggestionKind
from lexassist.session.questions import Answer

LIKELY = 0.25  # the chance of acceptance below which a word is set apart as doubtful


@dataclass(frozen=True, eq=False)
class Option:
    """A suggestion as the list ranks it, and the same word as fit alone scores it."""

    suggestion: Suggestion
    by_fit: Suggestion


@dataclass(frozen=True)
class Group:
    title: str
    options: tuple[Option, ...]
    is_definition: bool = False


def grouped(answer: Answer, *, fit_only: bool) -> list[Group]:
    ranking = answer.ranking
    options = [Option(*pair) for pair in zip(ranking.suggestions, ranking.by_fit, strict=True)]
    if fit_only:
        return [Group("By fit alone, whatever the meaning", tuple(options))] if options else []
    corrections = [option for option in options if option.suggestion.kind == SuggestionKind.CORRECTION]
    alternatives = [option for option in options if option.suggestion.kind == SuggestionKind.ALTERNATIVE]
    likely = [option for option in alternatives if option.suggestion.probability >= LIKELY]
    groups = [
        Group("Corrections", tuple(corrections)),
        *_by_sense(likely, answer),
        Group(
            "Less likely alternatives",
            tuple(option for option in alternatives if option.suggestion.probability < LIKELY),
        ),
    ]
    return [group for group in groups if group.options]


def _by_sense(options: list[Option], answer: Answer) -> list[Group]:
    """Senses come in the order of their best words."""
    senses: dict[int | None, list[Option]] = {}
    for option in options:
        senses.setdefault(option.suggestion.sense, []).append(option)
    known = [sense for sense in senses if sense is not None]
    if len(known) < 2:
        definition = answer.definitions.get(known[0], "") if known else ""
        return [Group(definition or "Alternatives", tuple(options), bool(definition))]
    groups = []
    for sense, members in senses.items():
        definition = "" if sense is None else answer.definitions.get(sense, "")
        title = "Close in meaning" if sense is None else "In one sense" if sense == known[0] else "In another sense"
        groups.append(Group(definition or title, tuple(members), bool(definition)))
    return groups
