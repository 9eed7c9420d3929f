"""The document on the page and Qt's copy of its text, kept in step, with one undo history for the whole work."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor, QTextDocument, QUndoStack

from lexassist.errors import InputError
from lexassist.formats import Clip, Document, new_document
from lexassist.formats.narrowing import shared_ends
from lexassist.formats.revision import Shape, shape_difference
from lexassist.gui.controls import literal
from lexassist.gui.editing.history import Step
from lexassist.gui.stand_ins import displayed
from lexassist.text.edits import Edit, ordered_edits
from lexassist.text.patch import Patch
from lexassist.text.spans import Span
from lexassist.text.utf16 import Utf16Offsets


class Buffer(QObject):
    """Offsets here are the document's. Qt's text is only a display, and is never read back whole."""

    opened = Signal()  # another document is on the page
    wanted = Signal(object)  # a Document that must be loaded now, because a step is about it
    edited = Signal(object)  # a Patch, as soon as it is made
    edited_elsewhere = Signal(object, object)  # a Document that is not on the page, and its Patch
    applied = Signal(int)  # where the caret belongs after a step, an undo or a redo
    refused = Signal(str)
    tracking_switched = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.document: Document = new_document()
        self.display = QTextDocument(self, undoRedoEnabled=False)
        self.history = QUndoStack(self)
        self.offsets = Utf16Offsets("")
        self.revision = 0
        self._quiet = False
        self._forbidden: tuple[Span, str, str] | None = None
        self.display.contentsChange.connect(self._mirror)
        self.display.contentsChanged.connect(self._take_back)

    @property
    def text(self) -> str:
        return self.document.text

    def load(self, document: Document) -> None:
        self.document, self.offsets = document, Utf16Offsets(document.text)
        self.revision += 1
        with self.unmirrored():
            self.display.setPlainText(displayed(document.text))
        self.opened.emit()

    def cursor(self, span: Span) -> QTextCursor:
        return self._select(*map(self.offsets.to_units, span))

    def span(self, cursor: QTextCursor) -> Span:
        return Span(self.offsets.from_units(cursor.selectionStart()), self.offsets.from_units(cursor.selectionEnd()))

    def apply(self, edits: Sequence[Edit], name: str) -> bool:
        """Make all of the edits as one undo step, or none of them."""
        return not edits or self._step(name, edits, lambda: self.document.edit(edits))

    def cut(self, span: Span) -> bool:
        return self._step("Cut", [Edit(*span, "")], lambda: self.document.cut(span))

    def paste(self, span: Span, clip: Clip) -> bool:
        return self._step("Paste", [Edit(*span, clip.text)], lambda: self.document.paste(span, clip))

    def move(self, span: Span, offset: int) -> bool:
        edits = [Edit(*span, ""), Edit(offset, offset, span.of(self.text))]
        return self._step("Move", edits, lambda: self.document.move(span, offset))

    def set_tracking(self, is_on: bool) -> None:
        try:
            self.document.track_changes = is_on
        except InputError as error:
            self.refused.emit(str(error))
        else:
            self.tracking_switched.emit()

    def replace_words(self, replacements: Sequence[tuple[Edit, str]], name: str) -> bool:
        """Apply edits of prose, each with its reason, escaped for the file's format."""
        return self.change({self.document: replacements}, name, as_words=True)

    def change(self, changes: Mapping[Document, Sequence[tuple[Edit, str]]], name: str, *, as_words: bool) -> bool:
        """Edit any documents of the work, as one undo step or not at all. `as_words` is as for `replace_words`."""
        made: list[tuple[Document, Patch, Shape]] = []
        for document, own in changes.items():
            try:
                made += [_edited(document, own, as_words)] if own else []
            except InputError as error:
                for earlier, patch, difference in made:
                    earlier.retrace(patch.undoing, difference)
                elsewhere = None if document is self.document else document.path
                self.refused.emit(f"{elsewhere.name}: {error}" if elsewhere else str(error))
                return False
        # The page comes last, so that its listeners find every file's marks in step with its text.
        for document, patch, _ in sorted(made, key=lambda each: each[0] is self.document):
            self._report(document, patch)
        if len(made) == 1 and made[0][0] is self.document:
            self.history.push(Step(name, *made[0], self._retrace_in_view))
        elif made:
            self.history.beginMacro(literal(name))
            for each in made:
                self.history.push(Step(name, *each, self._retrace))
            self.history.endMacro()
        return True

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

    def _step(self, name: str, edits: Sequence[Edit], change: Callable[[], object]) -> bool:
        """`change` does to the document what the edits do to its text."""
        shape = self.document.shape
        try:
            patch = Patch.of(self.text, ordered_edits(edits, len(self.text)))
            change()
        except InputError as error:
            self.refused.emit(str(error))
            return False
        self._show(patch)
        self.history.push(
            Step(name, self.document, patch, shape_difference(shape, self.document.shape), self._retrace_in_view)
        )
        return True

    def _retrace_in_view(self, document: Document, patch: Patch, difference: Shape) -> None:
        self.wanted.emit(document)
        self._retrace(document, patch, difference)

    def _retrace(self, document: Document, patch: Patch, difference: Shape) -> None:
        document.retrace(patch.edits, difference)
        self._report(document, patch)

    def _report(self, document: Document, patch: Patch) -> None:
        if document is self.document:
            self._show(patch)
        else:
            self.edited_elsewhere.emit(document, patch)

    def _show(self, patch: Patch) -> None:
        block = QTextCursor(self.display)
        with self.unmirrored():
            block.beginEditBlock()
            for edit in reversed(patch.edits):
                self.cursor(edit.span).insertText(displayed(edit.text))
            self._announce(patch)
            block.endEditBlock()
        self.applied.emit(patch.undoing[0].end)

    def _announce(self, patch: Patch) -> None:
        for edit in reversed(patch.edits):
            self.offsets.follow(edit)
        self.revision += 1
        self.edited.emit(patch)

    def _mirror(self, position: int, _removed: int, added: int) -> None:
        if self._quiet:
            return
        # Qt's counts may include its closing paragraph mark, and text that did not change.
        length, old_length = self.display.characterCount() - 1, self.offsets.to_units(len(self.text))
        end = min(position + added, length)
        old = Span(self.offsets.from_units(position), self.offsets.from_units(end + old_length - length))
        before, after = displayed(old.of(self.text)), self._select(position, end).selectedText().replace("\u2029", "\n")
        if before == after:
            return
        head, tail = shared_ends(before, after)
        patch = Patch.of(self.text, [Edit(old.start + head, old.end - tail, after[head : len(after) - tail])])
        shape = self.document.shape
        try:
            self.document.edit(patch.edits)
        except InputError as error:
            self._forbidden = (Span(position, end), before, str(error))
        else:
            self._announce(patch)
            self.history.push(
                Step(
                    "Typing",
                    self.document,
                    patch,
                    shape_difference(shape, self.document.shape),
                    self._retrace_in_view,
                    typed=True,
                )
            )

    def _take_back(self) -> None:
        """Qt has made an edit that the document refused. It cannot be reverted while Qt is still reporting it."""
        if self._forbidden and not self._quiet:
            (positions, text, problem), self._forbidden = self._forbidden, None
            with self.unmirrored():
                self._select(*positions).insertText(text)
            self.applied.emit(self.offsets.from_units(positions.start) + len(text))
            self.refused.emit(problem)

    def _select(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.display)
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor


def _edited(document: Document, changes: Sequence[tuple[Edit, str]], as_words: bool) -> tuple[Document, Patch, Shape]:
    """Make the changes. Returns what undoing them needs."""
    edits = document.combined([document.replace(edit, reason) if as_words else edit for edit, reason in changes])
    patch, shape = Patch.of(document.text, edits), document.shape
    document.edit(edits)
    return document, patch, shape_difference(shape, document.shape)
