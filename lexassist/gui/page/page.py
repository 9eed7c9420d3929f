"""The column of text."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFont,
    QFontInfo,
    QFontMetricsF,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QToolTip

from lexassist.gui.editing.buffer import Buffer
from lexassist.gui.editing.shown_marks import ShownMarks
from lexassist.gui.page.clipboard import Transfer
from lexassist.gui.page.mark_painter import MarkPainter
from lexassist.gui.page.mark_strip import MarkStrip
from lexassist.gui.page.remarks import Remarks, tooltip_of
from lexassist.gui.page.spacing import SpacedLayout, onto_line
from lexassist.text.anchors import Anchors
from lexassist.text.patch import Patch
from lexassist.text.spans import Span

_MEASURE = 78  # characters a line: text wrapped at the usual 72 is not wrapped again
_TYPICAL_TEXT = "The quick brown fox jumps over the lazy dog, and then it rests."
_INSET = 20
_SERIFS = ["Charter", "Iowan Old Style", "Georgia", "Noto Serif", "Liberation Serif"]


class Page(QPlainTextEdit):
    """It highlights the span that the panel is about, and the `matches` of the find bar."""

    word_clicked = Signal()
    menu_wanted = Signal(QPoint)
    view_changed = Signal()
    zoom_wanted = Signal(int)

    def __init__(self, buffer: Buffer, marks: ShownMarks) -> None:
        super().__init__(cursorWidth=2)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.buffer, self.transfer, self.remarks = buffer, Transfer(buffer), Remarks(buffer)
        self._focus_span: Span | None = None
        self.matches: Anchors[None] = Anchors()
        self._marks, self._typed_to = marks, -1
        self.spacing = SpacedLayout(buffer.display)
        buffer.display.setDocumentLayout(self.spacing)
        buffer.display.setDocumentMargin(_INSET)
        self.setDocument(buffer.display)
        self.setAccessibleName("Document text")
        self.setPlaceholderText("Start writing, or drop a file here.")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.strip = MarkStrip(self, buffer, marks)
        self.verticalScrollBar().valueChanged.connect(self.view_changed)
        self.cursorPositionChanged.connect(self._leave_word)
        buffer.edited.connect(self._follow)
        buffer.applied.connect(self._place_caret)
        marks.changed.connect(self.viewport().update)
        self.remarks.changed.connect(self.viewport().update)

    def set_typeface(self, family: str, points: float) -> None:
        font = QFont([family] if family else _SERIFS)
        font.setStyleHint(QFont.StyleHint.Serif)
        font.setPointSizeF(points)
        self.spacing.fit_font(QFontMetricsF(font), QFontInfo(font).pixelSize())
        with self.buffer.unmirrored():
            self.setFont(font)
            self.document().setDefaultFont(font)
            self.setTabStopDistance(4 * QFontMetricsF(font).averageCharWidth())
        self._centre_column()
        self.strip.redraw()

    def selection(self) -> Span:
        return self.buffer.span(self.textCursor())

    def select(self, span: Span) -> None:
        """Select a span, and bring it to the middle of the page unless it is well inside already."""
        self.setTextCursor(self.buffer.cursor(span))
        line = self.cursorRect()
        if not line.height() < line.center().y() < self.viewport().height() - 2 * line.height():
            self.centerCursor()

    def start_at(self, caret: int, top: int) -> None:
        """Place the caret, and put the line with the offset `top` at the top as far as the text is long enough."""
        self._place_caret(caret)
        cursor = self.buffer.cursor(Span(top, top))
        block = cursor.block()
        self.spacing.blockBoundingRect(block)  # lays out its lines
        line = block.layout().lineForTextPosition(cursor.positionInBlock())
        self.verticalScrollBar().setValue(block.firstLineNumber() + line.lineNumber())

    def set_focus_span(self, span: Span | None) -> None:
        self._focus_span = span
        self.viewport().update()

    def set_matches(self, matches: Anchors[None]) -> None:
        self.matches = matches
        self.viewport().update()

    def visible_blocks(self) -> Iterator[tuple[QTextBlock, QPointF]]:
        """Each block on screen with its top left corner."""
        block, corner = self.firstVisibleBlock(), self.contentOffset()
        while block.isValid() and corner.y() < self.viewport().height():
            height = self.spacing.blockBoundingRect(block).height()
            yield block, corner
            block, corner = block.next(), corner + QPointF(0, height)

    def visible_span(self) -> Span:
        corners = (QPointF(0, 0), QPointF(self.viewport().rect().bottomRight()))
        return Span(*(self.offset_at(corner) for corner in corners))

    def offset_at(self, point: QPointF) -> int:
        return self.buffer.span(self.cursorForPosition(self._onto_line(point).toPoint())).start

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.buffer.in_step:
            return super().paintEvent(event)
        marker = MarkPainter(self.buffer.offsets, self.visible_blocks(), event.rect())
        # A word that is still being typed is not judged yet.
        marks = [mark for mark in self._marks.touching(marker.span) if mark.span.end != self._typed_to]
        with QPainter(self.viewport()) as painter:
            marker.draw_remarks(painter, self.remarks)
            marker.highlight(painter, [span for span, _ in self.matches.touching(marker.span)], self._focus_span)
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            marker.underline(painter, marks)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.view_changed.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent):  # over a margin
            self.wheelEvent(event)
            return True
        handled = super().event(event)
        if event.type() == QEvent.Type.Resize:
            self._centre_column()
        return handled

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_wanted.emit(event.angleDelta().y())
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Undo):
            self.buffer.history.undo()
        elif event.matches(QKeySequence.StandardKey.Redo):
            self.buffer.history.redo()
        elif event.matches(QKeySequence.StandardKey.Cut):
            self.cut()
        elif event.matches(QKeySequence.StandardKey.InsertLineSeparator) and not self.spacing.paragraph_gaps:
            self.insertPlainText("\n")  # Qt would write U+2028, which only DOCX and ODT can use
        else:
            revision = self.buffer.revision
            super().keyPressEvent(event)
            if self.buffer.revision != revision:
                self._typed_to = self.selection().end

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(self._snapped(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(self._snapped(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(self._snapped(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(self._snapped(event))
        if event.button() == Qt.MouseButton.LeftButton:
            self.word_clicked.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            clicked = Span(*[self.offset_at(QPointF(event.pos()))] * 2)
            if not self.selection().contains(clicked):
                self.setTextCursor(self.buffer.cursor(clicked))
        self.menu_wanted.emit(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.buffer.in_step:
            offset = self.offset_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip_of(self.remarks.touching(Span(offset, offset))), self)
            return True
        return super().viewportEvent(event)

    def cut(self) -> None:
        span, data = self.selection(), self.createMimeDataFromSelection()
        if span.start < span.end and self.buffer.cut(span):
            QGuiApplication.clipboard().setMimeData(data)

    def paste_plain(self) -> None:
        self.transfer.paste_plain(self.selection(), QGuiApplication.clipboard().text())

    def createMimeDataFromSelection(self) -> QMimeData:
        return self.transfer.data(self.selection())

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.transfer.paste(self.selection(), source)

    def _follow(self, patch: Patch) -> None:
        self.matches.follow(patch.edits)

    def _leave_word(self) -> None:
        left, self._typed_to = Span(self._typed_to, self._typed_to), -1
        if self._marks.touching(left):
            self.viewport().update()

    def _place_caret(self, offset: int) -> None:
        self.setTextCursor(self.buffer.cursor(Span(offset, offset)))

    def _centre_column(self) -> None:
        character = QFontMetricsF(self.document().defaultFont()).horizontalAdvance(_TYPICAL_TEXT) / len(_TYPICAL_TEXT)
        bar = self.verticalScrollBar().sizeHint().width()
        side = max(round(self.width() - bar - _MEASURE * character) // 2 - _INSET, MarkStrip.WIDTH)
        if self.viewportMargins().left() != side:
            self.setViewportMargins(side, 0, side, 0)
        self.strip.setGeometry(self.width() - bar - MarkStrip.WIDTH, 0, MarkStrip.WIDTH, self.height())

    def _onto_line(self, point: QPointF) -> QPointF:
        blocks = list(self.visible_blocks())
        if not blocks:
            return point
        above = (this for this, following in pairwise(blocks) if point.y() < following[1].y())
        block, corner = next(above, blocks[-1])
        if not corner.y() <= point.y() < corner.y() + self.spacing.blockBoundingRect(block).height():
            return point
        return QPointF(point.x(), corner.y() + onto_line(block, point.y() - corner.y()))

    def _snapped(self, event: QMouseEvent) -> QMouseEvent:
        if event.type() == QEvent.Type.MouseMove and not event.buttons():
            return event
        point = self._onto_line(event.position())
        return QMouseEvent(
            event.type(), point, event.globalPosition(), event.button(), event.buttons(), event.modifiers()
        )
