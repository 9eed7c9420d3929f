"""Undo steps that hold exact edits.

Qt's own history reports a step of several edits as one change from the first to the last, which would rewrite
the formatting of everything between them.
"""

from collections.abc import Callable

from PySide6.QtGui import QUndoCommand

from lexassist.formats import Document
from lexassist.formats.revision import Shape
from lexassist.gui.controls import literal
from lexassist.text.patch import Patch

_TYPING = 1


def _continued(first: Patch, later: Patch) -> Patch | None:
    """One patch for two keystrokes, if the later goes on typing the same word or deleting in the same direction."""
    start, removed, typed = first.edits[0].start, first.undoing[0].text, first.edits[0].text
    edit, also_removed = later.edits[0], later.undoing[0].text
    if typed and not also_removed and edit.start == start + len(typed):
        starts_word = typed[-1].isspace() and not edit.text.isspace()
        return None if starts_word else Patch.single(start, removed, typed + edit.text)
    if not typed and not edit.text and start in (edit.start, edit.end):
        return Patch.single(edit.start, also_removed + removed if edit.end == start else removed + also_removed, "")
    return None


class Step(QUndoCommand):
    """A patch that has been made already. `difference` is what it did to the document beyond its text."""

    def __init__(
        self,
        name: str,
        document: Document,
        patch: Patch,
        difference: Shape,
        make: Callable[[Document, Patch, Shape], None],
        *,
        typed: bool = False,
    ) -> None:
        super().__init__(literal(name))
        self.document, self.patch, self.difference = document, patch, difference
        self._make, self._typed, self._undone = make, typed, False

    def undo(self) -> None:
        self._undone = True
        self._make(self.document, self.patch.inverse, self.difference)

    def redo(self) -> None:
        if self._undone:
            self._make(self.document, self.patch, self.difference)

    def id(self) -> int:
        return _TYPING if self._typed else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if (
            isinstance(other, Step)
            and other.document is self.document
            and (merged := _continued(self.patch, other.patch))
        ):
            self.patch, self.difference = merged, self.difference ^ other.difference
            return True
        return False


class Decision(QUndoCommand):
    """A step that changes no text, such as ignoring a word. Pushing it makes it."""

    def __init__(self, name: str, make: Callable[[bool], None]) -> None:
        super().__init__(literal(name))
        self._make = make

    def undo(self) -> None:
        self._make(False)

    def redo(self) -> None:
        self._make(True)
