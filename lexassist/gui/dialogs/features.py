"""The raw features and weights behind a score."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from lexassist.engine.results import Suggestion
from lexassist.gui.controls import label, scaled, tooltip
from lexassist.gui.dialogs.dialog import Dialog, table


class FeaturesDialog(Dialog):
    def __init__(self, parent: QWidget, words: Sequence[Suggestion]) -> None:
        super().__init__(parent, "Features and weights")
        self.table = table("Features", "Feature", "Value", "Weight", "Contribution", stretch=0)
        self.table.setRootIsDecorated(True)
        for word in words:
            top = _item(f"“{word.text}”" if word.text else "Deleting the word", None, None, word.score)
            top.setFont(0, scaled(self.font(), bold=True))
            self.table.addTopLevelItem(top)
            for reason in word.reasons:
                group = _item(reason.name, None, None, reason.contribution)
                top.addChild(group)
                group.setToolTip(0, tooltip(reason.detail))
                terms = sorted(reason.terms, key=lambda term: -abs(term.contribution))
                group.addChildren([_item(t.feature, t.value, t.weight, t.contribution) for t in terms])
        self.table.expandAll()
        note = label("A contribution is a value times its weight. A word’s contributions add up to its score.", "muted")
        self.lay_out(note, self.table, width=640, height=560)


def _item(name: str, *numbers: float | None) -> QTreeWidgetItem:
    item = QTreeWidgetItem([name, *("" if number is None else f"{number:+.3f}" for number in numbers)])
    for column in range(1, item.columnCount()):
        item.setTextAlignment(column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return item
