"""The rows of the list of suggestions: headings and options."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Qt

from lexassist.gui.controls import tooltip
from lexassist.gui.panel.groups import Group, Option
from lexassist.gui.pieces import Index

_ROOT = QModelIndex()


class SuggestionModel(QAbstractListModel):
    """`options` are the rows that are not headings."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Group | Option] = []
        self.options: list[Option] = []

    def set_groups(self, groups: Sequence[Group]) -> None:
        self.beginResetModel()
        self.rows = []
        for group in groups:
            self.rows += [group, *group.options]
        self.options = [option for group in groups for option in group.options]
        self.endResetModel()

    def option_at(self, index: Index) -> Option | None:
        row = self.rows[index.row()] if index.isValid() else None
        return row if isinstance(row, Option) else None

    def index_of(self, option: Option) -> QModelIndex:
        return self.index(self.rows.index(option))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) if self.option_at(index) else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row = self.rows[index.row()]
        if isinstance(row, Group):
            texts = {Qt.ItemDataRole.AccessibleTextRole: row.title}
            if row.is_definition:
                texts[Qt.ItemDataRole.ToolTipRole] = tooltip(row.title)
        else:
            chance = f"{row.suggestion.probability:.0%} likely to suit"
            texts = {
                Qt.ItemDataRole.AccessibleTextRole: f"{self.options.index(row) + 1}. {row.suggestion.text}, {chance}",
                Qt.ItemDataRole.ToolTipRole: f"{chance}. Click to use it.",
            }
        return next((text for each, text in texts.items() if each == role), None)
