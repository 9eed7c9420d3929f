"""One reason in the chart, with its evidence."""

from collections.abc import Callable, Sequence
from itertools import cycle

from PySide6.QtWidgets import QWidget

from lexassist.gui.controls import STRETCH, button, column, count_of, label, row, scaled
from lexassist.gui.panel.bars import Bar
from lexassist.gui.panel.comparison import Difference
from lexassist.text.spans import Span


class ReasonRow(QWidget):
    def __init__(self, difference: Difference, scale: float, words: tuple[str, str], jump: Callable[[Span], None]):
        super().__init__()
        self.difference = difference
        side, tone = ("For", "good") if difference.amount >= 0 else ("Against", "bad")
        name = label(difference.name[:1].upper() + difference.name[1:])
        name.setFont(scaled(self.font(), bold=True))
        bar = Bar(120, signed=True)
        bar.show_share(difference.amount / scale, tone, f"{side}, by {abs(difference.amount):.2f}")
        layout = column(row(name, bar))
        layout.setSpacing(2)
        reasons = [(difference.own, words[0])]
        if difference.rival and not (difference.own and difference.own.detail == difference.rival.detail):
            reasons.append((difference.rival, words[1]))
        for reason, word in reasons:
            if reason and reason.detail:
                # Beside the rival's evidence, a sentence must say which word it is about.
                needs_name = len(reasons) > 1 and word.lower() not in reason.detail.lower()
                layout.addWidget(label(f"{word}: {reason.detail}" if needs_name else reason.detail, "muted"))
                if reason.places:
                    layout.addLayout(row(_jump_button(reason.places, jump), STRETCH))
        self.setLayout(layout)


def _jump_button(places: Sequence[Span], jump: Callable[[Span], None]) -> QWidget:
    turns = cycle(places)
    made = button(f"Show {count_of(len(places), 'place')}", lambda: jump(next(turns)), "Each click goes to the next.")
    made.setProperty("role", "link")
    return made
