"""What all of the dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHeaderView, QLayout, QTreeWidget, QWidget

from lexassist.gui.controls import column, named


class Dialog(QDialog):
    """It has a button named `accept` and Cancel, or else only Close. It is deleted once it closes."""

    def __init__(self, parent: QWidget, title: str, accept: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(standard.Ok | standard.Cancel if accept else standard.Close, self)
        if accept:
            self.buttons.button(standard.Ok).setText(accept)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def lay_out(self, *members: QWidget | QLayout, width: int, height: int = 0) -> None:
        layout = column(*members, self.buttons, margin=16)
        layout.setSpacing(10)
        self.setLayout(layout)
        self.resize(width, height or self.sizeHint().height())


def table(name: str, *headings: str, stretch: int) -> QTreeWidget:
    """A read-only table whose column `stretch` takes the spare width."""
    made = named(QTreeWidget(), name)
    made.setRootIsDecorated(False)
    made.setUniformRowHeights(True)
    made.setAlternatingRowColors(True)
    made.setHeaderLabels(list(headings))
    made.header().setStretchLastSection(False)
    made.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    made.header().setSectionResizeMode(stretch, QHeaderView.ResizeMode.Stretch)
    return made
