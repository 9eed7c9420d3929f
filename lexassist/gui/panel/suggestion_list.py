"""The ranked words, under their headings."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFont, QFontMetrics, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from lexassist.gui.controls import one_line, scaled
from lexassist.gui.panel.bars import draw_bar
from lexassist.gui.panel.groups import LIKELY, Group, Option
from lexassist.gui.panel.suggestion_model import SuggestionModel
from lexassist.gui.pieces import LEFT, Index
from lexassist.gui.theme import colours

DIGITS = "1234567890"
_HEADING_FLAGS = Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
_WHY = "Why?"


class SuggestionList(QListView):
    chosen = Signal(object)
    focused = Signal(bool)
    why_wanted = Signal(object)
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
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setItemDelegate(_Delegate(self))
        self.selectionModel().currentChanged.connect(lambda: self.pointed_at.emit(self.current()))

    @property
    def options(self) -> list[Option]:
        return self.entries.options

    def show_groups(self, groups: Sequence[Group]) -> None:
        self.entries.set_groups(groups)
        if self.options:
            self.setCurrentIndex(self.entries.index_of(self.options[0]))
            self.scrollToTop()

    def current(self) -> Option | None:
        return self.entries.option_at(self.currentIndex())

    def why_area(self, row: QRect) -> QRect:
        return row.adjusted(row.width() - self.fontMetrics().horizontalAdvance(_WHY) - 20, 0, 0, 0)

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
        if option and option is self.current() and event.button() == Qt.MouseButton.LeftButton and not self._second:
            (self.why_wanted if self.why_area(self.visualRect(index)).contains(point) else self.chosen).emit(option)
        self._second = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._second = True  # the first click applied a word; the second must not apply one from the next list


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: SuggestionList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, style: QStyleOptionViewItem, index: Index) -> QSize:
        row = self._view.entries.rows[index.row()]
        if isinstance(row, Option):
            return QSize(1, round(1.6 * self._view.fontMetrics().height()))
        room = QRect(0, 0, self._view.width() - 36, 1000)
        height = QFontMetrics(self._heading_font(row)).boundingRect(room, _HEADING_FLAGS, _title(row)).height()
        return QSize(1, height + 10)

    def paint(self, painter: QPainter, style: QStyleOptionViewItem, index: Index) -> None:
        row = self._view.entries.rows[index.row()]
        painter.save()
        if isinstance(row, Option):
            self._paint_option(painter, style, row)
        else:
            painter.setFont(self._heading_font(row))
            painter.setPen(QColor(colours().muted))
            painter.drawText(style.rect.adjusted(8, 0, -6, -2), _HEADING_FLAGS, _title(row))
        painter.restore()

    def _heading_font(self, group: Group) -> QFont:
        font = scaled(self._view.font(), 0.92, bold=not group.is_definition)
        font.setItalic(group.is_definition)
        return font

    def _paint_option(self, painter: QPainter, style: QStyleOptionViewItem, option: Option) -> None:
        theme, rect, chance = colours(), style.rect, option.suggestion.probability
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if style.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.tint if style.state & QStyle.StateFlag.State_Selected else theme.page))
            painter.drawRoundedRect(rect, 5, 5)
        why = self._view.why_area(rect)
        bar = QRect(why.left() - 76, rect.top(), 72, rect.height())
        draw_bar(painter, QRectF(bar), 0, chance, theme.accent if chance >= LIKELY else theme.muted)
        place = self._view.options.index(option)
        painter.setPen(QColor(theme.muted))
        painter.drawText(rect.adjusted(8, 0, 0, 0), LEFT, DIGITS[place : place + 1])
        painter.setPen(QColor(theme.accent))
        painter.drawText(why, Qt.AlignmentFlag.AlignCenter, _WHY)
        painter.setPen(QColor(theme.text))
        painter.setFont(scaled(self._view.font(), 1.12))
        word = QRect(rect.left() + 28, rect.top(), bar.left() - rect.left() - 34, rect.height())
        text = painter.fontMetrics().elidedText(option.suggestion.text, Qt.TextElideMode.ElideRight, word.width())
        painter.drawText(word, LEFT, text)


def _title(group: Group) -> str:
    return one_line(group.title, 110)
