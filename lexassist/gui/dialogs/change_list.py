"""A list of changes, each shown in its sentence with its reason."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPalette
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from lexassist.gui.controls import one_line, tooltip
from lexassist.gui.pieces import Index, Piece, draw_pieces
from lexassist.gui.theme import colours


class ChangeRow(NamedTuple):
    before: str
    removed: str
    added: str
    after: str
    reason: str
    file: str = ""


class ChangeList(QListWidget):
    def __init__(self, rows: Sequence[ChangeRow], *, tickable: bool) -> None:
        super().__init__()
        self.rows, self.tickable = list(rows), tickable
        self.setAccessibleName("Changes")
        self.setUniformItemSizes(True)
        self.setAlternatingRowColors(True)
        self.setItemDelegate(_Delegate(self))
        for index, row in enumerate(rows):
            self.addItem(QListWidgetItem())
            self.set_row(index, row)
            if tickable:
                self.tick(index, True)

    def set_row(self, index: int, row: ChangeRow) -> None:
        self.rows[index] = row
        change = f"becomes “{one_line(row.added)}”" if row.added else "is deleted"
        self.item(index).setData(
            Qt.ItemDataRole.AccessibleTextRole,
            f"“{one_line(row.removed)}” {change}{row.file and ' in '}{row.file}. {row.reason}",
        )
        self.item(index).setToolTip(tooltip(row.reason))

    def tick(self, index: int, is_ticked: bool) -> None:
        self.item(index).setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)

    def is_ticked(self, index: int) -> bool:
        return self.item(index).checkState() == Qt.CheckState.Checked


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: ChangeList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, style: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, 2 * style.fontMetrics.height() + 16)

    def initStyleOption(self, style: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(style, index)
        palette = QPalette(style.palette)
        palette.setColor(QPalette.ColorRole.Highlight, colours().tint)
        style.palette = palette

    def paint(self, painter: QPainter, style: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, style, index)
        row, theme = self._view.rows[index.row()], colours()
        line = style.rect.adjusted(32 if self._view.tickable else 10, 7, -8, 0)
        line.setHeight(style.fontMetrics.height())
        sentence = [
            Piece(row.before, theme.text),
            Piece(_visible(row.removed), theme.bad, struck=True),
            Piece(" " if row.removed and row.added else "", theme.text),
            Piece(_visible(row.added), theme.good, bold=True),
            Piece(row.after, theme.text),
        ]
        note = [Piece(row.file and f"{row.file}   ", theme.accent), Piece(row.reason, theme.muted)]
        painter.save()
        draw_pieces(painter, line, sentence)
        draw_pieces(painter, line.translated(0, line.height() + 2), note)
        painter.restore()


def _visible(text: str) -> str:
    """A space at either end stays, or a deleted word would run into its neighbour."""
    words = one_line(text.replace("\n", "¶"), 48)
    return " " * text.startswith(" ") + words + " " * text.endswith(" ") if words else "␣" * bool(text)
