"""The panel's tab for a co-authored document: its comments and tracked changes, in text order."""

from PySide6.QtCore import QRect, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QShowEvent
from PySide6.QtWidgets import QComboBox, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from lexassist.formats import Remark, RemarkKind
from lexassist.gui.controls import STRETCH, column, label, named, one_line, row, scaled
from lexassist.gui.editing.buffer import Buffer
from lexassist.gui.page.remarks import Remarks, heading_of, words_of
from lexassist.gui.pieces import Index, Piece, draw_pieces
from lexassist.gui.theme import colours

_PADDING = 8
_WRAPPED = int(Qt.TextFlag.TextWordWrap)


class RemarkList(QWidget):
    remark_shown = Signal(object)
    remark_opened = Signal()

    def __init__(self, buffer: Buffer, remarks: Remarks) -> None:
        super().__init__()
        self.buffer, self.remarks = buffer, remarks
        self.rows: list[Remark] = []
        self._revision = -1
        self.scope = named(QComboBox(), "What to list")
        self.scope.addItems(["Comments and changes", "Comments only"])
        self.scope.currentIndexChanged.connect(lambda _: self.refresh())
        self._model = QStringListModel(self)
        self.list = named(QListView(), "Comments and changes")
        self.list.setModel(self._model)
        self.list.setProperty("role", "flat")
        self.list.setItemDelegate(_Delegate(self))
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setLayoutMode(QListView.LayoutMode.Batched)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.clicked.connect(self._point)
        self.list.activated.connect(lambda _: self.remark_opened.emit())
        self.list.selectionModel().currentChanged.connect(self._point)
        self._empty = label("There are none.", "muted")
        advice = label("Accept changes and reply to comments in Word or LibreOffice.", "muted")
        scope_row = row(label("Show", "muted", wrap=False), self.scope, STRETCH)
        self.setLayout(column(scope_row, self._empty, self.list, advice, margin=12))
        remarks.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        only_comments = self.scope.currentIndex() == 1
        self.rows = [each for each in self.remarks.all() if each.kind is RemarkKind.COMMENT or not only_comments]
        self._revision = self.buffer.revision
        self._empty.setVisible(not self.rows)
        names = [f"{heading_of(remark)}: {words_of(remark)}" for remark in self.rows]
        if names != self._model.stringList():
            scrolled = self.list.verticalScrollBar().value()
            self._model.setStringList(names)
            self.list.doItemsLayout()
            self.list.verticalScrollBar().setValue(scrolled)
        self.list.viewport().update()

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()

    def _point(self, index: Index) -> None:
        if index.isValid() and self._revision == self.buffer.revision:
            self.remark_shown.emit(self.rows[index.row()].span)


class _Delegate(QStyledItemDelegate):
    """A line that says who did what, and then the words."""

    def __init__(self, owner: RemarkList) -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, style: QStyleOptionViewItem, index: Index) -> QSize:
        room = QRect(0, 0, self._owner.list.viewport().width() - 3 * _PADDING, 0)
        words = style.fontMetrics.boundingRect(room, _WRAPPED, words_of(self._owner.rows[index.row()]))
        return QSize(1, style.fontMetrics.lineSpacing() + words.height() + 2 * _PADDING)

    def paint(self, painter: QPainter, style: QStyleOptionViewItem, index: Index) -> None:
        remark, theme, line = self._owner.rows[index.row()], colours(), style.fontMetrics.lineSpacing()
        colour, room = self._owner.remarks.colour(remark), style.rect.adjusted(2 * _PADDING, _PADDING, -_PADDING, 0)
        painter.save()
        if style.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(style.rect, QColor(theme.tint))
        painter.fillRect(QRect(style.rect.left() + 4, room.top(), 3, room.height() - _PADDING), colour)
        about = one_line(remark.span.of(self._owner.buffer.text)) if remark.kind is RemarkKind.COMMENT else ""
        pieces = [Piece(heading_of(remark), colour.name(), bold=True), Piece(about and f" on “{about}”", theme.muted)]
        draw_pieces(painter, QRect(room.left(), room.top(), room.width(), line), pieces)
        font = scaled(style.font)
        font.setStrikeOut(remark.kind is RemarkKind.DELETION and bool(remark.text.strip()))
        painter.setFont(font)
        painter.setPen(QColor(theme.text))
        painter.drawText(room.adjusted(0, line, 0, 0), _WRAPPED, words_of(remark))
        painter.restore()
