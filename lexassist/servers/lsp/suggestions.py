"""A word's suggestions as code actions, and their reasons as a hover."""

from collections.abc import Iterator
from contextlib import suppress

from lsprotocol import types

from lexassist.engine.explain.explanations import main_reason
from lexassist.engine.results import Ranking, Suggestion
from lexassist.errors import InputError
from lexassist.servers.lsp.client_document import ClientDocument
from lexassist.session.marks import Mark
from lexassist.text.spans import Span

KEEP, IGNORE_IN_DOCUMENT, IGNORE_ALWAYS = "lexassist.keep", "lexassist.ignoreInDocument", "lexassist.ignoreAlways"
FIX, REWRITE = types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite
_OFFERED, _EXPLAINED = 10, 5  # suggestions for a word
_MOST_MARKS = 5  # of those in a selection


async def code_actions(
    document: ClientDocument, params: types.CodeActionParams, *, versioned: bool
) -> list[types.CodeAction | types.Command]:
    """Quick fixes for the marks in the range or, if it has none, alternatives for its words."""

    def is_wanted(kind: str) -> bool:
        return not params.context.only or any(f"{kind}.".startswith(f"{only}.") for only in params.context.only)

    span = document.positions.span(params.range)
    marks = _marks_in(document, span)[:_MOST_MARKS]
    actions: list[types.CodeAction | types.Command] = []
    if not marks and is_wanted(REWRITE.value) and (ranking := await document.rank(span, _OFFERED)):
        actions += _replacements(document, ranking, None, versioned)
    for mark in marks if is_wanted(FIX.value) else ():
        if ranking := await document.rank(mark.span, _OFFERED):
            actions += _replacements(document, ranking, mark, versioned)
        actions += _ignores(document, mark)
    return actions


async def hover(document: ClientDocument, position: types.Position) -> types.Hover | None:
    """In plain text, since it quotes the writer's words."""
    caret = document.positions.span(types.Range(position, position))
    mark = next(iter(_marks_in(document, caret)), None)
    ranking = await document.rank(mark.span if mark else caret, _EXPLAINED)
    if mark:
        span, heading = mark.span, document.diagnostic(mark).message
    elif ranking and ranking.suggestions:
        span, heading = ranking.span, f"Alternatives for “{_one_line(ranking.word)}”"
    else:
        return None
    lines = [heading, ""]
    if ranking:
        lines += [
            f"{_title(each, ranking)} ({each.probability:.0%}). {main_reason(each)}" for each in ranking.suggestions
        ]
    contents = types.MarkupContent(types.MarkupKind.PlainText, "\n".join(lines).strip())
    return types.Hover(contents, document.positions.range(span))


def _marks_in(document: ClientDocument, span: Span) -> list[Mark]:
    """One mark for each place. A caret also takes a mark that it only touches."""
    by_place: dict[Span, Mark] = {}
    for mark in document.opened.marks.touching(span):
        if span.start == span.end or mark.span.overlaps(span):
            by_place.setdefault(mark.span, mark)
    return [*by_place.values()]


def _replacements(
    document: ClientDocument, ranking: Ranking, mark: Mark | None, versioned: bool
) -> Iterator[types.CodeAction]:
    diagnostics = [document.diagnostic(mark)] if mark else None
    for place, suggestion in enumerate(ranking.suggestions):
        with suppress(InputError):  # the words cannot go in without harm to the markup
            yield types.CodeAction(
                _title(suggestion, ranking),
                FIX if mark else REWRITE,
                diagnostics,
                is_preferred=mark is not None and place == 0,
                edit=_workspace_edit(document, document.text_edit(suggestion.edit), versioned),
            )


def _workspace_edit(document: ClientDocument, edit: types.TextEdit, versioned: bool) -> types.WorkspaceEdit:
    """With its version, the client refuses an edit that has gone stale."""
    if not versioned:
        return types.WorkspaceEdit(changes={document.uri: [edit]})
    target = types.OptionalVersionedTextDocumentIdentifier(document.uri, document.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(target, [edit])])


def _ignores(document: ClientDocument, mark: Mark) -> list[types.Command]:
    if not mark.finding:
        return []
    word, arguments = _one_line(mark.finding.word), [document.uri, mark.span.start, mark.finding.word]
    return [
        types.Command(f"Keep “{word}” here", KEEP, arguments=arguments),
        types.Command(f"Ignore “{word}” in this document", IGNORE_IN_DOCUMENT, arguments=arguments),
        types.Command(f"Always ignore “{word}”", IGNORE_ALWAYS, arguments=arguments),
    ]


def _title(suggestion: Suggestion, ranking: Ranking) -> str:
    return f"Use “{suggestion.text}”" if suggestion.text else f"Delete “{_one_line(ranking.word)}”"


def _one_line(words: str) -> str:
    return " ".join(words.split())
