"""The panel's second tab: the document's own choices, every mark by kind, and the overused words."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, QSize, QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QShowEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from lexassist.engine.results import FindingKind
from lexassist.gui.controls import column, label, named, one_line, surroundings
from lexassist.gui.editing.buffer import Buffer
from lexassist.gui.editing.shown_marks import ShownMarks
from lexassist.gui.icons import ICON_SIZE
from lexassist.gui.mark_looks import LOOKS
from lexassist.gui.panel.overused_list import OverusedList
from lexassist.gui.panel.style_pickers import StylePickers
from lexassist.gui.pieces import Index, Piece, draw_pieces
from lexassist.gui.theme import colours
from lexassist.session.marks import Mark

_REFRESH_MS = 300


@dataclass(frozen=True)
class Heading:
    kind: FindingKind | None
    count: int
    folded: bool


class Overview(QWidget):
    """Qt holds only a string for each row, and the rest is drawn on demand, so a book's marks cost little."""

    mark_shown = Signal(object)
    mark_opened = Signal(object)
    shown = Signal()

    def __init__(self, buffer: Buffer, marks: ShownMarks) -> None:
        super().__init__()
        self.buffer, self._marks = buffer, marks
        self.rows: list[Heading | Mark] = []
        self._folded: set[FindingKind | None] = set()
        self._revision = -1
        self.pickers, self.overused = StylePickers(), OverusedList()
        self._model = QStringListModel(self)
        self.list = named(QListView(uniformItemSizes=True), "Marks")
        self.list.setModel(self._model)
        self.list.setProperty("role", "flat")
        self.list.setItemDelegate(_Delegate(self))
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.clicked.connect(self._point)
        self.list.activated.connect(self._activate)
        self.list.selectionModel().currentChanged.connect(self._point)
        self._empty = label("Nothing is marked.", "muted")
        layout = column(self.pickers, self._empty, self.list, self.overused, margin=12)
        layout.setStretchFactor(self.list, 3)
        layout.setStretchFactor(self.overused, 2)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._timer.timeout.connect(self.refresh)
        marks.changed.connect(self._schedule)
        buffer.edited.connect(self._schedule)
        buffer.opened.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        self.shown.emit()

    def refresh(self) -> None:
        marks = self._marks.all()
        rows: list[Heading | Mark] = []
        for kind in LOOKS:
            if members := [mark for mark in marks if mark.kind == kind]:
                rows += [Heading(kind, len(members), kind in self._folded), *([] if kind in self._folded else members)]
        self._revision = self.buffer.revision
        self._empty.setVisible(not rows)
        if rows != self.rows:
            scrolled, current = self.list.verticalScrollBar().value(), self.list.currentIndex().row()
            self.rows = rows
            self._model.setStringList([self._name(each) for each in rows])
            self.list.doItemsLayout()
            self.blockSignals(True)
            self.list.setCurrentIndex(self._model.index(min(current, len(rows) - 1)))
            self.blockSignals(False)
            self.list.verticalScrollBar().setValue(scrolled)
        self.list.viewport().update()

    @property
    def fresh(self) -> bool:
        return self._revision == self.buffer.revision

    def _name(self, entry: Heading | Mark) -> str:
        if isinstance(entry, Heading):
            return f"{LOOKS[entry.kind].title} ({entry.count:,})"
        return entry.finding.word if entry.finding else one_line(entry.span.of(self.buffer.text))

    def _schedule(self) -> None:
        if self.isVisible():
            self._timer.start()

    def _entry(self, index: Index) -> Heading | Mark | None:
        return self.rows[index.row()] if index.isValid() and self.fresh else None

    def _point(self, index: Index) -> None:
        if isinstance(entry := self._entry(index), Mark):
            self.mark_shown.emit(entry)

    def _activate(self, index: Index) -> None:
        entry = self._entry(index)
        if isinstance(entry, Heading):
            self._folded ^= {entry.kind}
            self.refresh()
        elif entry:
            self.mark_opened.emit(entry)


class _Delegate(QStyledItemDelegate):
    def __init__(self, overview: Overview) -> None:
        super().__init__(overview)
        self._overview = overview

    def sizeHint(self, style: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, round(1.55 * style.fontMetrics.height()))

    def paint(self, painter: QPainter, style: QStyleOptionViewItem, index: Index) -> None:
        entry, theme, rect = self._overview.rows[index.row()], colours(), style.rect
        painter.save()
        if style.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, QColor(theme.tint))
        room = rect.adjusted(32, 0, -6, 0)
        if isinstance(entry, Heading):
            LOOKS[entry.kind].icon().paint(
                painter, QRect(rect.left() + 6, rect.top(), ICON_SIZE.width(), rect.height())
            )
            pieces = [Piece(index.data(), theme.text, bold=True), Piece("  ▸" if entry.folded else "", theme.muted)]
        else:
            fresh = self._overview.fresh
            before, after = surroundings(self._overview.buffer.text, entry.span, 40) if fresh else ("", "")
            pieces = [Piece(before, theme.muted), Piece(index.data(), theme.text, bold=True), Piece(after, theme.muted)]
        draw_pieces(painter, room, pieces)
        painter.restore()
