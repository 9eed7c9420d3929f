"""One file of an open project, with its marks and the writer's stored choices."""

from lexassist.formats import Document
from lexassist.session.mark_store import MarkStore
from lexassist.session.marks import Marks
from lexassist.session.summary import FileSummary
from lexassist.text.patch import Patch


class OpenDocument:
    """`summary` is None from an edit until the worker has read the new text."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.marks = Marks(lambda: document.text)
        self.store = MarkStore(self.marks, lambda: document)
        self.summary: FileSummary | None = None
        self.is_touched = False  # whether the writer has edited it, or made a choice about one of its words
        self.marks.chosen.connect(self._touch)

    @property
    def name(self) -> str:
        return self.document.path.name if self.document.path else "Untitled"

    def follow(self, patch: Patch) -> None:
        self._touch()
        self.summary = None
        self.marks.follow(patch)
        caret = self.store.caret
        self.store.caret += sum(len(e.text) - (min(e.end, caret) - e.start) for e in patch.edits if e.start < caret)

    def _touch(self) -> None:
        self.is_touched = True
