"""Results for a project's joined prose, shared out among its files with each file's own offsets."""

from collections.abc import Iterable
from dataclasses import replace

from lexassist.engine.explain.explanations import Answer, Option
from lexassist.engine.results import Finding, Match, Ranking, Suggestion
from lexassist.text.joined import JoinedOffsets


def findings_by_file(joined: JoinedOffsets, findings: Iterable[Finding]) -> list[list[Finding]]:
    files: list[list[Finding]] = [[] for _ in joined.starts]
    for finding in findings:
        part, (start, end) = joined.to_part(finding.span)
        suggestions = tuple(suggestion_in_file(joined, suggestion) for suggestion in finding.suggestions)
        files[part].append(replace(finding, start=start, end=end, suggestions=suggestions))
    return files


def matches_by_file(joined: JoinedOffsets, matches: Iterable[Match]) -> list[list[Match]]:
    files: list[list[Match]] = [[] for _ in joined.starts]
    for match in matches:
        part = joined.part_at(match.start)
        files[part].append(replace(match, start=match.start - joined.starts[part], end=match.end - joined.starts[part]))
    return files


def answer_in_file(joined: JoinedOffsets, answer: Answer) -> Answer:
    options = tuple(option_in_file(joined, option) for option in answer.options)
    return replace(answer, ranking=ranking_in_file(joined, answer.ranking), options=options)


def option_in_file(joined: JoinedOffsets, option: Option) -> Option:
    suggestion, by_fit = (suggestion_in_file(joined, each) for each in (option.suggestion, option.by_fit))
    return replace(option, suggestion=suggestion, by_fit=by_fit)


def ranking_in_file(joined: JoinedOffsets, ranking: Ranking) -> Ranking:
    return replace(
        ranking,
        span=joined.to_part(ranking.span)[1],
        sentence=joined.to_part(ranking.sentence)[1],
        suggestions=tuple(suggestion_in_file(joined, suggestion) for suggestion in ranking.suggestions),
        written=suggestion_in_file(joined, ranking.written),
        by_fit=tuple(suggestion_in_file(joined, suggestion) for suggestion in ranking.by_fit),
    )


def suggestion_in_file(joined: JoinedOffsets, suggestion: Suggestion) -> Suggestion:
    """Its reasons keep the places that lie in the same file."""
    part, edit = joined.edit_in_part(suggestion.edit)
    reasons = tuple(
        replace(reason, places=tuple(span for other, span in map(joined.to_part, reason.places) if other == part))
        if reason.places
        else reason
        for reason in suggestion.reasons
    )
    return replace(suggestion, edit=edit, reasons=reasons)
