"""The glossary as a table that can be edited."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from lexassist.errors import InputError
from lexassist.gui.controls import STRETCH, button, label, named, row
from lexassist.gui.dialogs.dialog import Dialog
from lexassist.gui.file_watch import FileWatch
from lexassist.gui.prompts import ask, tell
from lexassist.language.glossary import Entry, Glossary, read_glossary, write_glossary
from lexassist.storage.folders import data_folder

_WORD, _AVOID, _SUBSTITUTES, _NOTE = range(4)
_HELP = (
    "A word that you avoid is marked, and its first substitute is preferred. Otherwise the word and its substitutes "
    "are offered for each other. Put commas between substitutes. "
    "Saving drops any other columns and title rows that the file has."
)
_MERGED = "Another program has changed the file. The table now holds its changes and yours: check them, then save."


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


def _merged(earlier: Sequence[Entry], mine: Sequence[Entry], theirs: Sequence[Entry]) -> list[Entry]:
    """Two revisions of the same entries as one. An entry that each changed in its own way comes twice."""
    removed, known = {*earlier} - {*mine}, {*earlier, *theirs}
    return [entry for entry in theirs if entry not in removed] + [entry for entry in mine if entry not in known]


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
        self._show(entries)
        self.problem = label(role="error")
        tools = row(button("Add a row", self.add_row), button("Remove the selected rows", self._remove_rows), STRETCH)
        self.lay_out(label(_HELP, "muted"), self.table, tools, self.problem, width=760, height=480)
        self.table.setFocus()
        file = FileWatch(self)
        file.changed.connect(self._catch_up)
        file.watch(path)

    def add_row(self) -> None:
        self._append(Entry(""))
        self.table.setCurrentCell(self.table.rowCount() - 1, _WORD)
        self.table.edit(self.table.currentIndex())

    def accept(self) -> None:
        if self._catch_up():
            return
        entries = self._entries()
        self._show(entries)  # without blank rows, so that an error counts rows as the table does
        try:
            if self._path.parent == data_folder():
                self._path.parent.mkdir(parents=True, exist_ok=True)
            if entries != self._on_disk or not self._path.exists():
                write_glossary(self._path, Glossary(tuple(entries)))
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
            self._show(_merged(earlier, self._entries(), theirs))
            self.problem.setText(_MERGED)
        elif self.problem.text() != _MERGED:
            self.problem.clear()
        return theirs != earlier

    def _entries(self) -> list[Entry]:
        self.table.setCurrentCell(-1, -1)  # takes in the cell that is being edited
        entries = map(self._entry, range(self.table.rowCount()))
        return [entry for entry in entries if entry.word or entry.substitutes or entry.note]

    def _show(self, entries: Sequence[Entry]) -> None:
        self.table.setRowCount(0)
        for entry in entries or [Entry("")]:
            self._append(entry)

    def _append(self, entry: Entry) -> None:
        index = self.table.rowCount()
        self.table.insertRow(index)
        for column, text in enumerate([entry.word, "", ", ".join(entry.substitutes), entry.note]):
            self.table.setItem(index, column, QTableWidgetItem(text))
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
