"""An open document: the file as it was read, and the writer's edits on top of it."""

import os
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from pathlib import Path

from lexassist.errors import InputError
from lexassist.formats.changes import Change, list_changes
from lexassist.formats.content import Style
from lexassist.formats.disk import digest, read_file, write_file
from lexassist.formats.editable import EditableText
from lexassist.formats.errors import ChangedOnDisk
from lexassist.formats.known import SUFFIXES, is_foreign, is_package, read_content, suffix_of, syntax_for
from lexassist.formats.narrowing import trim
from lexassist.formats.passages import stored_passages
from lexassist.formats.report import html_report
from lexassist.formats.revision import Revision
from lexassist.formats.rewording import fit_if_words, reword
from lexassist.formats.source import Source, unify_line_ends
from lexassist.formats.syntax import Syntax
from lexassist.storage.recovery import Draft, EditReason
from lexassist.text.edits import Edit, ordered_edits, refuse_stale
from lexassist.text.prose import OBJECT, Prose


class ExportKind(StrEnum):
    OWN = "own"
    TEXT = "text"
    TRACKED = "tracked"
    REPORT = "report"


class Document(EditableText):
    """Use it from one thread; only the snapshots may go to another."""

    def __init__(
        self,
        data: bytes,
        suffix: str,
        path: Path | None = None,
        *,
        format: str | None = None,
        encoding: str | None = None,
    ) -> None:
        self.path = path
        self.chosen_format, self._chosen_encoding = format, encoding
        self._data = data
        content, self.suffix = read_content(data, suffix, format, encoding)
        super().__init__(content)
        self._reasons: dict[tuple[int, str], EditReason] = {}
        self._saved_state: object = self._state
        self._digest_on_disk = digest(data)
        self._utf8 = False
        self._last_prose: tuple[Revision, Prose] | None = None

    @classmethod
    def from_draft(cls, draft: Draft) -> Document:
        document = cls(draft.original, draft.suffix, draft.path, format=draft.format, encoding=draft.encoding)
        draft = document._restore(draft)
        document._reasons = {(reason.offset, reason.words): reason for reason in draft.reasons}
        document._digest_on_disk, document._utf8 = draft.digest_on_disk, draft.utf8
        if draft.digest_on_disk != digest(draft.original):  # it was saved since it was opened, as some other text
            document._saved_state = None
        return document

    def draft(self) -> Draft:
        """All that is needed to open this document again with its unsaved work."""
        edits, reasons = tuple(self._revision.as_typed()), tuple(self._reasons.values())
        return Draft(
            self.path,
            self.suffix,
            self._data,
            self.text,
            edits,
            reasons,
            self._digest_on_disk,
            self._utf8,
            format=self.chosen_format,
            encoding=self._chosen_encoding,
            passages=stored_passages(self._revision.passages),
            track_changes=self.track_changes,
            earlier_edits=tuple(self._tracking.earlier.items()),
        )

    @property
    def format(self) -> str:
        """The name of the format that it is read as."""
        return self._content.syntax.name if isinstance(self._content, Source) else self.suffix[1:]

    def read_as(self, syntax: Syntax) -> None:
        """Find the prose of a text file by another syntax from now on."""
        self._content, self._last_prose = Source(self._data, syntax, self._chosen_encoding), None

    @property
    def encoding(self) -> str | None:
        """The encoding in which a text file is saved. A package has none."""
        if not isinstance(self._content, Source):
            return None
        return "utf-8" if self._utf8 else self._content.encoding

    @property
    def chosen_encoding(self) -> str | None:
        """The encoding to open the file with again, if the writer chose one."""
        return self._chosen_encoding and self.encoding

    @property
    def modified(self) -> bool:
        """Whether the document differs from the one that was last opened or saved."""
        return self._state != self._saved_state

    @property
    def export_kinds(self) -> list[ExportKind]:
        return [kind for kind in ExportKind if kind is not ExportKind.TRACKED or self.policy.can_track]

    def replace(self, edit: Edit, reason: str = "") -> Edit:
        """The edit that makes a span of prose read as `edit.text`: escaped, and with markup and wraps kept.

        The words may repeat the markup between them. The edit is not made; once it has been,
        `changes` gives the reason with it.
        """
        refuse_stale(self.text, [edit])
        ordered_edits([edit], len(self.text))
        fitted = reword(self.prose(), edit, self._content.escape)
        self.explain(fitted, reason)
        return self._mended(fitted).made_for(self.text)

    def can_replace(self, edit: Edit) -> bool:
        """False if the edit is stale, or the markup cannot take it, as when a link would lose its only word."""
        try:
            self.replace(edit)
        except InputError:
            return False
        return True

    def as_source(self, edit: Edit) -> Edit:
        """An edit from outside the editor: words where it lies in prose, and source anywhere else."""
        ordered_edits([edit], len(self.text))
        edit = Edit(edit.start, edit.end, unify_line_ends(edit.text))
        fitted = None if is_package(self.suffix) else fit_if_words(self.prose(), edit, self._content.escape)
        return self._mended(fitted) if fitted else edit

    def explain(self, edit: Edit, reason: str) -> None:
        """Give the reason for an edit that is about to be made."""
        if reason:
            core = trim(self.text, edit)
            found = EditReason(self._revision.narrowed.to_original(core.span).start, core.text.strip(), reason)
            self._reasons[found.offset, found.words] = found

    def snapshot(self) -> Callable[[], Prose]:
        """Costs nothing now. Called later, on any thread, it gives the prose of the text as it is now."""
        return partial(self._prose_of, self._revision)

    def snapshot_styles(self) -> Callable[[], list[Style]]:
        return partial(self._content.styles, self._revision)

    def prose(self) -> Prose:
        return self._prose_of(self._revision)

    def styles(self) -> list[Style]:
        """In order of their starts; they may overlap."""
        return self._content.styles(self._revision)

    def changes(self) -> list[Change]:
        return list_changes(self._revision, self._reasons.values(), wraps_lines=not is_package(self.suffix))

    def to_bytes(self, *, track_changes: bool = False, utf8: bool = False) -> bytes:
        """`track_changes` tracks every edit, whatever the switch said."""
        return self._written(track_all=track_changes, utf8=utf8 or self._utf8)

    def changed_on_disk(self) -> bool:
        """Whether something else has written the file since it was opened or saved. A deleted one has not."""
        if self.path is None or not os.path.isfile(self.path):  # noqa: PTH113 (Path.is_file fails in a locked folder)
            return False
        try:
            return digest(read_file(self.path)) != self._digest_on_disk
        except InputError:
            return True

    def keep_own_version(self) -> None:
        """The file no longer holds this text, so it counts as unsaved even if the writer changed nothing."""
        self._saved_state = None

    def save(self, path: Path | None = None, *, overwrite: bool = False, utf8: bool = False) -> None:
        """Write the document to its own file, or to `path`, which then becomes its file."""
        path = path or self.path
        if path is None:
            raise InputError("The document has no file yet. Choose a name for it.")
        self._check_name(path)
        data = self.to_bytes(utf8=utf8)
        if not overwrite and self._is_own_file(path) and self.changed_on_disk():
            raise ChangedOnDisk(f"{path} has changed on disk. Overwrite it, reload it, or save under another name.")
        write_file(path, data, self.path)
        if not is_package(self.suffix) and not self._is_own_file(path):
            self._follow_name(suffix_of(path))
        self.path, self._saved_state, self._digest_on_disk = path.absolute(), self._state, digest(data)
        self._utf8 |= utf8

    def export(self, path: Path, kind: ExportKind = ExportKind.OWN, *, utf8: bool = False) -> None:
        """Write a copy. The document keeps its own file, which only `save` writes."""
        if self._is_own_file(path):
            raise InputError(f"{path} is the open document. Export under another name.")
        write_file(path, self.exported(path, kind, utf8=utf8), self.path)

    def exported(self, path: Path, kind: ExportKind, *, utf8: bool = False) -> bytes:
        """What `export` would write to this path."""
        if kind in (ExportKind.REPORT, ExportKind.TEXT) and is_package(path.suffix):
            raise InputError(f"That is no {path.suffix} file. End the name with .txt for text, or .html for a report.")
        if kind == ExportKind.REPORT:
            return html_report(self.path.name if self.path else "Untitled", self.changes()).encode(errors="replace")
        if kind == ExportKind.TEXT:
            return self._plain_text().encode()
        self._check_name(path)
        return self.to_bytes(track_changes=kind == ExportKind.TRACKED, utf8=utf8)

    def _follow_name(self, suffix: str) -> None:
        """A new suffix that names a format changes how the text is read. Any other leaves that as it is."""
        if suffix != self.suffix and isinstance(self._content, Source):
            syntax = syntax_for(suffix) if suffix in SUFFIXES else self._content.syntax
            self.read_as(syntax)
            self.suffix, self.chosen_format = suffix, None if suffix in SUFFIXES else syntax.name

    def _plain_text(self) -> str:
        return self.text.replace(OBJECT, "").replace("\u2028", "\n") + "\n" if is_package(self.suffix) else self.text

    def _mended(self, edit: Edit) -> Edit:
        return self._content.syntax.mend(self.text, edit) if isinstance(self._content, Source) else edit

    def _prose_of(self, revision: Revision) -> Prose:
        last = self._last_prose
        if last is None or last[0] is not revision:
            last = self._last_prose = (revision, self._content.prose(revision))
        return last[1]

    def _is_own_file(self, path: Path) -> bool:
        try:
            return self.path is not None and path.samefile(self.path)
        except OSError:  # one of them is missing or out of reach
            return False

    def _check_name(self, path: Path) -> None:
        """Refuse a name that promises another format than the bytes have."""
        suffix = path.suffix.lower()
        differs = suffix != self.suffix and suffix in SUFFIXES and (is_package(suffix) or is_package(self.suffix))
        if (differs or is_foreign(suffix)) and not self._is_own_file(path):
            raise InputError(f"LexAssist does not convert to {suffix}. End the name with {self.suffix or '.txt'}.")
