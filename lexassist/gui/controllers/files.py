"""Opening, saving and exporting."""

from pathlib import Path

from PySide6.QtCore import Signal

from lexassist.errors import InputError
from lexassist.formats import SUFFIXES, ChangedOnDisk, Document, ExportKind, UnreadMarkup, new_document, open_document
from lexassist.gui.controllers.coauthors import has_author
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.dialogs.export import ExportDialog
from lexassist.gui.encoding_menu import EncodingMenu
from lexassist.gui.prompts import ask, choose_file, choose_new_file, tell, write_or_explain
from lexassist.gui.workspace import Workspace

_EXPORT_SUFFIXES = {ExportKind.TEXT: ".txt", ExportKind.REPORT: ".html"}
_EXPORT_NAMES = {ExportKind.TRACKED: "tracked", ExportKind.REPORT: "changes"}


class FileController(Controller):
    saved = Signal()

    def __init__(self, parts: Workspace) -> None:
        super().__init__(parts)
        self.encodings = EncodingMenu(parts.status.encoding, self.reload)
        parts.buffer.opened.connect(self._named)
        for changed in (parts.buffer.edited, parts.buffer.tracking_switched):
            changed.connect(lambda *_: parts.window.setWindowModified(self._document.modified))

    @property
    def _document(self) -> Document:
        return self.parts.buffer.document

    @property
    def _path(self) -> Path:
        """The document's file, or where a new one might go."""
        recent = self.parts.preferences.now.recent_files
        return (
            self._document.path
            or (Path(recent[0]).parent if recent else Path.home()) / f"Untitled{self._document.suffix}"
        )

    def new(self) -> None:
        self.replace_with(new_document())

    def choose_and_open(self) -> None:
        kinds = f"Documents ({' '.join('*' + suffix for suffix in SUFFIXES)})"
        if path := choose_file(self.parts.window, "Open", self._path.parent, kinds):
            self.open(path)

    def open(self, path: Path) -> None:
        if self.may_discard():  # first, because the answer may be to save this very file
            self._load(path)

    def reload(self, encoding: str | None = None) -> None:
        """Read the file again, in another encoding if one is given."""
        path = self._document.path
        question = "Your unsaved changes will be lost. Reload the file from disk?"
        if path and (not self._document.modified or ask(self.parts.window, question, "Reload")):
            self._load(path, self._document.chosen_format, encoding or self._document.chosen_encoding)

    def replace_with(self, document: Document) -> bool:
        if not self.may_discard():
            return False
        self.parts.buffer.load(document)
        return True

    def may_discard(self) -> bool:
        """Whether the document may go: it has no unsaved changes, or the writer saves them or gives them up."""
        if not self._document.modified:
            return True
        answer = ask(self.parts.window, f"Save your changes to “{self._path.name}”?", "Save", "Don’t Save")
        return self.save() if answer == "Save" else answer is not None

    def save(self) -> bool:
        return self._save(self._document.path) if self._document.path else self.save_as()

    def save_as(self) -> bool:
        path = choose_new_file(self.parts.window, "Save As", self._path)
        return path is not None and self._save(path)

    def review_and_export(self) -> None:
        dialog = ExportDialog(self.parts.window, self._document)
        dialog.change_opened.connect(self.parts.page.select)
        dialog.accepted.connect(lambda: self._export(dialog.chosen_kind()))
        dialog.open()

    def _export(self, kind: ExportKind) -> None:
        is_signed = kind is ExportKind.TRACKED or (kind is ExportKind.OWN and self._document.has_tracked_edits)
        if is_signed and not has_author(self.parts):
            return
        name = f"{self._path.stem} {_EXPORT_NAMES.get(kind, 'revised')}{_EXPORT_SUFFIXES.get(kind, self._path.suffix)}"
        path = choose_new_file(self.parts.window, "Export", self._path.with_name(name))
        if path and write_or_explain(self.parts.window, lambda utf8: self._document.export(path, kind, utf8=utf8)):
            self.parts.status.note(f"Exported {path.name}")

    def _load(self, path: Path, format: str | None = None, encoding: str | None = None) -> None:
        try:
            document = open_document(path, format=format, encoding=encoding)
        except UnreadMarkup as error:
            if ask(self.parts.window, error.problem, "Open as Plain Text"):
                self._load(path, "text", encoding)
        except InputError as error:
            tell(self.parts.window, str(error))
        else:
            self.parts.buffer.load(document)

    def _save(self, path: Path, *, overwrite: bool = False) -> bool:
        if self._document.has_tracked_edits and not has_author(self.parts):
            return False
        changed: list[ChangedOnDisk] = []

        def write(utf8: bool) -> None:
            try:
                self._document.save(path, overwrite=overwrite, utf8=utf8)
            except ChangedOnDisk as error:
                changed.append(error)

        if not write_or_explain(self.parts.window, write):
            return False
        if changed:
            return self._resolve(path, str(changed[0]))
        self._named()
        self.parts.status.note(f"Saved {path.name}")
        self.saved.emit()
        return True

    def _resolve(self, path: Path, problem: str) -> bool:
        answer = ask(self.parts.window, problem, "Save As…", "Overwrite", "Reload")
        if answer == "Reload":
            self.reload()
        return self.save_as() if answer == "Save As…" else answer == "Overwrite" and self._save(path, overwrite=True)

    def _named(self) -> None:
        path, window, preferences = self._document.path, self.parts.window, self.parts.preferences
        window.setWindowTitle(f"{path.name.replace('[*]', '[*][*]') if path else 'Untitled'}[*] — LexAssist")
        window.setWindowFilePath(str(path or ""))
        window.setWindowModified(self._document.modified)
        self.encodings.show_encoding_of(self._document)
        if path:
            preferences.add_recent_file(path)
