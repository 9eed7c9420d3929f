"""The work that a window has open, and which of its files is on the page."""

import os
from collections.abc import Sequence
from pathlib import Path

from lexassist.formats import Document, Project, new_document
from lexassist.formats.project.work import share_macros
from lexassist.gui.editing.buffer import Buffer
from lexassist.gui.editing.shown_marks import ShownMarks
from lexassist.session.events import Event
from lexassist.session.open_document import OpenDocument
from lexassist.session.open_project import OpenProject
from lexassist.text.patch import Patch
from lexassist.text.spans import Span


class OpenFiles:
    """`source` says how the work was last read from disk. The files that are open now are `project.files`."""

    def __init__(self, project: OpenProject, buffer: Buffer) -> None:
        self.leaving: Event[[]] = Event()  # another file is about to be put on the page
        self.opened: Event[[]] = Event()  # another work
        self.rearranged: Event[[]] = Event()  # files were added, removed or read again; also follows `opened`
        self._project, self._buffer = project, buffer
        self.marks = ShownMarks(lambda: self.current.marks)
        self.source = Project.of(new_document())
        project.load(self.source.documents.values())
        self._turn_to(project.files[0])
        project.marks_changed.connect(lambda file: self.marks.changed.emit() if file is self.current else None)
        buffer.edited.connect(lambda patch: project.follow(self.current, patch))
        buffer.edited_elsewhere.connect(self._follow_elsewhere)
        buffer.wanted.connect(lambda document: self.show(self.file_of(document)))

    @property
    def all(self) -> Sequence[OpenDocument]:
        return self._project.files

    @property
    def are_several(self) -> bool:
        return len(self.all) > 1

    @property
    def modified(self) -> list[OpenDocument]:
        return [file for file in self.all if file.document.modified]

    @property
    def root(self) -> Path | None:
        """What opens this work again: its folder, or its first file."""
        return self.source.path.absolute() if self.source.is_folder else self.all[0].document.path

    @property
    def folder(self) -> Path | None:
        root = self.root
        return root.parent if root and not self.source.is_folder else root

    def name_of(self, file: OpenDocument) -> str:
        """Its path within the work's folder, or else its name."""
        path, folder = file.document.path, self.folder
        return path.relative_to(folder).as_posix() if path and folder and path.is_relative_to(folder) else file.name

    def file_of(self, document: Document) -> OpenDocument:
        return next(file for file in self.all if file.document is document)

    def file_at(self, path: Path) -> OpenDocument | None:
        return next((file for file in self.all if real_path(file.document) == os.path.realpath(path)), None)

    def in_work(self, span: Span) -> Span:
        """A span of the page, as the analysis counts it."""
        return self._project.offsets.from_part(self.all.index(self.current), span)

    def open(self, source: Project, first: Document | None = None) -> None:
        self.leaving.emit()
        self.source = source
        self._buffer.history.clear()
        self._project.load(source.documents.values())
        self._turn_to(self.file_of(first) if first else self.all[0])
        self.opened.emit()
        self.rearranged.emit()

    def show(self, file: OpenDocument) -> None:
        if file is not self.current:
            self.leaving.emit()
            self._turn_to(file)

    def arrange(self, documents: Sequence[Document], shown: Document) -> None:
        """Make these the files of the work. Undo ends here if a file goes that it could change."""
        if shown is not self.current.document:
            self.leaving.emit()
        staying = set(documents)
        if any(file.is_touched and file.document not in staying for file in self.all):
            self._buffer.history.clear()
        share_macros(documents)
        self._project.arrange(documents)
        if shown is not self.current.document:
            self._turn_to(self.file_of(shown))
        self.rearranged.emit()

    def replace_current(self, document: Document) -> None:
        self.arrange([document if file is self.current else file.document for file in self.all], document)

    def _turn_to(self, file: OpenDocument) -> None:
        self.current: OpenDocument = file
        self._buffer.load(file.document)
        self.marks.changed.emit()

    def _follow_elsewhere(self, document: Document, patch: Patch) -> None:
        self._project.follow(self.file_of(document), patch)


def real_path(document: Document) -> str | None:
    """The same for every way of naming its file."""
    return os.path.realpath(document.path) if document.path else None
