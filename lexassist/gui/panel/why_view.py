"""The chart of reasons for and against one suggestion."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QScrollArea, QWidget

from lexassist.engine.results import Suggestion
from lexassist.gui.controls import STRETCH, button, column, label, named, one_line, row, scaled
from lexassist.gui.dialogs.features import FeaturesDialog
from lexassist.gui.panel.comparison import compare
from lexassist.gui.panel.groups import Option
from lexassist.gui.panel.reason_row import ReasonRow

_WRITTEN, _REST = 0, 1  # the first entries of the list of rivals
_SMALLEST_SCALE = 1.0  # so that a trifle does not fill its bar


class WhyView(QFrame):
    jump_wanted = Signal(object)
    close_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "section")
        self.rows: list[ReasonRow] = []
        self._shown: tuple[Option, Suggestion, list[Option]] | None = None
        self._compared: list[Suggestion] = []
        self.title = label()
        self.title.setFont(scaled(self.font(), 1.12, bold=True))
        self.summary = label()
        self.rival = named(QComboBox(), "Compared with")
        self.rival.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.rival.activated.connect(self._draw)
        self.features_button = button("Features…", self._show_features, "The raw features and their weights")
        self._scroll = named(QScrollArea(widgetResizable=True), "Reasons")
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        heading = row(self.title, self.features_button, button("Close", self.close_wanted.emit))
        heading.setStretch(0, 1)
        rival = row(label("Compared with", "muted", wrap=False), self.rival)
        rival.setStretch(1, 1)
        self.setLayout(column(heading, rival, self.summary, self._scroll))

    def explain(self, option: Option, written: Suggestion, options: Sequence[Option]) -> None:
        """The rival stays as the writer chose it, for as long as it is on offer."""
        others = [other for other in options if other is not option]
        self._shown = (option, written, others)
        index, text = self.rival.currentIndex(), self.rival.currentText()
        self.rival.clear()
        self.rival.addItem(f"your word, “{one_line(written.text, 30)}”")
        if others:
            self.rival.addItems(["the rest of the list", *(f"“{other.suggestion.text}”" for other in others)])
        self.rival.setCurrentIndex(max(self.rival.findText(text), _WRITTEN) if index > _WRITTEN else _WRITTEN)
        self.title.setText(f"Why “{one_line(option.suggestion.text, 30)}”")
        self._draw()

    def _sides(self) -> tuple[Suggestion, list[Suggestion], bool]:
        """The word, its rivals, and whether they are scored by fit. Only scores of one model can be compared."""
        assert self._shown
        option, written, others = self._shown
        index = self.rival.currentIndex()
        if index == _WRITTEN:
            return option.by_fit, [written], True
        rivals = others if index == _REST else [others[index - _REST - 1]]
        alike = [rival.suggestion for rival in rivals if rival.suggestion.kind == option.suggestion.kind]
        if alike:
            return option.suggestion, alike, False
        return option.by_fit, [rival.by_fit for rival in rivals], True

    def _draw(self) -> None:
        word, rivals, by_fit = self._sides()
        self._compared = [word, *rivals] if len(rivals) == 1 else [word]
        differences = compare(word, rivals)
        rival_name = f"“{one_line(rivals[0].text, 30)}”" if len(rivals) == 1 else "the others, on average"
        self.summary.setText(_summary(sum(difference.amount for difference in differences), rival_name, by_fit))
        scale = max([_SMALLEST_SCALE, *(abs(difference.amount) for difference in differences)])
        names = (word.text, rivals[0].text)
        self.rows = [ReasonRow(difference, scale, names, self.jump_wanted.emit) for difference in differences]
        chart = QWidget()
        layout = column(*self.rows, STRETCH)
        layout.setSpacing(4)
        layout.setContentsMargins(0, 0, 4, 0)
        chart.setLayout(layout)
        self._scroll.setWidget(chart)

    def _show_features(self) -> None:
        FeaturesDialog(self, self._compared).open()


def _summary(lead: float, rival: str, by_fit: bool) -> str:
    if abs(lead) < 0.25:
        return f"It fits here about as well as {rival}." if by_fit else f"It ranks about level with {rival}."
    much = "much " if abs(lead) > 2 else ""
    if by_fit:
        return f"It fits here {much}{'better' if lead > 0 else 'less well'} than {rival}."
    return f"It ranks {much}{'higher' if lead > 0 else 'lower'} than {rival}."
