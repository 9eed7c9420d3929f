"""The controls under the list: try a word of your own, steer, or rank by fit alone."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSlider, QWidget

from lexassist.engine.options import Level, RankOptions
from lexassist.gui.controls import column, label, named, row

_STOPS = 2  # on each side of the middle


class ListTools(QWidget):
    word_entered = Signal(str)
    options_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.own_word = named(QLineEdit(placeholderText="Try a word of your own", maxLength=60), "Try a word")
        self.own_word.returnPressed.connect(self._enter)
        self.steer = QSlider(Qt.Orientation.Horizontal)
        self.steer.setRange(-_STOPS, _STOPS)
        self.steer.setPageStep(1)
        self.steer.setMinimumHeight(22)
        self.steer.setAccessibleName("Steer toward rarer or more common words")
        self.steer.valueChanged.connect(self.options_changed)
        self.fit_only = named(QCheckBox("Rank by fit alone"), "Rank by fit alone")
        self.fit_only.setToolTip("Ask only which word belongs in this gap, whether or not it keeps your meaning.")
        self.fit_only.toggled.connect(self.options_changed)
        steering = row(label("Rarer", "muted", wrap=False), self.steer, label("More common", "muted", wrap=False))
        self.setLayout(column(self.own_word, steering, self.fit_only))

    def options(self, level: Level) -> RankOptions:
        return RankOptions(level=level, steer=self.steer.value() / _STOPS, fit_only=self.fit_only.isChecked())

    def _enter(self) -> None:
        if word := self.own_word.text().strip():
            self.word_entered.emit(word)
