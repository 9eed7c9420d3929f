"""Keeps the list of a work's files in step with the disk, and names what is missing from it."""

import os
from contextlib import suppress

from lexassist.formats import Document, Project, open_project
from lexassist.formats.project.work import may_include
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controls import count_of
from lexassist.gui.open_files import real_path
from lexassist.gui.prompts import tell
from lexassist.gui.workspace import Workspace
from lexassist.session.jobs import Job
from lexassist.session.open_document import OpenDocument

_IN_BANNER, _IN_DIALOG = 3, 25  # lines


class ProjectController(Controller):
    def __init__(self, parts: Workspace) -> None:
        super().__init__(parts)
        self._job: Job[Project] | None = None
        self._last_seen: object = None
        parts.files.opened.connect(self._open)
        parts.outline.left_out.clicked.connect(self._list_left_out)

    def rescan(self) -> None:
        """Read the folder or the includes again in the background, if a file or its folder has been written."""
        files = self.parts.files
        root, source = files.root, files.source
        if root and (source.is_folder or may_include(files.all[0].document)) and self._disk_state() != self._last_seen:
            self._note_disk_state()
            # If the root has gone, the page's own message about its file says so.
            self._job = Job[Project](self.parts.worker.dispatcher, self._take, lambda _: None)
            self._job.start(lambda _: open_project(root, format=source.format, encoding=source.encoding))

    def _open(self) -> None:
        self._note_disk_state()
        self._report([])

    def _note_disk_state(self) -> None:
        if self._job:
            self._job.cancel()
        self._last_seen = self._disk_state()

    def _disk_state(self) -> object:
        paths = {path for file in self.parts.files.all if (path := file.document.path)}
        times = {}
        for path in filter(None, {*paths, *(path.parent for path in paths), self.parts.files.folder}):
            with suppress(OSError):
                times[path] = path.stat().st_mtime_ns
        return times

    def _take(self, fresh: Project) -> None:
        """A file that the writer has worked on, or is looking at, is never removed or replaced."""
        files = self.parts.files
        known = {real_path(file.document): file for file in files.all}
        documents = [self._to_use(known.pop(real_path(new), None), new) for new in fresh.documents.values()]
        documents += [file.document for file in known.values() if self._is_in_use(file)]
        earlier, files.source = files.source.problems, fresh
        if documents != [file.document for file in files.all]:
            files.arrange(documents, files.current.document)
            self._last_seen = self._disk_state()
        self._report(earlier)

    def _to_use(self, file: OpenDocument | None, new: Document) -> Document:
        if not file:
            return new
        may_go = not self._is_in_use(file) and file.document.chosen_encoding == new.chosen_encoding
        return new if may_go and file.document.changed_on_disk() else file.document

    def _is_in_use(self, file: OpenDocument) -> bool:
        return file is self.parts.current or file.is_touched or file.document.modified

    def _report(self, known: list[str]) -> None:
        source, banners, link = self.parts.files.source, self.parts.banners, self.parts.outline.left_out
        count = len(source.problems) + len(source.notes)
        link.setText(f"{count_of(count, 'file')} left out")
        link.setVisible(count > 0)
        if not source.problems:
            banners.dismiss("project")
        elif source.problems != known:
            more = {"Show all": self._list_left_out} if len(source.problems) > _IN_BANNER else {}
            banners.post("project", self._listed(source.problems, _IN_BANNER), {**more, "OK": None})

    def _list_left_out(self) -> None:
        source = self.parts.files.source
        tell(self.parts.window, self._listed([*source.problems, *source.notes], _IN_DIALOG))

    def _listed(self, lines: list[str], most: int) -> str:
        """With paths that count from the work's folder."""
        source = self.parts.files.source
        folder = source.path if source.is_folder else source.path.parent
        shown = [line.replace(f"{folder}{os.sep}", "") if folder.name else line for line in lines[:most]]
        return "\n".join([*shown, f"And {len(lines) - most:,} more."] if len(lines) > most else shown)
