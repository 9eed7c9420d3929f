"""The strip beside the scroll bar that shows where the marks lie in the whole document."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from lexassist.gui.editing.buffer import Buffer
from lexassist.gui.editing.shown_marks import ShownMarks
from lexassist.gui.mark_looks import LOOKS
from lexassist.gui.theme import Colours, colours
from lexassist.session.marks import Mark

_END_MARGIN = 6
_SETTLE_MS = 400


class MarkStrip(QWidget):
    WIDTH = 14
    mark_clicked = Signal(object)

    def __init__(self, page: QPlainTextEdit, buffer: Buffer, marks: ShownMarks) -> None:
        super().__init__(page)
        self._page, self._buffer, self._marks = page, buffer, marks
        self._drawn: tuple[Colours, QPixmap] | None = None
        self.setAccessibleName("Where the marks lie")
        self.setToolTip("Where the marks lie. Click one to go there.")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        marks.changed.connect(self.redraw)
        # Qt learns how many lines a paragraph has as it comes into view.
        settled = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        settled.timeout.connect(self.redraw)
        page.verticalScrollBar().rangeChanged.connect(lambda: settled.start())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._drawn or self._drawn[0] is not colours():
            self._drawn = (colours(), self._draw())
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._drawn[1])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if marks := self._marks.all():
            self.mark_clicked.emit(min(marks, key=lambda mark: abs(self._y_of(mark) - event.position().y())))

    def redraw(self) -> None:
        self._drawn = None
        self.update()

    def _y_of(self, mark: Mark) -> int:
        """Level with the word if all of the text is on screen, and otherwise in lines, as the scroll bar counts."""
        if not self._page.verticalScrollBar().maximum():
            return self._page.cursorRect(self._buffer.cursor(mark.span)).center().y()
        position = self._buffer.offsets.to_units(mark.span.start)
        block = self._buffer.display.findBlock(position)
        line = block.firstLineNumber() + block.lineCount() * (position - block.position()) / block.length()
        return _END_MARGIN + round((self.height() - 2 * _END_MARGIN) * line / self._buffer.display.lineCount())

    def _draw(self) -> QPixmap:
        pixmap = QPixmap(self.size() * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(Qt.GlobalColor.transparent)
        ticks = {(mark.kind, self._y_of(mark)) for mark in self._marks.all()}
        with QPainter(pixmap) as painter:
            painter.setOpacity(0.75)
            for kind, look in reversed(LOOKS.items()):  # the most pressing kinds end on top
                colour = look.colour
                for y in (y for each, y in ticks if each == kind):
                    painter.fillRect(5, y - 1, self.WIDTH - 8, 2, colour)
        return pixmap
