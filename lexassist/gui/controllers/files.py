"""Opening and exporting, and the window's title."""

from collections.abc import Callable
from pathlib import Path

from lexassist.errors import InputError
from lexassist.formats import (
    SUFFIXES,
    Document,
    ExportKind,
    Project,
    UnreadMarkup,
    new_document,
    open_document,
    open_project,
)
from lexassist.gui.controllers.coauthors import has_author
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controllers.saving import Saving
from lexassist.gui.dialogs.export import ExportDialog
from lexassist.gui.encoding_menu import EncodingMenu
from lexassist.gui.prompts import ask, choose_file, choose_folder, choose_new_file, tell, write_or_explain
from lexassist.gui.workspace import Workspace

_EXPORT_SUFFIXES = {ExportKind.TEXT: ".txt", ExportKind.REPORT: ".html"}
_EXPORT_NAMES = {ExportKind.TRACKED: "tracked", ExportKind.REPORT: "changes"}


class FileController(Controller):
    def __init__(self, parts: Workspace) -> None:
        super().__init__(parts)
        self.saving = Saving(parts, self.reload)
        self.encodings = EncodingMenu(parts.status.encoding, self.reload)
        parts.buffer.opened.connect(self._show_name)
        parts.files.opened.connect(self._add_to_recent)
        parts.files.rearranged.connect(self._show_name)
        self.saving.finished.connect(self._show_name)
        self.saving.finished.connect(self._add_to_recent)
        parts.project.edited.connect(lambda *_: self._show_modified())
        parts.buffer.tracking_switched.connect(self._show_modified)

    @property
    def _document(self) -> Document:
        return self.parts.buffer.document

    def new(self) -> None:
        self.replace_with(new_document())

    def choose_and_open(self) -> None:
        kinds = f"Documents ({' '.join('*' + suffix for suffix in SUFFIXES)})"
        if path := choose_file(self.parts.window, "Open", self.saving.path.parent, kinds):
            self.open(path)

    def choose_and_open_folder(self) -> None:
        if folder := choose_folder(self.parts.window, "Open Folder"):
            self.open(folder)

    def open(self, path: Path) -> None:
        """A folder or a file. One of the open work's several files is only put on the page."""
        files = self.parts.files
        if files.are_several and (file := files.file_at(path)):
            files.show(file)
        elif self.saving.may_discard():  # first, because the answer may be to save this very file
            self._load(lambda format: files.open(open_project(path, format=format)))

    def reload(self, encoding: str | None = None) -> None:
        """Read the page's file again, in another encoding if one is given."""
        path, encoding = self._document.path, encoding or self._document.chosen_encoding
        question = "Your unsaved changes will be lost. Reload the file from disk?"
        if path and (not self._document.modified or ask(self.parts.window, question, "Reload")):
            self._load(
                lambda format: self.parts.files.replace_current(open_document(path, format=format, encoding=encoding)),
                self._document.chosen_format,
            )

    def replace_with(self, document: Document) -> bool:
        if not self.saving.may_discard():
            return False
        self.parts.files.open(Project.of(document))
        return True

    def review_and_export(self) -> None:
        dialog = ExportDialog(self.parts.window, self._document)
        dialog.change_opened.connect(self.parts.page.select)
        dialog.accepted.connect(lambda: self._export(dialog.chosen_kind()))
        dialog.open()

    def _export(self, kind: ExportKind) -> None:
        is_signed = kind is ExportKind.TRACKED or (kind is ExportKind.OWN and self._document.has_tracked_edits)
        if is_signed and not has_author(self.parts):
            return
        own = self.saving.path
        name = f"{own.stem} {_EXPORT_NAMES.get(kind, 'revised')}{_EXPORT_SUFFIXES.get(kind, own.suffix)}"
        path = choose_new_file(self.parts.window, "Export", own.with_name(name))
        if path and write_or_explain(self.parts.window, lambda utf8: self._document.export(path, kind, utf8=utf8)):
            self.parts.status.note(f"Exported {path.name}")

    def _load(self, load: Callable[[str | None], None], format: str | None = None) -> None:
        try:
            load(format)
        except UnreadMarkup as error:
            if ask(self.parts.window, error.problem, "Open as Plain Text"):
                self._load(load, "text")
        except InputError as error:
            tell(self.parts.window, str(error))

    def _show_name(self) -> None:
        files, window = self.parts.files, self.parts.window
        work = [files.folder.resolve().name] if files.are_several and files.folder else []
        name, *rest = (part.replace("[*]", "[*][*]") for part in (files.current.name, *work, "LexAssist"))
        window.setWindowTitle(" — ".join([f"{name}[*]", *rest]))
        window.setWindowFilePath(str(self._document.path or ""))
        self._show_modified()
        self.encodings.show_encoding_of(self._document)

    def _show_modified(self) -> None:
        self.parts.window.setWindowModified(any(file.document.modified for file in self.parts.files.all))

    def _add_to_recent(self) -> None:
        if root := self.parts.files.root:
            self.parts.preferences.add_recent_file(root)
