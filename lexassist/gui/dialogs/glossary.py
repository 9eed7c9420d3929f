"""The glossary as a table that can be edited."""

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from lexassist.errors import InputError
from lexassist.gui.controls import STRETCH, button, label, named, row
from lexassist.gui.dialogs.dialog import Dialog
from lexassist.gui.dialogs.glossary_model import AVOID, NOTE, WORD, GlossaryModel, GlossaryRow
from lexassist.gui.file_watch import FileWatch
from lexassist.gui.prompts import ask, tell
from lexassist.language.glossary.csv_format import read_glossary
from lexassist.language.glossary.entries import Entry, Glossary
from lexassist.language.glossary.saving import write_glossary
from lexassist.storage.folders import data_folder

_HELP = (
    "A word that you avoid is marked, and its first substitute is preferred. Otherwise the word and its substitutes "
    "are offered for each other. Put commas between substitutes."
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


def _merged(earlier: Sequence[Entry], mine: Sequence[GlossaryRow], theirs: Sequence[Entry]) -> list[GlossaryRow]:
    """Two revisions of the same entries as one. An entry that each changed in its own way comes twice."""
    revised = {origin: entry for entry, origin in mine}
    origins: dict[Entry, list[int]] = {}
    for origin, entry in enumerate(earlier):
        origins.setdefault(entry, []).append(origin)
    merged = []
    for index, entry in enumerate(theirs):
        if own := (revised.pop(origins[entry].pop(0), None) if origins.get(entry) else entry):
            merged.append(GlossaryRow(own, index))
    known = {*earlier, *theirs}
    left = (entry for entry, origin in mine if origin is None or origin in revised)
    return merged + [GlossaryRow(entry) for entry in left if entry not in known]


class GlossaryDialog(Dialog):
    def __init__(self, parent: QWidget, path: Path, entries: list[Entry]) -> None:
        super().__init__(parent, f"Glossary: {path.name}", "Save")
        self._path, self._on_disk = path, entries
        self.model, self.table = GlossaryModel(self), named(QTableView(), "Glossary entries")
        self.model.show(GlossaryRow(entry, index) for index, entry in enumerate(entries))
        self.table.setModel(self.model)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setSectionResizeMode(AVOID, QHeaderView.ResizeMode.Fixed)
        self.table.setColumnWidth(AVOID, 64)
        # Tab goes along a row, and from its end to the buttons.
        self.table.selectionModel().currentChanged.connect(
            lambda cell, _: self.table.setTabKeyNavigation(cell.column() != NOTE)
        )
        self.problem = label(role="error")
        tools = row(button("Add a row", self.add_row), button("Remove the selected rows", self._remove_rows), STRETCH)
        self.lay_out(label(_HELP, "muted"), self.table, tools, self.problem, width=760, height=480)
        self.table.setFocus()
        file = FileWatch(self)
        file.changed.connect(self._catch_up)
        file.watch(path)

    def add_row(self) -> None:
        self.model.add_row()
        self.table.setCurrentIndex(self.model.index(self.model.rowCount() - 1, WORD))
        self.table.edit(self.table.currentIndex())

    def accept(self) -> None:
        if self._catch_up():
            return
        rows, entries = self._rows(), self._entries()
        self.model.show(rows)  # without blank rows, so that an error counts rows as the table does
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
            self.model.show(_merged(earlier, self._rows(), theirs))
            self.problem.setText(_MERGED)
        elif self.problem.text() != _MERGED:
            self.problem.clear()
        return theirs != earlier

    def _entries(self) -> list[Entry]:
        return [entry for entry, _ in self._rows()]

    def _rows(self) -> list[GlossaryRow]:
        self.table.setCurrentIndex(QModelIndex())  # takes in the cell that is being edited
        return [one for one in self.model.rows if one.entry.word or one.entry.substitutes or one.entry.note]

    def _remove_rows(self) -> None:
        selected = sorted({cell.row() for cell in self.table.selectedIndexes()})
        runs = groupby(enumerate(selected), lambda pair: pair[1] - pair[0])
        for run in reversed([[index for _, index in pairs] for _, pairs in runs]):
            self.model.removeRows(run[0], len(run))
