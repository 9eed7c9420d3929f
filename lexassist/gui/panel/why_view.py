"""Why a suggestion ranks where it does: the leading reasons, or all of them against a chosen rival."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from lexassist.engine.explain.explanations import Option, Point, differences
from lexassist.engine.results import Suggestion, SuggestionKind
from lexassist.gui.controls import button, column, label, named, one_line, row, scaled
from lexassist.gui.dialogs.features import FeaturesDialog
from lexassist.gui.panel.reason_row import ReasonRow

_CANDIDATES, _WRITTEN = 0, 1  # the first entries of the list of rivals
_SMALLEST_SCALE = 1.0  # so that a trifle does not fill its bar


class WhyView(QWidget):
    jump_wanted = Signal(object)
    opened = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[ReasonRow] = []
        self.is_open = False
        self._shown: tuple[Option, Suggestion, list[Option]] | None = None
        self._compared: list[Suggestion] = []
        self.title, self.summary = label(), label()
        self.title.setFont(scaled(self.font(), bold=True))
        self.more_button = button("All reasons", lambda: self.set_open(not self.is_open))
        self.more_button.setProperty("role", "link")
        self.rival = named(QComboBox(), "Compared with")
        self.rival.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.rival.activated.connect(self._draw)
        self.features_button = button("Features…", self._show_features, "The raw features and their weights")
        controls = row(label("Against", "muted", wrap=False), self.rival, self.features_button)
        controls.setStretch(1, 1)
        self._controls = QWidget(visible=False)
        self._controls.setLayout(controls)
        heading = row(self.title, self.more_button)
        heading.setStretch(0, 1)
        self._chart = column()
        layout = column(heading, self._controls, self._chart, self.summary)
        layout.setSpacing(3)
        self.setLayout(layout)

    def explain(self, option: Option, written: Suggestion, options: Sequence[Option]) -> None:
        """The rival stays as the writer chose it, for as long as it is on offer."""
        others = [other for other in options if other is not option and other.suggestion.text]
        self._shown = (option, written, others)
        index, text = self.rival.currentIndex(), self.rival.currentText()
        self.rival.clear()
        is_correction = option.suggestion.kind == SuggestionKind.CORRECTION
        self.rival.addItem("making no change" if is_correction else "a typical candidate")
        if option.contrasts:
            self.rival.addItem(f"your word, “{one_line(written.text, 30)}”")
            self.rival.addItems([f"“{other.suggestion.text}”" for other in others])
        self.rival.setCurrentIndex(
            index if index == _WRITTEN < self.rival.count() else max(self.rival.findText(text), 0)
        )
        word = option.suggestion.text
        self.title.setText(f"Why “{one_line(word, 30)}”" if word else f"Why delete “{one_line(written.text, 30)}”")
        self._draw()

    def set_open(self, is_open: bool) -> None:
        self.is_open = is_open
        self.opened.emit(is_open)
        self._controls.setVisible(is_open)
        self.more_button.setText("Fewer reasons" if is_open else "All reasons")
        self.more_button.setAccessibleName(self.more_button.text())
        if self._shown:
            self._draw()

    def _comparison(self) -> tuple[Sequence[Point], list[Suggestion], str]:
        """The points, the words that they are about, and a summary. Only scores of one model can be compared."""
        assert self._shown
        (option, written, others), index = self._shown, self.rival.currentIndex()
        if not self.is_open or index == _CANDIDATES:
            return option.points if self.is_open else option.leading, [option.suggestion], option.comparison
        if index == _WRITTEN:
            return option.contrasts, [option.by_fit, written], "This compares fit alone: your word defines the meaning."
        rival = others[index - _WRITTEN - 1]
        is_alike = rival.suggestion.kind == option.suggestion.kind
        words = [option.suggestion, rival.suggestion] if is_alike else [option.by_fit, rival.by_fit]
        return differences(*words), words, "" if is_alike else "This compares fit alone."

    def _draw(self) -> None:
        points, self._compared, summary = self._comparison()
        self.summary.setText(summary)
        self.summary.setVisible(bool(summary))
        for old in self.rows:
            self._chart.removeWidget(old)
            old.hide()
            old.deleteLater()
        scale = max([_SMALLEST_SCALE, *(abs(point.amount) for point in points)])
        self.rows = [self._row(point, scale) for point in points]
        for new in self.rows:
            self._chart.addWidget(new)
            new.show()

    def _row(self, point: Point, scale: float) -> ReasonRow:
        if not self.is_open:
            return ReasonRow(point, scale, self.jump_wanted.emit)
        reasons = [reason for word in self._compared for reason in word.reasons if reason.name == point.topic]
        places = [place for reason in reasons for place in reason.places]
        return ReasonRow(point, scale, self.jump_wanted.emit, places)

    def _show_features(self) -> None:
        FeaturesDialog(self, self._compared).open()
