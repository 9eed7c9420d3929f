"""A file's text under revision: edits, cutting and pasting, undoing, and whether changes are tracked."""

from collections.abc import Sequence
from dataclasses import replace

from lexassist.errors import InputError
from lexassist.formats.content import Content
from lexassist.formats.markdown.links import follow_renamed_labels
from lexassist.formats.markdown.mending import join_mended
from lexassist.formats.office.package import Package
from lexassist.formats.passages import Clip, copied, pasted, restored_passages
from lexassist.formats.revision import PastedText, Revision, Shape
from lexassist.formats.tracking import NOT_TRACKABLE, ChangePolicy, Remark, Tracking
from lexassist.storage.recovery import Draft
from lexassist.text.edits import Edit, apply_edits, ordered_edits, refuse_stale
from lexassist.text.spans import Span


class EditableText:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._revision = Revision(content.text, content.text)
        self._tracking = Tracking(content.policy.tracks)

    @property
    def text(self) -> str:
        return self._revision.text

    @property
    def policy(self) -> ChangePolicy:
        return self._content.policy

    @property
    def track_changes(self) -> bool:
        """Whether the edits from now on are tracked. It starts as the file has it, and is saved with the file."""
        return self._tracking.is_on

    @track_changes.setter
    def track_changes(self, is_on: bool) -> None:
        self._tracking = self._tracking.switched(is_on, self._revision, self.policy)

    @property
    def author(self) -> str:
        """The name that tracked changes are signed with when they are saved."""
        return self._tracking.author

    @author.setter
    def author(self, name: str) -> None:
        self._tracking = self._tracking.signed(name)

    @property
    def has_tracked_edits(self) -> bool:
        return any(self._tracking.remarks(self._revision))

    def remarks(self) -> list[Remark]:
        """Comments and tracked changes, with the writer's own, in text order."""
        if not isinstance(self._content, Package):
            return []
        remarks = [*self._content.remarks(self._revision), *self._tracking.remarks(self._revision)]
        return sorted(remarks, key=lambda remark: remark.span)

    def edit(self, edits: Sequence[Edit]) -> None:
        """Make all of the edits, which count in the current text, or none."""
        self._revision = self._revision.edited(self._permitted(edits))

    def combined(self, edits: Sequence[Edit]) -> list[Edit]:
        """The edits in order, unless they are stale or overlap. Those that share a Markdown link or cell become one."""
        refuse_stale(self.text, edits)
        return follow_renamed_labels(self.text, ordered_edits(join_mended(self.text, edits), len(self.text)))

    def copy(self, span: Span) -> Clip:
        """The text of a span with all that it holds, for pasting into this document."""
        ordered_edits([Edit(*span, "")], len(self.text))
        return copied(self._revision, span)

    def read_clip(self, data: bytes) -> Clip:
        """A clip of this document from its `to_json`."""
        return Clip.from_json(data, self._revision.original)

    def cut(self, span: Span) -> Clip:
        """Remove a span, unless it could not be pasted whole. Unlike an edit, this may take placeholders."""
        clip = self.copy(span)
        if isinstance(self._content, Package):
            self._content.guard.check_cut(self._revision, span)
        self._revision = self._revision.edited([Edit(*span, "")])
        return clip

    def paste(self, span: Span, clip: Clip) -> None:
        """Put a clip in the place of a span."""
        if not isinstance(self._content, Package):
            return self.edit([Edit(*span, clip.text)])
        revision = self._revision.edited(self._permitted([Edit(*span, "")]))
        self._content.guard.check_paste(revision, span.start, clip)
        self._revision = pasted(revision, span.start, clip)

    def move(self, span: Span, offset: int) -> None:
        """Move a span whole to an offset outside it, or not at all."""
        ordered_edits([Edit(*span, ""), Edit(offset, offset, "")], len(self.text))
        before, target = self._revision, offset - (span.end - span.start) * (offset >= span.end)
        try:
            self.paste(Span(target, target), self.cut(span))
        except InputError:
            self._revision = before
            raise

    @property
    def shape(self) -> Shape:
        """The symmetric difference of the shapes before and after a step is what `retrace` needs."""
        return self._revision.shape

    def retrace(self, edits: Sequence[Edit], difference: Shape) -> None:
        """Undo or redo the last step exactly, with whatever it moved."""
        self._revision = self._revision.reshaped(apply_edits(self.text, edits), difference)

    @property
    def _state(self) -> tuple[str, tuple[PastedText, ...], bool]:
        """Two saves of equal states are alike."""
        return self.text, self._revision.passages, self.track_changes

    def _written(self, *, track_all: bool, utf8: bool) -> bytes:
        if track_all and not self.policy.can_track:
            raise InputError(NOT_TRACKABLE)
        return self._content.write(self._revision.narrowed, replace(self._tracking, covers_all=track_all), utf8=utf8)

    def _restore(self, draft: Draft) -> Draft:
        """Returns the draft as it counts in this text."""
        draft = self._content.migrated(draft) if isinstance(self._content, Package) else draft
        original, text = self._content.text, draft.text
        self._revision = Revision.of(original, draft.edits, restored_passages(draft.passages, original))
        passages = self._revision.passages
        if self.text != text or any(each.span.of(text) != each.revision.text for each in passages):
            raise InputError("The recovered edits do not fit the file.")
        if draft.track_changes is not None:
            self._tracking = Tracking(draft.track_changes, earlier=dict(draft.earlier_edits))
        return draft

    def _permitted(self, edits: Sequence[Edit]) -> list[Edit]:
        return [piece for edit in self.combined(edits) for piece in self._content.permit(self._revision, edit)]
