"""Findings as LanguageTool's JSON. Its offsets count UTF-16 units."""

import re
from collections.abc import Sequence
from typing import Any

from lexassist import __version__
from lexassist.engine.results import Finding
from lexassist.servers.languagetool.annotated_text import AnnotatedText
from lexassist.servers.languagetool.request import LANGUAGES, CheckRequest, category_id, rule_id
from lexassist.text.edits import Edit, apply_edits
from lexassist.text.spans import Span
from lexassist.text.utf16 import Utf16Offsets

_CONTEXT, _LONGEST_HALF_SENTENCE = 40, 500  # characters on each side of a match
_SENTENCE_END = re.compile(r"[.!?][\"'”’)]*(?=\s)|\n\s*\n")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"[\w'’]+ ?\Z"), re.compile(r" ?[\w'’]+")
_SPACES = str.maketrans("\n\r\t", "   ")
_CATEGORIES = {
    "TYPOS": ("Possible Typo", "misspelling"),
    "GRAMMAR": ("Grammar", "grammar"),
    "STYLE": ("Style", "style"),
}


def languages_json() -> list[dict[str, str]]:
    return [{"name": language.name, "code": "en", "longCode": language.code} for language in LANGUAGES]


def check_json(request: CheckRequest, findings: Sequence[Finding]) -> dict[str, Any]:
    text, units = request.text, Utf16Offsets(request.text.source)
    language = {"name": request.language.name, "code": request.language.code}
    return {
        "software": {
            "name": "LexAssist",
            "version": __version__,
            "buildDate": "",
            "apiVersion": 1,
            "premium": False,
            "status": "",
        },
        "warnings": {"incompleteResults": False},
        "language": language | {"detectedLanguage": language | {"confidence": 1.0}},
        "matches": [_match(text, units, finding) for finding in findings if not text.is_markup(finding.span)],
    }


def _match(text: AnnotatedText, units: Utf16Offsets, finding: Finding) -> dict[str, Any]:
    span, replacements = _replacements(text, finding)
    start, end = map(units.to_units, span)
    around = Span(max(span.start - _CONTEXT, 0), span.end + _CONTEXT)
    title, category = finding.kind.capitalize(), category_id(finding.kind)
    category_name, issue_type = _CATEGORIES[category]
    return {
        "message": finding.reason,
        "shortMessage": title,
        "offset": start,
        "length": end - start,
        "replacements": [{"value": value} for value in replacements],
        "context": {
            "text": around.of(text.source).translate(_SPACES),
            "offset": start - units.to_units(around.start),
            "length": end - start,
        },
        "sentence": _sentence(text.reading, finding.span),
        "type": {"typeName": {"TYPOS": "UnknownWord", "STYLE": "Hint"}.get(category, "Other")},
        "rule": {
            "id": rule_id(finding.kind),
            "description": title,
            "issueType": issue_type,
            "category": {"id": category, "name": category_name},
        },
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }


def _replacements(text: AnnotatedText, finding: Finding) -> tuple[Span, list[str]]:
    """The API gives a match one span, which every replacement takes the place of.

    It covers the marked words and the first suggestion's edit. A suggestion that reaches further is left out.
    """
    suggested = [edits for suggestion in finding.suggestions if (edits := text.edits_of_source(suggestion.edit))]
    span = text.to_source(finding.span)
    if not suggested:
        return span, []
    span = Span(min(span.start, suggested[0][0].start), max(span.end, suggested[0][-1].end))
    if not _edited(text.source, span, suggested[0]).strip():
        span = _with_neighbour(text.source, span)
    inside = (edits for edits in suggested if span.contains(Span(edits[0].start, edits[-1].end)))
    return span, [*dict.fromkeys(_edited(text.source, span, edits) for edits in inside)]


def _edited(source: str, span: Span, edits: Sequence[Edit]) -> str:
    return apply_edits(span.of(source), [Edit(*edit.span.shifted(-span.start), edit.text) for edit in edits])


def _with_neighbour(source: str, span: Span) -> Span:
    """A deletion alone would be a blank line in the client's menu, so it takes in a word beside it."""
    if before := _WORD_BEFORE.search(source, max(span.start - _CONTEXT, 0), span.start):
        return Span(before.start(), span.end)
    after = _WORD_AFTER.match(source, span.end)
    return Span(span.start, after.end()) if after else span


def _sentence(text: str, span: Span) -> str:
    low, high = max(span.start - _LONGEST_HALF_SENTENCE, 0), span.end + _LONGEST_HALF_SENTENCE
    start = max((end.end() for end in _SENTENCE_END.finditer(text, low, span.start)), default=low)
    end = _SENTENCE_END.search(text, span.end, high)
    return text[start : end.end() if end else high].strip()
