"""The ranked words. Every bar is a probability, on one scale."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from lexassist.engine.explain.explanations import Option
from lexassist.gui.controls import scaled
from lexassist.gui.panel.bars import draw_bar
from lexassist.gui.panel.suggestion_model import SuggestionModel
from lexassist.gui.pieces import LEFT, Index
from lexassist.gui.theme import colours

DIGITS = "1234567890"
_FEWEST_SHOWN = 5
_LIKELY = 0.25  # the probability below which a bar is grey
_WHY = "Why?"


class SuggestionList(QListView):
    chosen = Signal(object)
    focused = Signal(bool)
    pointed_at = Signal(object)  # the option under the mouse or else the current one; None if there is neither

    def __init__(self) -> None:
        super().__init__()
        self.entries = SuggestionModel(self)
        self.setModel(self.entries)
        self._second = False
        self.setAccessibleName("Suggestions")
        self.setMouseTracking(True)
        self.setProperty("role", "flat")
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Delegate(self))
        self.selectionModel().currentChanged.connect(lambda: self.pointed_at.emit(self.current()))

    @property
    def options(self) -> list[Option]:
        return self.entries.options

    @property
    def row_height(self) -> int:
        return round(1.45 * self.fontMetrics().height())

    def show_options(self, options: Sequence[Option], written: str = "", typed: Option | None = None) -> None:
        self.entries.set_options(options, written, typed)
        rows, frame = max(len(options), 1), 2 * self.frameWidth()
        self.setMinimumHeight(min(rows, _FEWEST_SHOWN) * self.row_height + frame)
        self.setMaximumHeight(rows * self.row_height + frame)
        if options:
            self.setCurrentIndex(self.entries.index_of(typed or options[0]))

    def current(self) -> Option | None:
        return self.entries.option_at(self.currentIndex())

    def why_area(self, row: QRect) -> QRect:
        return row.adjusted(row.width() - self.fontMetrics().horizontalAdvance(_WHY) - 20, 0, 0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.options and self.entries.written:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colours().muted))
                painter.drawText(self.viewport().rect().adjusted(8, 0, 0, 0), LEFT, "No other word was found.")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        option = self.entries.option_at(self.indexAt(event.position().toPoint()))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if option else Qt.CursorShape.ArrowCursor)
        self.pointed_at.emit(option or self.current())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.focused.emit(False)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed_at.emit(self.current())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        index = self.indexAt(point)
        option = self.entries.option_at(index)
        is_click = event.button() == Qt.MouseButton.LeftButton and not self._second
        is_on_why = self.why_area(self.visualRect(index)).contains(point)  # which only makes the row current
        if option and option is self.current() and is_click and not is_on_why:
            self.chosen.emit(option)
        self._second = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._second = True  # the first click applied a word; the second must not apply one from the next list


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: SuggestionList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, style: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._view.row_height)

    def paint(self, painter: QPainter, style: QStyleOptionViewItem, index: Index) -> None:
        option, theme, rect = self._view.options[index.row()], colours(), style.rect
        chance, is_current = option.suggestion.probability, style.state & QStyle.StateFlag.State_Selected
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if is_current or style.state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.tint if is_current else theme.page))
            painter.drawRoundedRect(rect, 5, 5)
        why = self._view.why_area(rect)
        bar = QRect(why.left() - 76, rect.top(), 72, rect.height())
        draw_bar(painter, QRectF(bar), 0, chance, theme.accent if chance >= _LIKELY else theme.muted)
        painter.setPen(QColor(theme.accent))
        painter.drawText(why, Qt.AlignmentFlag.AlignCenter, "↓" if is_current else _WHY)
        painter.setPen(QColor(theme.muted))
        painter.drawText(rect.adjusted(8, 0, 0, 0), LEFT, DIGITS[index.row() : index.row() + 1])
        self._paint_name(
            painter, QRect(rect.left() + 28, rect.top(), bar.left() - rect.left() - 34, rect.height()), option
        )
        painter.restore()

    def _paint_name(self, painter: QPainter, area: QRect, option: Option) -> None:
        """The word, and its note if there is room."""
        entries, note = self._view.entries, self._view.entries.note(option)
        painter.setPen(QColor(colours().text))
        painter.setFont(scaled(self._view.font(), 1.12))
        name = painter.fontMetrics().elidedText(entries.name(option), Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, LEFT, name)
        rest = area.adjusted(painter.fontMetrics().horizontalAdvance(name) + 10, 0, 0, 0)
        painter.setPen(QColor(colours().muted))
        painter.setFont(self._view.font())
        if painter.fontMetrics().horizontalAdvance(note) <= rest.width():
            painter.drawText(rest, LEFT, note)
