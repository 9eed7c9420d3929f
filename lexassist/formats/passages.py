"""Copying and pasting within a document, and finding where a part of the original has gone."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from lexassist.errors import InputError
from lexassist.formats.revision import PastedText, Revision
from lexassist.storage.recovery import StoredPassage, parse_passages
from lexassist.text.edits import Edit
from lexassist.text.spans import Span


@dataclass(frozen=True)
class Clip:
    """Copied text, as passages that follow each other from offset 0."""

    passages: tuple[PastedText, ...]

    @property
    def text(self) -> str:
        return "".join(passage.revision.text for passage in self.passages)

    def to_json(self) -> bytes:
        return json.dumps(stored_passages(self.passages)).encode()

    @classmethod
    def from_json(cls, data: bytes, original: str) -> Clip:
        return cls(restored_passages(parse_passages(json.loads(data)), original))


def stored_passages(passages: Iterable[PastedText]) -> tuple[StoredPassage, ...]:
    return tuple(
        StoredPassage(each.start, *each.source, tuple((*edit.span, edit.text) for edit in each.revision.as_typed()))
        for each in passages
    )


def restored_passages(stored: Iterable[StoredPassage], original: str) -> tuple[PastedText, ...]:
    passages = []
    for start, origin, end, edits in stored:
        if not 0 <= origin <= end <= len(original):
            raise InputError("The pasted text does not fit the file.")
        passages.append(PastedText(start, origin, Revision.of(original[origin:end], [Edit(*edit) for edit in edits])))
    return tuple(passages)


def copied(revision: Revision, span: Span) -> Clip:
    pieces, position = [], span.start
    for passage in revision.passages:
        if passage.span.overlaps(span):
            start, end = max(span.start, passage.start), min(span.end, passage.span.end)
            pieces += [_excerpt(PastedText(0, 0, revision), Span(position, start)), _excerpt(passage, Span(start, end))]
            position = end
    pieces.append(_excerpt(PastedText(0, 0, revision), Span(position, span.end)))
    return Clip(tuple(piece._replace(start=piece.start - span.start) for piece in pieces if piece))


def pasted(revision: Revision, offset: int, clip: Clip) -> Revision:
    text = clip.text
    before = (_excerpt(each, Span(each.start, min(each.span.end, offset))) for each in revision.passages)
    after = (_excerpt(each, Span(max(each.start, offset), each.span.end)) for each in revision.passages)
    new = [each._replace(start=each.start + offset) for each in clip.passages]
    later = (each._replace(start=each.start + len(text)) for each in after if each)
    revision = revision.inserted(Edit(offset, offset, text), [*filter(None, before), *new, *later])
    for passage in new:
        revision = _put_back(revision, passage)
    return revision


def placed[T](
    revision: Revision, stretches: Sequence[tuple[Span, T]], *, verbatim: bool = False, copies: bool = True
) -> list[tuple[Span, T]]:
    """Where stretches of the original lie now, in place and in passages, with the text typed into them.

    `verbatim` leaves typed text out. Without `copies`, only the passages that were moved count.
    """
    holes = [hunk.new for hunk in revision.hunks] if verbatim else [passage.span for passage in revision.passages]
    found = [
        (piece, value)
        for (start, end), value in stretches
        for piece in _without(Span(revision.to_current(start), revision.to_current(end)), holes)
    ]
    for passage in revision.passages:
        if copies or revision.hunk_that_removed(passage.source):
            low, high = passage.source
            inside = [
                (Span(max(start, low) - low, min(end, high) - low), value)
                for (start, end), value in stretches
                if start < high and end > low
            ]
            inner = placed(passage.revision.narrowed, inside, verbatim=verbatim)
            found += [(span.shifted(passage.start), value) for span, value in inner]
    return found


def moved_passages(revision: Revision) -> list[PastedText]:
    """The passages whose text is gone from its old place. Where two came from one place, the first has its ranges."""
    moved = (passage for passage in revision.passages if revision.hunk_that_removed(passage.source))
    return sorted(moved, key=lambda passage: len(passage.revision.original))


def placed_range(revision: Revision, moved: Sequence[PastedText], span: Span) -> Span:
    """Where a range such as a comment's lies now. It follows the `moved` passages only if both of its ends do."""
    first = next((each for each in moved if each.origin <= span.start < each.source.end), None)
    last = next((each for each in moved if each.origin < span.end <= each.source.end), None)
    if first and last and first.start <= last.start:
        start = first.start + first.revision.narrowed.to_current(span.start - first.origin)
        return Span(start, last.start + last.revision.narrowed.to_current(span.end - last.origin))
    return Span(revision.to_current(span.start), revision.to_current(span.end))


def _without(span: Span, holes: Sequence[Span]) -> Iterator[Span]:
    first = bisect_right(holes, span.start, key=lambda hole: hole.end)
    last = bisect_left(holes, span.end, key=lambda hole: hole.start)
    edges = [span.start, *(edge for hole in holes[first:last] if hole.start < hole.end for edge in hole), span.end]
    return (Span(start, end) for start, end in list(pairwise(edges))[::2] if start < end)


def _excerpt(passage: PastedText, span: Span) -> PastedText | None:
    """The part of a passage at a span of the document."""
    if span.start >= span.end:
        return None
    if span == passage.span and not passage.revision.passages:
        return passage
    revision, (start, end) = passage.revision, span.shifted(-passage.start)
    low, high = _boundary(revision, start, is_start=True), _boundary(revision, end, is_start=False)
    edits = [
        Edit(
            max(min(old.start, high), low) - low,
            max(min(old.end, high), low) - low,
            revision.text[max(new.start, start) : min(new.end, end)],
        )
        for old, new in revision.hunks
        if new.start <= end and new.end >= start
    ]
    return PastedText(span.start, passage.origin + low, Revision.of(revision.original[low:high], edits))


def _boundary(revision: Revision, offset: int, *, is_start: bool) -> int:
    """The offset in the original. What was deleted there, on the same line, counts as part of the excerpt."""
    index = bisect_right(revision.hunks, offset, key=lambda hunk: hunk.new.start) - 1
    if index < 0:
        return offset
    old, new = revision.hunks[index]
    if offset > new.start:
        return old.end + max(offset - new.end, 0)
    if new.start < new.end:
        return old.start
    lines = old.of(revision.original).split("\n")
    if is_start:
        return old.end if revision.text.startswith("\n", offset) else old.end - len(lines[-1])
    return old.start if revision.text.endswith("\n", 0, offset) else old.start + len(lines[0])


def _put_back(revision: Revision, passage: PastedText) -> Revision:
    """A passage that is pasted where it was cut is the original's own text again."""
    hunk = revision.hunk_that_removed(passage.source)
    if hunk is None or not hunk.new.contains(passage.span):
        return revision
    edits, index = revision.as_typed(), revision.hunks.index(hunk)
    edits[index : index + 1] = [
        Edit(hunk.old.start, passage.origin, revision.text[hunk.new.start : passage.start]),
        *(Edit(*edit.span.shifted(passage.origin), edit.text) for edit in passage.revision.as_typed()),
        Edit(passage.source.end, hunk.old.end, revision.text[passage.span.end : hunk.new.end]),
    ]
    return Revision.of(revision.original, edits, (other for other in revision.passages if other is not passage))
