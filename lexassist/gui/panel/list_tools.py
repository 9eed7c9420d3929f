"""The controls under the list: try a word of your own, or order the list in another way."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from lexassist.engine.options import Level, RankOptions
from lexassist.gui.controls import named, row

_FIT_ALONE = "By fit alone"
_STEERS = {"Best first": 0, "More common": 0.5, "Much more common": 1, "Rarer": -0.5, "Much rarer": -1, _FIT_ALONE: 0}


class ListTools(QWidget):
    word_entered = Signal(str)
    options_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.own_word = named(QLineEdit(placeholderText="Try a word of your own", maxLength=60), "Try a word")
        self.own_word.returnPressed.connect(self._enter)
        self.order = named(QComboBox(), "Order of the list")
        self.order.addItems([*_STEERS])
        tip = "Ask only which word belongs in this gap, whether or not it keeps your meaning."
        self.order.setItemData(self.order.findText(_FIT_ALONE), tip, Qt.ItemDataRole.ToolTipRole)
        self.order.currentIndexChanged.connect(self.options_changed)
        self.setLayout(row(self.own_word, self.order))

    def options(self, level: Level) -> RankOptions:
        order = self.order.currentText()
        return RankOptions(level=level, steer=_STEERS[order], fit_only=order == _FIT_ALONE)

    def _enter(self) -> None:
        if word := self.own_word.text().strip():
            self.word_entered.emit(word)
