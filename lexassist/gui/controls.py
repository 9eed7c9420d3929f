"""Standard controls as this program uses them: named for screen readers, and showing a writer's text as typed."""

import sys
from collections.abc import Callable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLabel, QLayout, QPushButton, QVBoxLayout, QWidget

from lexassist.gui.stand_ins import displayed
from lexassist.text.spans import Span

STRETCH = None
DIGIT_MODIFIER = "Cmd" if sys.platform == "darwin" else "Alt"  # with a digit, it uses a word from outside the list


def named[W: QWidget](widget: W, name: str) -> W:
    widget.setAccessibleName(name)
    return widget


def label(text: str = "", role: str = "", *, wrap: bool = True, rich: bool = False) -> QLabel:
    """`role` picks a look in the theme. Text for a `rich` label must be escaped."""
    made = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.RichText if rich else Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    if wrap:
        made.setMinimumWidth(1)  # or one very long word would widen the window
    return made


def button(text: str, action: Callable[[], object], tip: str = "") -> QPushButton:
    made = named(QPushButton(literal(text), autoDefault=False), text)
    made.setToolTip(tooltip(tip))
    made.clicked.connect(lambda: action())
    return made


def row(*members: QWidget | QLayout | None, margin: int = 0) -> QBoxLayout:
    return _fill(QHBoxLayout(), members, margin)


def column(*members: QWidget | QLayout | None, margin: int = 0) -> QBoxLayout:
    return _fill(QVBoxLayout(), members, margin)


def _fill(box: QBoxLayout, members: tuple[QWidget | QLayout | None, ...], margin: int) -> QBoxLayout:
    box.setContentsMargins(margin, margin, margin, margin)
    for member in members:
        if member is STRETCH:
            box.addStretch(1)
        elif isinstance(member, QLayout):
            box.addLayout(member)
        else:
            box.addWidget(member)
    return box


def scaled(font: QFont, factor: float = 1, *, bold: bool = False) -> QFont:
    made = QFont(font)
    made.setPointSizeF(font.pointSizeF() * factor)
    made.setBold(bold)
    return made


def literal(text: str) -> str:
    """For a button or menu, where `&` would make a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so make it certain."""
    return f"<p>{escape(text)}</p>" if text else ""


def one_line(text: str, limit: int = 60) -> str:
    line = " ".join(displayed(text[: 4 * limit]).split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def surroundings(text: str, span: Span, reach: int, within: Span | None = None) -> tuple[str, str]:
    """The words before and after a span, up to `reach` characters each way, on one line."""
    low, high = within or (0, len(text))
    start, end = max(span.start - reach, low), min(span.end + reach, high)
    before, after = (displayed(part).replace("\n", " ") for part in (text[start : span.start], text[span.end : end]))
    if start > low:
        before = "…" + before.split(" ", 1)[-1]
    if end < high:
        after = after.rsplit(" ", 1)[0] + "…"
    return before, after


def count_of(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
