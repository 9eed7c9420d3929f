"""Draws marks and highlights over the part of the text that is on screen. They are never part of the text."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTextBlock, QTextLine

from lexassist.formats import RemarkKind
from lexassist.gui.mark_looks import LOOKS
from lexassist.gui.page.remarks import Remarks
from lexassist.gui.theme import colours
from lexassist.session.marks import Mark
from lexassist.text.spans import Span
from lexassist.text.utf16 import Utf16Offsets

_COMMENT_OPACITY = 40  # of 255


class MarkPainter:
    """For one painting of the page. `span` is the text of the lines in the area that is painted."""

    def __init__(self, offsets: Utf16Offsets, blocks: Iterable[tuple[QTextBlock, QPointF]], area: QRect) -> None:
        self._offsets = offsets
        self._lines: list[tuple[int, QTextLine, QPointF]] = []
        self._starts: list[int] = []
        end = 0
        for block, corner in blocks:
            if corner.y() > area.bottom():
                break
            layout, position, top = block.layout(), block.position(), area.top() - corner.y()
            indices = range(layout.lineCount())
            first = bisect_right(indices, top, key=lambda i: layout.lineAt(i).y()) if top > 0 else 0
            for index in indices[max(first - 1, 0) :]:
                line = layout.lineAt(index)
                if corner.y() + line.y() > area.bottom():
                    break
                self._lines.append((position, line, corner))
                self._starts.append(position + line.textStart())
                end = self._starts[-1] + line.textLength()
        self.span = Span(offsets.from_units(self._starts[0] if self._starts else 0), offsets.from_units(end))

    def highlight(self, painter: QPainter, matches: Sequence[Span], focus: Span | None) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for spans, colour in ((matches, colours().match), ([focus] if focus else [], colours().tint)):
            painter.setBrush(QColor(colour))
            for span in spans:
                for rect, _ in self._pieces(span):
                    painter.drawRoundedRect(rect.adjusted(-1.5, 0, 1.5, 0), 4, 4)

    def draw_remarks(self, painter: QPainter, remarks: Remarks) -> None:
        """A comment's range is tinted and ends in a flag. A deletion is a bar with a caret under it."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for remark in remarks.touching(self.span):
            colour, is_comment = remarks.colour(remark), remark.kind is RemarkKind.COMMENT
            if is_comment:
                for rect, _ in self._pieces(remark.span):
                    painter.fillRect(rect, QColor(colour.red(), colour.green(), colour.blue(), _COMMENT_OPACITY))
            if remark.kind is not RemarkKind.INSERTION and (bar := self._bar_at(remark.span.end)):
                x, size = bar.center().x(), bar.height() / 4
                flag = [(x, bar.top() - size / 2), (x + 1.5 * size, bar.top()), (x, bar.top() + size / 2)]
                caret = [
                    (x - size, bar.bottom() + size / 2),
                    (x, bar.bottom() - size),
                    (x + size, bar.bottom() + size / 2),
                ]
                painter.fillRect(bar, colour)
                painter.setBrush(colour)
                painter.drawPolygon([QPointF(*corner) for corner in (flag if is_comment else caret)])

    def underline(self, painter: QPainter, marks: Sequence[Mark]) -> None:
        for mark in marks:
            for rect, baseline in self._pieces(mark.span):
                LOOKS[mark.kind].draw(painter, rect, baseline)

    def _bar_at(self, offset: int) -> QRectF | None:
        at = self._offsets.to_units(offset)
        if not self._lines or not self.span.start <= offset <= self.span.end:
            return None
        position, line, corner = self._lines[bisect_right(self._starts, at) - 1]
        return QRectF(_x_of(line, at - position) - 0.5, line.y(), 1, line.height()).translated(corner)

    def _pieces(self, span: Span) -> Iterator[tuple[QRectF, float]]:
        """The span's rectangle and baseline on each line that it crosses."""
        start, end = self._offsets.to_units(span.start), self._offsets.to_units(span.end)
        first = max(bisect_right(self._starts, start) - 1, 0)
        for position, line, corner in self._lines[first : bisect_right(self._starts, end)]:
            low = max(start - position, line.textStart())
            high = min(end - position, line.textStart() + line.textLength())
            if low < high:
                left, right = sorted(_x_of(line, at) for at in (low, high))
                rect = QRectF(left, line.y(), right - left, line.height()).translated(corner)
                yield rect, rect.top() + line.ascent()


def _x_of(line: QTextLine, position: int) -> float:
    x: float = line.cursorToX(position)[0]  # type: ignore[index]  # PySide returns the position too
    return x
