"""The Overview's list of overused words and phrases."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from lexassist.engine.results import Overuse
from lexassist.gui.controls import named, tooltip

_COLUMNS = ("Overused", "Uses", "Times usual")
_TIP = "How many times as often as in ordinary English. Click a row for its next use."
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class OverusedList(QTreeWidget):
    """It is hidden while it is empty."""

    wanted = Signal(str)  # the text whose next use should be shown

    def __init__(self) -> None:
        super().__init__(columnCount=len(_COLUMNS))
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        named(self, "Overused words and phrases")
        self.setProperty("role", "flat")
        self.setHeaderLabels(_COLUMNS)
        self.headerItem().setToolTip(2, tooltip(_TIP))
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.itemClicked.connect(self._want)
        self._rows: list[list[str]] = []
        self.hide()

    def show_overuses(self, overuses: Sequence[Overuse]) -> None:
        rows = [[one.text, f"{len(one.places):,}", f"{one.times:,.0f}×"] for one in overuses]
        if rows != self._rows:
            scrolled, self._rows = self.verticalScrollBar().value(), rows
            self.clear()
            self.addTopLevelItems([*map(QTreeWidgetItem, rows)])
            for item in (self.headerItem(), *self.findItems("", Qt.MatchFlag.MatchContains)):
                for column in (1, 2):
                    item.setTextAlignment(column, _RIGHT)
            self.verticalScrollBar().setValue(scrolled)
        self.setVisible(bool(rows))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and (item := self.currentItem()):
            return self._want(item)
        super().keyPressEvent(event)

    def _want(self, item: QTreeWidgetItem) -> None:
        self.wanted.emit(item.text(0))
