"""The open document and Qt's copy of its text, kept in step, with one undo history for both."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor, QTextDocument, QUndoStack

from lexassist.errors import InputError
from lexassist.formats import Document, new_document
from lexassist.formats.narrowing import shared_ends
from lexassist.gui.editing.history import Splice, Step
from lexassist.gui.editing.offsets import Offsets, displayed
from lexassist.text.edits import Edit, ordered_edits
from lexassist.text.spans import Span

_PROTECTED = "That edit would damage the file, as by removing a picture, a field or the end of a table cell."


class Buffer(QObject):
    """Offsets here are the document's. Qt's text is only a display, and is never read back whole."""

    opened = Signal()
    edited = Signal(object)  # a Splice, as soon as it is made
    applied = Signal(int)  # where the caret belongs after a step, an undo or a redo
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.document: Document = new_document()
        self.display = QTextDocument(self, undoRedoEnabled=False)
        self.history = QUndoStack(self)
        self.offsets = Offsets("")
        self.revision = 0
        self._quiet = False
        self._forbidden: tuple[int, int, str] | None = None
        self.display.contentsChange.connect(self._mirror)
        self.display.contentsChanged.connect(self._take_back)

    @property
    def text(self) -> str:
        return self.document.text

    def load(self, document: Document) -> None:
        self.document, self.offsets = document, Offsets(document.text)
        self.revision += 1
        with self.unmirrored():
            self.display.setPlainText(displayed(document.text))
        self.history.clear()
        self.opened.emit()

    def cursor(self, span: Span) -> QTextCursor:
        return self._select(self.offsets.to_qt(span.start), self.offsets.to_qt(span.end))

    def span(self, cursor: QTextCursor) -> Span:
        return Span(self.offsets.from_qt(cursor.selectionStart()), self.offsets.from_qt(cursor.selectionEnd()))

    def apply(self, edits: Sequence[Edit], name: str) -> bool:
        """Make all of the edits as one undo step, or none of them."""
        ordered = ordered_edits(edits, len(self.text))
        if not all(self.document.can_edit(edit) for edit in ordered):
            self.refused.emit(_PROTECTED)
            return False
        if splices := [Splice(edit.start, edit.span.of(self.text), edit.text) for edit in reversed(ordered)]:
            self._replay(splices)
            self.history.push(Step(name, splices, self._replay))
        return True

    def replace_words(self, replacements: Sequence[tuple[Edit, str]], name: str) -> bool:
        """Apply edits of prose, each with its reason, escaped for the file's format."""
        try:
            return self.apply([self.document.replace(edit, reason) for edit, reason in replacements], name)
        except InputError as error:
            self.refused.emit(str(error))
            return False

    @contextmanager
    def unmirrored(self) -> Iterator[None]:
        """For changes to the display that are not the writer's typing."""
        quiet, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = quiet

    @property
    def in_step(self) -> bool:
        return not self._quiet and not self._forbidden

    def _replay(self, splices: Sequence[Splice]) -> None:
        with self.unmirrored():
            for splice in splices:
                cursor = self.cursor(splice.edit.span)
                self._record(splice)
                cursor.insertText(displayed(splice.after))
        self.applied.emit(splices[-1].start + len(splices[-1].after))

    def _record(self, splice: Splice) -> None:
        self.document.edit([splice.edit])
        self.offsets.follow(splice.edit)
        self.revision += 1
        self.edited.emit(splice)

    def _mirror(self, position: int, _removed: int, added: int) -> None:
        if self._quiet:
            return
        # Qt's counts may include its closing paragraph mark and text that did not change.
        length, old_length = self.display.characterCount() - 1, self.offsets.to_qt(len(self.text))
        end = min(position + added, length)
        old = Span(self.offsets.from_qt(position), self.offsets.from_qt(end + old_length - length))
        before = old.of(self.text)
        splice = _narrowed(old.start, before, self._select(position, end).selectedText().replace("\u2029", "\n"))
        if not splice.before and not splice.after:
            return
        if self.document.can_edit(splice.edit):
            self._record(splice)
            self.history.push(Step("Typing", [splice], self._replay, typed=True))
        else:
            self._forbidden = (position, end, displayed(before))

    def _take_back(self) -> None:
        if self._forbidden and not self._quiet:
            (start, end, text), self._forbidden = self._forbidden, None
            with self.unmirrored():
                self._select(start, end).insertText(text)
            self.applied.emit(self.offsets.from_qt(start) + len(text))
            self.refused.emit(_PROTECTED)

    def _select(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.display)
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor


def _narrowed(start: int, before: str, after: str) -> Splice:
    """The splice without the text that both sides share at their ends."""
    head, tail = shared_ends(displayed(before), after)
    return Splice(start + head, before[head : len(before) - tail], after[head : len(after) - tail])
