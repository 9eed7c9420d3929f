"""One reason: a whole sentence beside its bar."""

from collections.abc import Callable, Sequence
from itertools import cycle

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from lexassist.engine.explain.explanations import Point
from lexassist.gui.controls import STRETCH, button, column, count_of, label, row
from lexassist.gui.panel.bars import Bar
from lexassist.text.spans import Span

_BAR_WIDTH = 44


class ReasonRow(QWidget):
    """`scale` is the amount that fills the bar. `places` in the document get a link."""

    def __init__(self, point: Point, scale: float, jump: Callable[[Span], None], places: Sequence[Span] = ()) -> None:
        super().__init__()
        self.point = point
        side, tone = ("For", "good") if point.amount >= 0 else ("Against", "bad")
        bar = Bar(_BAR_WIDTH, signed=True)
        bar.setFixedHeight(self.fontMetrics().height())
        bar.show_share(point.amount / scale, tone, f"{point.topic}. {side}, by {abs(point.amount):.2f}")
        self.sentence = label(point.sentence)
        self.sentence.setAccessibleName(f"{side}: {point.sentence}")
        self.jump_button = _jump_button(places, jump) if places else None
        texts = column(self.sentence)
        texts.setSpacing(0)
        if self.jump_button:
            texts.addLayout(row(self.jump_button, STRETCH))
        layout = row(bar, texts)
        layout.setAlignment(bar, Qt.AlignmentFlag.AlignTop)
        layout.setStretch(1, 1)
        self.setLayout(layout)


def _jump_button(places: Sequence[Span], jump: Callable[[Span], None]) -> QPushButton:
    turns = cycle(dict.fromkeys(places))
    name = f"Show {count_of(len(set(places)), 'place')}"
    made = button(name, lambda: jump(next(turns)), "Go to each in the document, in turn.")
    made.setProperty("role", "link")
    return made
