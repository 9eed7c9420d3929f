"""The changes to a document as a reader reviews them: whole words, each in its sentence."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

from lexassist.formats.narrowing import narrow, trim
from lexassist.formats.revision import Hunk, Revision
from lexassist.storage.recovery import EditReason
from lexassist.text.edits import Edit
from lexassist.text.spans import Span

_WORD = re.compile(r"[\w\u0300-\u036f]*")
_CONTEXT = 400
_PHRASE = 60


@dataclass(frozen=True)
class Change:
    """`after` lies at `span` in the current text, and at `offset` in `sentence`. Typing has no `reason`."""

    span: Span
    before: str
    after: str
    sentence: str
    reason: str
    offset: int


def list_changes(revision: Revision, reasons: Iterable[EditReason], *, wraps_lines: bool) -> list[Change]:
    """`wraps_lines` says that a sentence may go on over a line end."""
    line_end = r"\n\s*\n" if wraps_lines else r"\n"
    sentence_end = re.compile(rf"(?<!\b[A-Z])(?<!\b[DM]r)(?<!\bMrs)[.!?][\"'”’)*_}}]*\s+(?![a-z])|{line_end}")
    ordered = sorted(reasons, key=lambda reason: reason.offset)
    text, changes = revision.text, []
    for old, new in _whole_words(revision):
        start = max(0, new.start - _CONTEXT)
        start = max((end.end() for end in sentence_end.finditer(text, start, new.start + 1)), default=start)
        start = min(start, new.start)
        ending = sentence_end.search(text, max(new.start, new.end - 1), new.end + _CONTEXT)
        after = new.of(text)
        sentence = text[start : new.end] + text[new.end : ending.end() if ending else new.end + _CONTEXT].rstrip()
        first, last = (bisect_left(ordered, at, key=lambda reason: reason.offset) for at in (old.start, old.end + 1))
        reason = next((found.text for found in reversed(ordered[first:last]) if found.words in after), "")
        changes.append(Change(new, old.of(revision.original), after, sentence, reason, new.start - start))
    return changes


def _whole_words(revision: Revision) -> list[Hunk]:
    """The hunks widened to the words that they cut. A short one stays one change, and a long one is taken apart."""
    original, text = revision.original, revision.text
    edits: list[Edit] = []
    for edit in revision.as_typed():
        is_short = max(edit.end - edit.start, len(edit.text)) <= _PHRASE
        edits += [trim(original, edit)] if is_short else narrow(original, edit)
    joined: list[Hunk] = []
    for old, new in Revision(original, original).edited(edits).hunks:
        if joined and _WORD.fullmatch(text, joined[-1].new.end, new.start):
            last = joined.pop()
            old, new = Span(last.old.start, old.end), Span(last.new.start, new.end)
        joined.append(Hunk(old, new))
    widened = []
    for old, new in joined:
        sides = old.of(original), new.of(text)
        left = _word_length(text[max(0, new.start - 50) : new.start][::-1]) * any(side[:1].isalnum() for side in sides)
        right = _word_length(text[new.end : new.end + 50]) * any(side[-1:].isalnum() for side in sides)
        widened.append(Hunk(Span(old.start - left, old.end + right), Span(new.start - left, new.end + right)))
    return widened


def _word_length(text: str) -> int:
    word = _WORD.match(text)
    return word.end() if word else 0
