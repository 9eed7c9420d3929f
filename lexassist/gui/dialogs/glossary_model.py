"""The rows of the glossary's table. Qt asks only for the cells on screen, so their number does not matter."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple, override

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from lexassist.language.glossary.entries import Entry

WORD, AVOID, SUBSTITUTES, NOTE = range(4)
_HEADINGS = ("Word", "Avoid", "Substitutes", "Note")
_ROOT, _Role, _Flag = QModelIndex(), Qt.ItemDataRole, Qt.ItemFlag
_SELECTABLE = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable
_CHECKABLE, _EDITABLE = _SELECTABLE | _Flag.ItemIsUserCheckable, _SELECTABLE | _Flag.ItemIsEditable
type _Index = QModelIndex | QPersistentModelIndex


class GlossaryRow(NamedTuple):
    """`origin` is the index of the file's entry that it was made from, whose other cells it keeps."""

    entry: Entry
    origin: int | None = None


BLANK_ROW = GlossaryRow(Entry(""))


class GlossaryModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[GlossaryRow] = []

    def show(self, rows: Iterable[GlossaryRow]) -> None:
        self.beginResetModel()
        self.rows = [*rows] or [BLANK_ROW]
        self.endResetModel()

    def add_row(self) -> None:
        self.beginInsertRows(_ROOT, len(self.rows), len(self.rows))
        self.rows.append(BLANK_ROW)
        self.endInsertRows()

    @override
    def removeRows(self, row: int, count: int, parent: _Index = _ROOT) -> bool:
        self.beginRemoveRows(parent, row, row + count - 1)
        del self.rows[row : row + count]
        self.endRemoveRows()
        return True

    @override
    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    @override
    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(_HEADINGS)

    @override
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole:
            return None
        return _HEADINGS[section] if orientation == Qt.Orientation.Horizontal else section + 1

    @override
    def flags(self, index: _Index) -> Qt.ItemFlag:
        return _CHECKABLE if index.column() == AVOID else _EDITABLE

    @override
    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        entry = self.rows[index.row()].entry
        if index.column() == AVOID:
            state = Qt.CheckState.Checked if entry.avoid else Qt.CheckState.Unchecked
            return state if role == _Role.CheckStateRole else None
        if role in (_Role.DisplayRole, _Role.EditRole):
            return {WORD: entry.word, SUBSTITUTES: ", ".join(entry.substitutes), NOTE: entry.note}[index.column()]
        return None

    @override
    def setData(self, index: _Index, value: Any, role: int = _Role.EditRole) -> bool:
        entry, origin = self.rows[index.row()]
        if index.column() == AVOID:
            entry = replace(entry, avoid=Qt.CheckState(value) == Qt.CheckState.Checked)
        elif index.column() == SUBSTITUTES:
            entry = replace(entry, substitutes=tuple(filter(None, map(str.strip, value.split(",")))))
        else:
            entry = replace(entry, **{"word" if index.column() == WORD else "note": value.strip()})
        self.rows[index.row()] = GlossaryRow(entry, origin)
        self.dataChanged.emit(index, index)
        return True
