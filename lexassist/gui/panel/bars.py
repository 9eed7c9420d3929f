"""The panel's horizontal bars."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from lexassist.gui.theme import colours

_THICKNESS = 6


def draw_bar(painter: QPainter, area: QRectF, start: float, end: float, colour: str) -> None:
    """A track across the middle of the area, filled between two shares of its width."""
    track = QRectF(area.left(), area.center().y() - _THICKNESS / 2, area.width(), _THICKNESS)
    low, high = sorted((start, end))
    filled = track.adjusted(low * track.width(), 0, (high - 1) * track.width(), 0)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    for rect, paint in ((track, colours().line), (filled, colour)):
        painter.setBrush(QColor(paint))
        painter.drawRoundedRect(rect, _THICKNESS / 2, _THICKNESS / 2)


class Bar(QWidget):
    """Fills from the left, or from the middle either way if it is `signed`."""

    def __init__(self, width: int, *, signed: bool = False) -> None:
        super().__init__()
        self._signed, self._share, self._tone = signed, 0.0, "accent"
        self.setFixedSize(width, 14)

    def show_share(self, share: float, tone: str, description: str) -> None:
        self._share, self._tone = share, tone
        self.setAccessibleName(description)
        self.setToolTip(description)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        start, end = (0.5, 0.5 + self._share / 2) if self._signed else (0, self._share)
        with QPainter(self) as painter:
            draw_bar(painter, QRectF(self.rect()), start, end, getattr(colours(), self._tone))
            if self._signed:
                painter.fillRect(self.width() // 2, 0, 1, self.height(), QColor(colours().muted))
