"""The glossary as a table that can be edited."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from lexassist.errors import InputError
from lexassist.gui.controls import STRETCH, button, label, named, row
from lexassist.gui.dialogs.dialog import Dialog
from lexassist.gui.file_watch import FileWatch
from lexassist.gui.prompts import ask, tell
from lexassist.language.glossary.csv_format import read_glossary
from lexassist.language.glossary.entries import Entry, Glossary
from lexassist.language.glossary.saving import write_glossary
from lexassist.storage.folders import data_folder

_WORD, _AVOID, _SUBSTITUTES, _NOTE = range(4)
_ORIGIN = Qt.ItemDataRole.UserRole
_HELP = (
    "A word that you avoid is marked, and its first substitute is preferred. Otherwise the word and its substitutes "
    "are offered for each other. Put commas between substitutes."
)
_MERGED = "Another program has changed the file. The table now holds its changes and yours: check them, then save."


class _Row(NamedTuple):
    """`origin` is the index of the file's entry that it was made from, whose other cells it keeps."""

    entry: Entry
    origin: int | None = None


def edit_glossary(parent: QWidget, path: Path | None, saved: Callable[[Path], None]) -> None:
    """With no path, the glossary is one in LexAssist's own folder."""
    path = path or data_folder() / "glossary.csv"
    try:
        dialog = GlossaryDialog(parent, path, _read(path))
    except InputError as error:
        return tell(parent, str(error))
    dialog.accepted.connect(lambda: saved(path))
    dialog.open()


def _read(path: Path) -> list[Entry]:
    return list(read_glossary(path).entries) if path.exists() else []


def _merged(earlier: Sequence[Entry], mine: Sequence[_Row], theirs: Sequence[Entry]) -> list[_Row]:
    """Two revisions of the same entries as one. An entry that each changed in its own way comes twice."""
    revised = {origin: entry for entry, origin in mine}
    origins: dict[Entry, list[int]] = {}
    for origin, entry in enumerate(earlier):
        origins.setdefault(entry, []).append(origin)
    merged = []
    for index, entry in enumerate(theirs):
        if own := (revised.pop(origins[entry].pop(0), None) if origins.get(entry) else entry):
            merged.append(_Row(own, index))
    known = {*earlier, *theirs}
    left = (entry for entry, origin in mine if origin is None or origin in revised)
    return merged + [_Row(entry) for entry in left if entry not in known]


class GlossaryDialog(Dialog):
    def __init__(self, parent: QWidget, path: Path, entries: list[Entry]) -> None:
        super().__init__(parent, f"Glossary: {path.name}", "Save")
        self._path, self._on_disk = path, entries
        self.table = named(QTableWidget(0, 4), "Glossary entries")
        self.table.setHorizontalHeaderLabels(["Word", "Avoid", "Substitutes", "Note"])
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setSectionResizeMode(_AVOID, QHeaderView.ResizeMode.Fixed)
        self.table.setColumnWidth(_AVOID, 64)
        # Tab goes along a row, and from its end to the buttons.
        self.table.currentCellChanged.connect(lambda _, column, *__: self.table.setTabKeyNavigation(column != _NOTE))
        self._show([_Row(entry, index) for index, entry in enumerate(entries)])
        self.problem = label(role="error")
        tools = row(button("Add a row", self.add_row), button("Remove the selected rows", self._remove_rows), STRETCH)
        self.lay_out(label(_HELP, "muted"), self.table, tools, self.problem, width=760, height=480)
        self.table.setFocus()
        file = FileWatch(self)
        file.changed.connect(self._catch_up)
        file.watch(path)

    def add_row(self) -> None:
        self._append(_Row(Entry("")))
        self.table.setCurrentCell(self.table.rowCount() - 1, _WORD)
        self.table.edit(self.table.currentIndex())

    def accept(self) -> None:
        if self._catch_up():
            return
        rows, entries = self._rows(), self._entries()
        self._show(rows)  # without blank rows, so that an error counts rows as the table does
        try:
            if self._path.parent == data_folder():
                self._path.parent.mkdir(parents=True, exist_ok=True)
            if entries != self._on_disk or not self._path.exists():
                write_glossary(self._path, Glossary(tuple(entries)), [origin for _, origin in rows])
        except (InputError, OSError) as error:
            self.problem.setText(str(error))
        else:
            super().accept()

    def reject(self) -> None:
        if self._entries() == self._on_disk or ask(self, "Discard your changes to the glossary?", "Discard"):
            super().reject()

    def _catch_up(self) -> bool:
        """Take in what has changed on disk. Says whether there is news that the writer must see before a save."""
        try:
            theirs = _read(self._path) if self._path.exists() else self._on_disk
        except (InputError, OSError) as error:
            self.problem.setText(f"Another program has changed the file. {error}")
            return True
        earlier, self._on_disk = self._on_disk, theirs
        if theirs != earlier:
            self._show(_merged(earlier, self._rows(), theirs))
            self.problem.setText(_MERGED)
        elif self.problem.text() != _MERGED:
            self.problem.clear()
        return theirs != earlier

    def _entries(self) -> list[Entry]:
        return [entry for entry, _ in self._rows()]

    def _rows(self) -> list[_Row]:
        self.table.setCurrentCell(-1, -1)  # takes in the cell that is being edited
        rows = ((self._entry(index), self._cell(index, _WORD).data(_ORIGIN)) for index in range(self.table.rowCount()))
        return [_Row(entry, origin) for entry, origin in rows if entry.word or entry.substitutes or entry.note]

    def _show(self, rows: Sequence[_Row]) -> None:
        self.table.setRowCount(0)
        for shown in rows or [_Row(Entry(""))]:
            self._append(shown)

    def _append(self, shown: _Row) -> None:
        index, entry = self.table.rowCount(), shown.entry
        self.table.insertRow(index)
        for column, text in enumerate([entry.word, "", ", ".join(entry.substitutes), entry.note]):
            self.table.setItem(index, column, QTableWidgetItem(text))
        self._cell(index, _WORD).setData(_ORIGIN, shown.origin)
        avoid = self._cell(index, _AVOID)
        avoid.setFlags(avoid.flags() & ~Qt.ItemFlag.ItemIsEditable)
        avoid.setCheckState(Qt.CheckState.Checked if entry.avoid else Qt.CheckState.Unchecked)

    def _remove_rows(self) -> None:
        for index in sorted({cell.row() for cell in self.table.selectedIndexes()}, reverse=True):
            self.table.removeRow(index)

    def _cell(self, index: int, column: int) -> QTableWidgetItem:
        cell = self.table.item(index, column)
        assert cell is not None
        return cell

    def _entry(self, index: int) -> Entry:
        word, substitutes, note = (self._cell(index, column).text().strip() for column in (_WORD, _SUBSTITUTES, _NOTE))
        avoid = self._cell(index, _AVOID).checkState() == Qt.CheckState.Checked
        return Entry(word, tuple(filter(None, map(str.strip, substitutes.split(",")))), avoid, note)
