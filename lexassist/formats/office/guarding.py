"""Which edits, cuts and pastes a package can take without losing anything."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from lexassist.errors import InputError
from lexassist.formats.narrowing import trim
from lexassist.formats.office.atoms import FIELD_GOES_ON, Atom, TextLine, Tie
from lexassist.formats.office.features import TextFeatures
from lexassist.formats.office.protocol import PackageReading
from lexassist.formats.passages import Clip, copied, moved_passages, placed, placed_range
from lexassist.formats.revision import PastedText, Revision
from lexassist.formats.source import refuse_characters
from lexassist.formats.tracking import RemarkKind
from lexassist.text.edits import Edit
from lexassist.text.prose import OBJECT
from lexassist.text.spans import Span

_NOT_IN_XML = re.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_STRUCTURE = "the end of a table cell, list item, note or section"
_ELSEWHERE = "Do that in Word or LibreOffice."
_AS_PLAIN_TEXT = "Paste it somewhere else, or as plain text."
_ONLY_IN_BODY = re.compile(rb"<(?:\w+:)?(?:(?:foot|end)noteReference|note|txbxContent|text-box|anchor)[\s/>]")
# Relations and automatic styles are listed for each part on its own.
_BOUND_TO_PART = re.compile(rb"""\s(?:r:\w+|\w+:style-name)\s*=""")
_PREFIX = re.compile(rb"[<\s](?!xml)(\w+):\w+[\s/>=]")


class EditGuard:
    def __init__(
        self, reading: PackageReading, lines: Sequence[TextLine], starts: list[int], features: TextFeatures
    ) -> None:
        self._refusal, self._lines, self._starts, self._features = reading.policy.refusal, lines, starts, features
        self._comments = {key for key, remark in reading.remarks.items() if remark.kind is RemarkKind.COMMENT}
        ends = [(line.paragraphs[-1], start - 1) for line, start in zip(lines, starts[1:], strict=True)]
        self._locked = [end for paragraph, end in ends if paragraph.bridge is None]
        self._sealed_ends = {end for paragraph, end in ends if paragraph.sealed_end}
        self._sealed = self._sealed_ends | {
            start for line, start in zip(lines, starts, strict=False) if line.paragraphs[0].sealed_start
        }

    def permit(self, revision: Revision, edit: Edit) -> list[Edit]:
        self._check_protection(revision, edit.span)
        refuse_characters(_NOT_IN_XML, edit.text)
        if self._is_free(revision, edit):
            return [edit]
        pieces = _round_objects(revision.text, trim(revision.text, edit))
        if all(self._is_free(revision, piece) for piece in pieces):
            return pieces
        is_object = OBJECT in edit.span.of(revision.text) + edit.text or edit.start == edit.end
        what = "a placeholder for a picture, field, note or equation" if is_object else _STRUCTURE
        raise InputError(f"The edit {edit.start}-{edit.end} would change {what}. {_ELSEWHERE}")

    def check_cut(self, revision: Revision, span: Span) -> None:
        self._check_protection(revision, span)
        if self._crosses_structure(revision, span):
            raise InputError(f"This cannot be moved: it includes {_STRUCTURE}. Select less, or move it in Word.")
        for passage in copied(revision, span).passages:
            self._check_fields(passage)
        for extent, key in self._comment_extents(revision):
            if span.contains(extent) and key in self._features.anchored and extent.start < extent.end:
                raise InputError(f"This cannot be moved: its comment is tied to whole paragraphs. {_ELSEWHERE}")
            if extent.overlaps(span) and not span.contains(extent) and not extent.contains(span):
                raise InputError(
                    "This cannot be moved: it holds one end of a comment's range. Select all of the range."
                )
        for extent in self._link_extents(revision):
            if extent.overlaps(span) and not span.contains(extent):
                raise InputError("This cannot be moved: it holds only part of a link. Select all of the link.")

    def check_paste(self, revision: Revision, offset: int, clip: Clip) -> None:
        place = Span(offset, offset)
        self.permit(revision, Edit(offset, offset, clip.text.replace(OBJECT, " ")))
        if any(extent.overlaps(place) for extent in self._link_extents(revision)):
            raise InputError(f"This cannot be pasted into a link. {_AS_PLAIN_TEXT}")
        target = self._line(revision.to_original(place).start)
        part = target.paragraphs[0].part
        for passage in clip.passages:
            self._check_fields(passage)
            is_abroad = self._line(passage.origin).paragraphs[0].part is not part
            if not is_abroad and target.paragraphs[0].in_body:
                continue
            for atom in self._atoms(passage):
                tags = b"".join(wrapper.opening for wrapper in atom.path)
                xml = tags + (atom.node.raw if atom.node and not atom.is_text else b"")
                if not target.paragraphs[0].in_body and (_ONLY_IN_BODY.search(xml) or atom.key in self._comments):
                    raise InputError("A note, a text box or a comment can be pasted only into the main text.")
                if is_abroad and not _is_portable(atom, xml, part.data):
                    raise InputError(
                        "Its links, pictures or formatting cannot be carried between the main text, the notes and "
                        f"the headers. {_AS_PLAIN_TEXT}"
                    )

    def _check_protection(self, revision: Revision, span: Span) -> None:
        if self._refusal:
            raise InputError(self._refusal)
        if self._line(revision.to_original(span).start).paragraphs[0].is_protected:
            raise InputError("This table cell is protected. Unprotect it in LibreOffice first.")

    def _check_fields(self, passage: PastedText) -> None:
        objects = self._features.objects
        first, last = (bisect_left(objects, offset, key=lambda found: found[0].start) for offset in passage.source)
        if any(atom is FIELD_GOES_ON or span.end in self._sealed_ends for span, atom in objects[first:last]):
            raise InputError(
                f"This cannot be moved: it holds a field of several paragraphs, such as a bibliography. {_ELSEWHERE}"
            )

    def _atoms(self, passage: PastedText) -> list[Atom]:
        """The atoms that a passage takes from its source, give or take the markers at its edges."""
        first, last = (bisect_right(self._starts, offset) - 1 for offset in passage.source)
        (low, high), atoms = passage.source, []
        for line, start in zip(self._lines[first : last + 1], self._starts[first:], strict=False):
            for atom in line.atoms:
                span = Span(start, start := start + len(atom.text))
                is_gone = atom.text == OBJECT and passage.revision.hunk_that_removed(span.shifted(-low))
                starts_here = span.start == low and atom.tie is Tie.RANGE_START
                if (starts_here or (span.start < high and span.end > low)) and not is_gone:
                    atoms.append(atom)
        return atoms

    def _comment_extents(self, revision: Revision) -> list[tuple[Span, str]]:
        ranges, moved = self._features.ranges, moved_passages(revision.narrowed)
        return [(placed_range(revision.narrowed, moved, ranges[key]), key) for key in self._comments if key in ranges]

    def _link_extents(self, revision: Revision) -> list[Span]:
        links = [(self._features.ranges[key], key) for key in self._features.links]
        return [span for span, _ in placed(revision.narrowed, links)]

    def _line(self, offset: int) -> TextLine:
        return self._lines[bisect_right(self._starts, offset) - 1]

    def _crosses_structure(self, revision: Revision, span: Span) -> bool:
        start, end = revision.to_original(span)
        return bisect_left(self._locked, start) != bisect_left(self._locked, end)

    def _is_free(self, revision: Revision, edit: Edit) -> bool:
        if OBJECT in edit.span.of(revision.text) + edit.text or self._crosses_structure(revision, edit.span):
            return False
        return not (edit.text and revision.to_original(edit.span).start in self._sealed)


def _is_portable(atom: Atom, xml: bytes, target: bytes) -> bool:
    """Whether the XML of an atom means the same in another part."""
    is_declared = all(b"xmlns:%s=" % prefix in target for prefix in {*_PREFIX.findall(re.sub(rb'"[^"]*"', b"", xml))})
    return is_declared and not _BOUND_TO_PART.search(xml) and atom.tie not in (Tie.RANGE_START, Tie.POINT, Tie.DELETION)


def _round_objects(text: str, edit: Edit) -> list[Edit]:
    """The edit in the pieces between its placeholders, if it keeps them all."""
    old, new = edit.span.of(text).split(OBJECT), edit.text.split(OBJECT)
    if len(old) != len(new):
        return [edit]
    starts = accumulate((len(piece) + 1 for piece in old), initial=edit.start)
    pieces = zip(starts, old, new, strict=False)
    return [Edit(start, start + len(before), after) for start, before, after in pieces if before != after]
