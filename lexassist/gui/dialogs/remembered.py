"""The writer's own marks and everything that is ignored, for review."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QDialogButtonBox, QTreeWidget, QTreeWidgetItem, QWidget

from lexassist.gui.controls import button, label, one_line
from lexassist.gui.dialogs.dialog import Dialog, table


class Remembered(NamedTuple):
    word: str
    choice: str
    context: str
    forget: Callable[[], None]


class RememberedDialog(Dialog):
    def __init__(self, parent: QWidget, entries: Sequence[Remembered]) -> None:
        super().__init__(parent, "Marked and Ignored Words")
        self._entries = list(entries)
        self.table = table("Marked and ignored words", "Word", "Choice", "Where", stretch=2)
        self.table.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.table.addTopLevelItems([QTreeWidgetItem([one_line(e.word, 30), e.choice, e.context]) for e in entries])
        self.remove_button = button("Remove", self._remove)
        self.remove_button.setEnabled(False)
        self.table.itemSelectionChanged.connect(lambda: self.remove_button.setEnabled(bool(self.table.selectedItems())))
        self.buttons.addButton(self.remove_button, QDialogButtonBox.ButtonRole.ActionRole)
        note = (
            "Remove an ignored word to have it checked again." if entries else "You have not marked or ignored a word."
        )
        self.lay_out(label(note), self.table, width=760, height=440)

    def _remove(self) -> None:
        for index in sorted(map(self.table.indexOfTopLevelItem, self.table.selectedItems()), reverse=True):
            self.table.takeTopLevelItem(index)
            self._entries.pop(index).forget()
