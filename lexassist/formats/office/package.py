"""A DOCX or ODT file as a text of one line a paragraph."""

from bisect import bisect_left
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate

from lexassist.errors import InputError
from lexassist.formats.blocks import BlockBuilder
from lexassist.formats.content import Style, StyleKind
from lexassist.formats.limits import MAX_TEXT, check_limit
from lexassist.formats.office.archive import Archive
from lexassist.formats.office.atoms import Trait
from lexassist.formats.office.concealing import concealed
from lexassist.formats.office.features import TextFeatures
from lexassist.formats.office.guarding import EditGuard
from lexassist.formats.office.patching import patch_parts
from lexassist.formats.office.protocol import PackageFormat
from lexassist.formats.passages import placed
from lexassist.formats.revision import Hunk, Revision
from lexassist.formats.tracking import Remark, Tracking
from lexassist.storage.recovery import Draft
from lexassist.text.edits import Edit, apply_edits
from lexassist.text.prose import Block, Prose
from lexassist.text.spans import Span

_SHOWN = {
    Trait.HEADING: StyleKind.HEADING,
    Trait.BOLD: StyleKind.BOLD,
    Trait.ITALIC: StyleKind.ITALIC,
    Trait.RAISED: StyleKind.SUPERSCRIPT,
    Trait.LOWERED: StyleKind.SUBSCRIPT,
}
_NOT_PROSE = (Trait.BREAK, Trait.CITATION, Trait.ASIDE, Trait.NOUN)

# The stretches of a line that are not prose, and how each reads.
_Gaps = tuple[tuple[int, int, Trait], ...]


class Package:
    def __init__(self, archive: Archive, package_format: PackageFormat) -> None:
        self._archive, self._reading = archive, package_format.read(archive)
        self.policy = self._reading.policy
        self._lines, self._concealment = concealed(self._reading.lines)
        if not self._lines:
            raise InputError("It has no paragraph to write in. Type a word in Word or LibreOffice first.")
        archive.verify()
        self.text = self._concealment.text
        check_limit(len(self.text), MAX_TEXT, "characters")
        self._starts = list(accumulate((len(text) + 1 for text in self.text.split("\n")), initial=0))
        self._features = features = TextFeatures(self._lines, self._starts, self.text)
        self.guard = EditGuard(self._reading, self._lines, self._starts, features)
        self._formatting = [(span, kind) for trait, kind in _SHOWN.items() for span in features.stretches[trait]]
        self._gaps = [(span, trait) for trait in _NOT_PROSE for span in features.stretches[trait]]
        self._objects = [
            (span, trait) for span, atom in features.objects for trait in _NOT_PROSE if trait in atom.traits
        ]
        self._memory: dict[tuple[str, _Gaps], tuple[tuple[int, Block], ...]] = {}

    def permit(self, revision: Revision, edit: Edit) -> list[Edit]:
        return self.guard.permit(revision, edit)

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
        protected = (Style(span, StyleKind.PROTECTED) for span, _ in self._placed_gaps(revision.narrowed))
        return sorted([*(Style(*found) for found in placed(revision.narrowed, self._formatting)), *protected])

    def remarks(self, revision: Revision) -> list[Remark]:
        return list(self._features.remarks(revision.narrowed, self._reading.remarks))

    def escape(self, words: str, starts_line: bool) -> str:
        return words

    def migrated(self, draft: Draft) -> Draft:
        """A recovery copy of version 1 counts in the text before `concealed`. This gives the same work in ours."""
        concealment, now = self._concealment, self._concealment.to_current
        with suppress(InputError):
            if concealment.hunks and apply_edits(concealment.original, draft.edits) == draft.text:
                edits = tuple(Edit(now(edit.start), now(edit.end), edit.text) for edit in draft.edits)
                reasons = tuple(reason._replace(offset=now(reason.offset)) for reason in draft.reasons)
                return replace(draft, text=apply_edits(self.text, edits), edits=edits, reasons=reasons)
        return draft

    def write(self, revision: Revision, tracking: Tracking, *, utf8: bool) -> bytes:
        switch = None if tracking.is_on == self.policy.tracks else tracking.is_on
        if not revision.hunks and switch is None:
            return self._archive.data
        if self.policy.refusal:
            raise InputError(self.policy.refusal)

        def is_tracked(hunk: Hunk) -> bool:
            return tracking.covers(Edit(*hunk.old, hunk.new.of(revision.text)))

        writer = self._reading.writer(tracking.author)
        parts = patch_parts(self._lines, self._starts, revision, is_tracked, writer)
        return self._archive.rewritten(writer.finish(parts, switch))

    def _placed_gaps(self, revision: Revision) -> list[tuple[Span, Trait]]:
        """What is typed next to a placeholder is no part of it."""
        gaps = placed(revision, self._gaps) + placed(revision, self._objects, verbatim=True)
        return sorted(gaps, key=lambda gap: gap[0].start)

    def _gaps_by_line(self, revision: Revision, starts: list[int]) -> dict[int, _Gaps]:
        gaps: defaultdict[int, list[tuple[int, int, Trait]]] = defaultdict(list)
        for (start, end), trait in self._placed_gaps(revision):
            number = bisect_left(starts, start + 1) - 1
            while starts[number] < end:
                line_start, line_end = starts[number], starts[number + 1] - 1
                gaps[number].append((max(start, line_start) - line_start, min(end, line_end) - line_start, trait))
                number += 1
        return {number: tuple(found) for number, found in gaps.items()}


def _blocks(text: str, gaps: _Gaps) -> tuple[tuple[int, Block], ...]:
    builder = BlockBuilder(text)
    for start, end, trait in gaps:
        if trait is Trait.NOUN:  # the spaces at its edges still part it from its neighbours
            start, end = end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())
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
