"""Saving the files of a work."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal

from lexassist.formats import CannotEncode, ChangedOnDisk
from lexassist.gui.controllers.coauthors import has_author
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controls import count_of
from lexassist.gui.prompts import ask, choose_new_file, tell, write_or_explain
from lexassist.gui.workspace import Workspace
from lexassist.session.jobs import describe
from lexassist.session.open_document import OpenDocument

_MOST_NAMED, _MOST_EXPLAINED = 10, 5


class Saving(Controller):
    """`reload` reads the page's file again."""

    saved = Signal(object)  # an OpenDocument
    finished = Signal()  # after all the files of one save

    def __init__(self, parts: Workspace, reload: Callable[[], None]) -> None:
        super().__init__(parts)
        self._reload = reload

    @property
    def path(self) -> Path:
        """The page's file, or where a new one might go."""
        document, recent = self.parts.buffer.document, self.parts.preferences.now.recent_files
        return document.path or (Path(recent[0]).parent if recent else Path.home()) / f"Untitled{document.suffix}"

    def may_discard(self) -> bool:
        """Whether the work may go: it has no unsaved changes, or the writer saves them or gives them up."""
        files = self.parts.files
        if not (modified := files.modified):
            return True
        names = [f"“{files.name_of(file) if files.are_several else self.path.name}”" for file in modified]
        more = [f"{len(names) - _MOST_NAMED:,} more"] * (len(names) > _MOST_NAMED)
        *others, last = names[:_MOST_NAMED] + more
        listed = f"{', '.join(others)} and {last}" if others else last
        answer = ask(self.parts.window, f"Save your changes to {listed}?", "Save", "Don’t Save")
        return self.save() if answer == "Save" else answer is not None

    def save(self) -> bool:
        """Save every changed file, and say whether all of them were written."""
        modified = self.parts.files.modified
        is_saved = self._save_several(modified) if set(modified) - {self.parts.current} else self._save_current()
        self.finished.emit()
        return is_saved

    def save_as(self) -> bool:
        is_saved = self._save_as()
        self.finished.emit()
        return is_saved

    def _save_several(self, modified: list[OpenDocument]) -> bool:
        """A failure does not stop the others. A file that needs a decision is put on the page for it."""
        files, shown = self.parts.files, self.parts.current
        if any(file.document.has_tracked_edits for file in modified) and not has_author(self.parts):
            return False
        causes: dict[OpenDocument, str] = {}
        for file in modified:
            try:
                if file.document.path:
                    file.document.save()
                    self.saved.emit(file)
            except ChangedOnDisk, CannotEncode:
                continue
            except Exception as error:  # whatever the cause, the writer must not think that the file was written
                causes[file] = describe(error)
        for file in [file for file in files.modified if file not in causes]:
            files.show(file)
            self._save_current()
        if unsaved := files.modified:
            names = ", ".join(files.name_of(file) for file in unsaved)
            heading = f"{len(unsaved):,} of {count_of(len(modified), 'changed file')} could not be written: {names}."
            advice = "The changes are still here. Save again, or use Save As."
            tell(self.parts.window, "\n\n".join([heading, *[*causes.values()][:_MOST_EXPLAINED], advice]))
            files.show(unsaved[0])
            return False
        if shown in files.all:
            files.show(shown)
        self.parts.status.note(f"Saved {modified[0].name if len(modified) == 1 else f'{len(modified):,} files'}")
        return True

    def _save_current(self) -> bool:
        path = self.parts.buffer.document.path
        return self._save(path) if path else self._save_as()

    def _save_as(self) -> bool:
        path = choose_new_file(self.parts.window, "Save As", self.path)
        if path and self.parts.files.file_at(path) not in (None, self.parts.current):
            tell(self.parts.window, f"{path} is another file of this work. Choose a different name.")
            return False
        return path is not None and self._save(path)

    def _save(self, path: Path, *, overwrite: bool = False) -> bool:
        file = self.parts.current
        if file.document.has_tracked_edits and not has_author(self.parts):
            return False
        changed: list[ChangedOnDisk] = []

        def write(utf8: bool) -> None:
            try:
                file.document.save(path, overwrite=overwrite, utf8=utf8)
            except ChangedOnDisk as error:
                changed.append(error)

        if not write_or_explain(self.parts.window, write):
            return False
        if changed:
            return self._resolve(path, str(changed[0]))
        self.parts.status.note(f"Saved {path.name}")
        self.saved.emit(file)
        return True

    def _resolve(self, path: Path, problem: str) -> bool:
        answer = ask(self.parts.window, problem, "Save As…", "Overwrite", "Reload")
        if answer == "Reload":
            self._reload()
        return self._save_as() if answer == "Save As…" else answer == "Overwrite" and self._save(path, overwrite=True)
