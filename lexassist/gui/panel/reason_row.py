"""One reason in the chart. Its evidence takes one line until it is opened."""

from collections.abc import Callable, Sequence
from itertools import cycle

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from lexassist.gui.controls import STRETCH, button, column, count_of, label, row
from lexassist.gui.panel.bars import Bar
from lexassist.gui.panel.comparison import Difference
from lexassist.text.spans import Span


class ReasonRow(QWidget):
    """`words` are the one that is explained and its rival."""

    def __init__(self, difference: Difference, scale: float, words: tuple[str, str], jump: Callable[[Span], None]):
        super().__init__()
        self.difference = difference
        self._lines = _evidence(difference, words)
        self.is_open = False
        side, tone = ("For", "good") if difference.amount >= 0 else ("Against", "bad")
        strength = f"{side}, by {abs(difference.amount):.2f}"
        self._name = button(difference.name, self.toggle)
        self._name.setProperty("role", "heading")
        self._name.setAccessibleName(f"{difference.name}: {strength}")
        self._name.setAccessibleDescription(" ".join(self._lines))
        bar = Bar(110, signed=True)
        bar.show_share(difference.amount / scale, tone, strength)
        places = [place for reason in (difference.own, difference.rival) if reason for place in reason.places]
        self.jump_button = _jump_button(places, jump) if places else None
        self.evidence = label(role="muted")
        self.evidence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.evidence.setContentsMargins(2, 0, 0, 0)
        layout = column(row(self._name, STRETCH, *filter(None, [self.jump_button]), bar), self.evidence)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._show_evidence()

    def toggle(self) -> None:
        self.is_open = not self.is_open
        self._show_evidence()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.toggle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_evidence()

    def _show_evidence(self) -> None:
        first = self.fontMetrics().elidedText(" ".join(self._lines), Qt.TextElideMode.ElideRight, self.width() - 6)
        self.evidence.setWordWrap(self.is_open)
        self.evidence.setText("\n".join(self._lines) if self.is_open else first)
        self._name.setText(f"{'▾' if self.is_open else '▸'} {self.difference.name}")


def _evidence(difference: Difference, words: tuple[str, str]) -> list[str]:
    sides = zip((difference.own, difference.rival), words, strict=True)
    details = {reason.detail: word for reason, word in sides if reason and reason.detail}
    # Beside the rival's evidence, a sentence must say which word it is about.
    return [f"{word}: {text}" if len(details) > 1 and "“" not in text else text for text, word in details.items()]


def _jump_button(places: Sequence[Span], jump: Callable[[Span], None]) -> QPushButton:
    turns = cycle(dict.fromkeys(places))
    made = button(
        count_of(len(set(places)), "place"), lambda: jump(next(turns)), "Go to each in the document, in turn."
    )
    made.setProperty("role", "link")
    return made
