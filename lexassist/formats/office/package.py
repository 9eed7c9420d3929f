"""A DOCX or ODT file as a text of one line a paragraph."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from lexassist.errors import InputError
from lexassist.formats.blocks import BlockBuilder
from lexassist.formats.content import Style, StyleKind
from lexassist.formats.limits import MAX_TEXT, check_limit
from lexassist.formats.narrowing import trim
from lexassist.formats.office.archive import Archive
from lexassist.formats.office.atoms import Atom, Line, PackageFormat, Trait, Traits
from lexassist.formats.office.patching import patch_parts
from lexassist.formats.revision import Revision
from lexassist.formats.source import refuse_characters
from lexassist.text.edits import Edit
from lexassist.text.prose import OBJECT, Block, Prose
from lexassist.text.spans import Span

_NOT_IN_XML = re.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_SHOWN = {Trait.HEADING: StyleKind.HEADING, Trait.BOLD: StyleKind.BOLD, Trait.ITALIC: StyleKind.ITALIC}
_NOT_PROSE = (Trait.BREAK, Trait.CITATION, Trait.ASIDE, Trait.NOUN)

# The stretches of a line that are not prose, and how each reads.
_Gaps = tuple[tuple[int, int, Trait], ...]


class Package:
    def __init__(self, archive: Archive, package_format: PackageFormat) -> None:
        self._archive, self._format = archive, package_format
        self.tracks_changes = package_format.tracks_changes
        self._lines = package_format.read(archive)
        if not self._lines:
            raise InputError("It has no paragraph to write in. Type a word in Word or LibreOffice first.")
        archive.verify()
        texts = [line.text for line in self._lines]
        self.text = "\n".join(texts)
        check_limit(len(self.text), MAX_TEXT, "characters")
        self._starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
        self._locked = [match.start() for match in re.finditer(OBJECT, self.text)]
        self._sealed: set[int] = set()
        self._stretches: defaultdict[Trait, list[Span]] = defaultdict(list)
        for line, start, text in zip(self._lines, self._starts, texts, strict=False):
            self._index(line, Span(start, start + len(text)))
        self._locked.sort()
        gaps = [(*span, trait) for trait in _NOT_PROSE for span in self._stretches[trait]]
        self._gaps = sorted(gaps, key=lambda gap: gap[0])
        self._memory: dict[tuple[str, _Gaps], tuple[tuple[int, Block], ...]] = {}

    def permit(self, revision: Revision, edit: Edit) -> list[Edit]:
        refuse_characters(_NOT_IN_XML, edit.text)
        if self._is_free(revision, edit):
            return [edit]
        pieces = _round_objects(revision.text, trim(revision.text, edit))
        if all(self._is_free(revision, piece) for piece in pieces):
            return pieces
        if OBJECT in edit.span.of(revision.text) + edit.text or edit.start == edit.end:
            what = "a placeholder for a picture, field, note or equation"
        else:
            what = "the end of a table cell, list item, note or section"
        raise InputError(f"The edit {edit.start}-{edit.end} would change {what}. Do that in Word or LibreOffice.")

    def prose(self, revision: Revision) -> Prose:
        texts = revision.text.split("\n")
        starts = list(accumulate([len(text) + 1 for text in texts], initial=0))
        gaps = self._gaps_by_line(revision.narrowed, starts)
        known, seen, blocks = self._memory, {}, []
        for number, text in enumerate(texts):
            key = (text, gaps.get(number, ()))
            found = seen[key] = known[key] if key in known else _blocks(*key)
            for start, block in found:
                blocks.append((starts[number] + start, block))
        self._memory = seen
        return Prose(revision.text, tuple(blocks))

    def styles(self, revision: Revision) -> list[Style]:
        to_current = revision.narrowed.to_current
        kinds = _SHOWN | dict.fromkeys(_NOT_PROSE, StyleKind.PROTECTED)
        moved = (
            Style(Span(to_current(start), to_current(end)), kind)
            for trait, kind in kinds.items()
            for start, end in self._stretches[trait]
        )
        return sorted(style for style in moved if style.span.start < style.span.end)

    def escape(self, words: str, starts_line: bool) -> str:
        return words

    def write(self, edits: Sequence[Edit], *, track_changes: bool, utf8: bool) -> bytes:
        if not edits:
            return self._archive.data
        parts = list({line.paragraphs[0].part: None for line in self._lines})
        writer = self._format.writer(parts, track_changes)
        return self._archive.rewritten(patch_parts(self._lines, self._starts, edits, writer))

    def _index(self, line: Line, span: Span) -> None:
        if line.paragraphs[-1].bridge is None:
            self._locked.append(span.end)
        if line.paragraphs[0].sealed_start:
            self._sealed.add(span.start)
        if line.paragraphs[-1].sealed_end:
            self._sealed.add(span.end)
        start = span.start
        for atom, traits in _with_roles([atom for paragraph in line.paragraphs for atom in paragraph.atoms]):
            end = start + len(atom.text)
            for trait in traits:
                stretches = self._stretches[trait]
                goes_on = stretches and stretches[-1].end == start and OBJECT not in self.text[start - 1 : start + 1]
                stretches.append(Span(stretches.pop().start if goes_on else start, end))
            start = end

    def _is_free(self, revision: Revision, edit: Edit) -> bool:
        start, end = revision.to_original(edit.span)
        if bisect_left(self._locked, start) != bisect_left(self._locked, end):
            return False
        return OBJECT not in edit.text and not (edit.text and start in self._sealed)

    def _gaps_by_line(self, revision: Revision, starts: list[int]) -> dict[int, _Gaps]:
        gaps: defaultdict[int, list[tuple[int, int, Trait]]] = defaultdict(list)
        for old_start, old_end, trait in self._gaps:
            start, end = revision.to_current(old_start), revision.to_current(old_end)
            if self.text[old_start:old_end] == OBJECT:
                # What is typed next to a placeholder is no part of it.
                start = revision.text.index(OBJECT, start)
                end = start + 1
            number = bisect_left(starts, start + 1) - 1
            while starts[number] < end:
                line_start, line_end = starts[number], starts[number + 1] - 1
                gaps[number].append((max(start, line_start) - line_start, min(end, line_end) - line_start, trait))
                number += 1
        return {number: tuple(found) for number, found in gaps.items()}


def _with_roles(atoms: list[Atom]) -> Iterator[tuple[Atom, Traits]]:
    """Raised numbers are marks of notes or citations. A typewriter font means code where it is the exception."""
    typed = sum(len(atom.text) for atom in atoms if Trait.MONOSPACED in atom.traits)
    has_code = typed and 2 * typed < sum(len(atom.text) for atom in atoms)
    for atom in atoms:
        if Trait.NOUN not in atom.traits and Trait.RAISED in atom.traits and not atom.text.isalpha():
            yield atom, atom.traits | {Trait.ASIDE}
        elif has_code and Trait.MONOSPACED in atom.traits:
            yield atom, atom.traits | {Trait.NOUN}
        elif atom.text:
            yield atom, atom.traits


def _blocks(text: str, gaps: _Gaps) -> tuple[tuple[int, Block], ...]:
    builder = BlockBuilder(text)
    for start, end, trait in gaps:
        builder.prose(builder.position, start)
        if trait is Trait.NOUN:
            builder.object(start, end)
        elif trait is Trait.CITATION:
            builder.citation(start, end)
        elif trait is Trait.BREAK:
            builder.end_block()
        builder.skip_to(end)
    builder.prose(builder.position, len(text))
    return builder.finish().blocks


def _round_objects(text: str, edit: Edit) -> list[Edit]:
    """The edit in the pieces between its placeholders, if it keeps them all."""
    old, new = edit.span.of(text).split(OBJECT), edit.text.split(OBJECT)
    if len(old) != len(new):
        return [edit]
    starts = accumulate((len(piece) + 1 for piece in old), initial=edit.start)
    pieces = zip(starts, old, new, strict=False)
    return [Edit(start, start + len(before), after) for start, before, after in pieces if before != after]
