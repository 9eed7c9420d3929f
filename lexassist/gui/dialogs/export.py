"""Every change since the file was opened, for review before an export."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from lexassist.formats import Change, Document, ExportKind
from lexassist.gui.controls import STRETCH, count_of, label, named, row, surroundings
from lexassist.gui.dialogs.change_list import ChangeList, ChangeRow
from lexassist.gui.dialogs.dialog import Dialog
from lexassist.text.spans import Span

_KINDS = {
    ExportKind.OWN: "The revised document, in its own format",
    ExportKind.TEXT: "Plain text",
    ExportKind.TRACKED: "The document, with every change tracked",
    ExportKind.REPORT: "Report of the changes and their reasons (HTML)",
}


class ExportDialog(Dialog):
    change_opened = Signal(object)

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, "Review and Export", "Export…")
        self._changes = document.changes()
        self.list = ChangeList([_row(change) for change in self._changes], tickable=False)
        self.list.itemActivated.connect(self._open_change)
        self.kind = named(QComboBox(), "Export as")
        for kind in document.export_kinds:
            self.kind.addItem(_KINDS[kind], kind.value)
        summary = f"{count_of(len(self._changes), 'change')} since the file was opened."
        note = label(f"{summary} Double-click one to go there." if self._changes else summary)
        self.lay_out(note, self.list, row(label("Export as", wrap=False), self.kind, STRETCH), width=780, height=500)
        self.kind.setFocus()

    def chosen_kind(self) -> ExportKind:
        return ExportKind(self.kind.currentData())

    def _open_change(self) -> None:
        self.change_opened.emit(self._changes[self.list.currentRow()].span)
        self.reject()


def _row(change: Change) -> ChangeRow:
    before, after = surroundings(change.sentence, Span(change.offset, change.offset + len(change.after)), 60)
    return ChangeRow(before, change.before, change.after, after, change.reason or "Typed by you")
