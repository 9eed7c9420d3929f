"""The list of keyboard shortcuts."""

from collections.abc import Iterable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from lexassist.gui.controls import DIGIT_MODIFIER
from lexassist.gui.dialogs.dialog import Dialog, table

_IN_THE_LIST = {
    "Preview a word": "↑ ↓",
    "Use a word": "1 to 9, 0, Enter",
    "Show or hide its reasons": "W",
    "Try a word of your own": "T",
    "Keep your word here": "K",
    "Ignore it in this document": "I",
    "Ignore it always": "A",
    "Settle an inconsistency": "S",
    "Next and previous mark": "N, P",
    "Back to the page": "Esc",
}


class KeysDialog(Dialog):
    def __init__(self, parent: QWidget, actions: Iterable[QAction]) -> None:
        super().__init__(parent, "Keyboard Shortcuts")
        native = QKeySequence.SequenceFormat.NativeText
        anywhere = {action.iconText(): action.shortcut().toString(native) for action in actions if action.shortcuts()}
        anywhere["Use a word from the panel"] = f"{DIGIT_MODIFIER}+1 to {DIGIT_MODIFIER}+9"
        keys = table("Keyboard shortcuts", "Command", "Keys", stretch=0)
        for title, entries in {"In the list of alternatives": _IN_THE_LIST, "Anywhere": anywhere}.items():
            group = QTreeWidgetItem(keys, [title])
            group.addChildren([QTreeWidgetItem(list(entry)) for entry in entries.items()])
        keys.expandAll()
        self.lay_out(keys, width=520, height=600)
