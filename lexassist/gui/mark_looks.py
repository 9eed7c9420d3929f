"""How each kind of mark is named and drawn. Kinds differ in shape as well as colour."""

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap

from lexassist.engine.results import FindingKind
from lexassist.gui.icons import ICON_SIZE
from lexassist.gui.theme import colours


@dataclass(frozen=True)
class Look:
    """`tone` names one of the theme's colours."""

    title: str
    tone: str
    shape: str

    @property
    def colour(self) -> QColor:
        return QColor(getattr(colours(), self.tone))

    def draw(self, painter: QPainter, word: QRectF, baseline: float) -> None:
        """Mark the word that fills this rectangle."""
        unit = max(word.height() / 24, 1)
        y = round(baseline + 4 * unit) + 0.5
        under = QLineF(word.left(), y, word.right(), y)
        pen = QPen(self.colour, unit, c=Qt.PenCapStyle.FlatCap)
        if dashes := _DASHES.get(self.shape):
            pen.setWidthF(2 * unit)
            pen.setDashPattern(dashes)
            under.translate(0, 0.5)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen)
        if self.shape == "box":
            painter.drawRoundedRect(word.adjusted(-1.5, 0.5, 1.5, -0.5), 4, 4)
        elif self.shape == "zigzag":
            steps = range(int(word.width() / (2.5 * unit)) + 1)
            painter.drawPolyline([QPointF(word.left() + 2.5 * unit * i, y + 1.3 * unit * (-1) ** i) for i in steps])
        elif self.shape == "caret":
            tip = QPointF(word.left() - 2 * unit, y - 3 * unit)
            painter.drawPolyline([tip + QPointF(-3, 5) * unit, tip, tip + QPointF(3, 5) * unit])
            painter.drawLine(under)
        elif self.shape == "struck":
            painter.drawLines([under, under.translated(0, -9 * unit)])
        elif self.shape == "double":
            painter.drawLines([under.translated(0, -unit), under.translated(0, 2 * unit)])
        else:
            painter.drawLine(under)

    def icon(self) -> QIcon:
        pixmap = QPixmap(ICON_SIZE * 2)
        pixmap.setDevicePixelRatio(2)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.draw(painter, QRectF(2, 4, 16, 12), 6)
        return QIcon(pixmap)


# Lengths of ink and gap, in line widths.
_DASHES: dict[str, list[float]] = {"thick": [1000, 1], "dashed": [3, 1.5], "dotted": [1, 1], "dash-dot": [4, 1, 1, 1]}

# None is the writer's own mark.
LOOKS: dict[FindingKind | None, Look] = {
    None: Look("Marked by you", "accent", "box"),
    FindingKind.SPELLING: Look("Spelling", "bad", "zigzag"),
    FindingKind.DOUBTFUL: Look("Doubtful", "warning", "thick"),
    FindingKind.MISSING: Look("Missing word", "warning", "caret"),
    FindingKind.EXTRA: Look("Extra word", "warning", "struck"),
    FindingKind.GLOSSARY: Look("Glossary", "purple", "double"),
    FindingKind.INCONSISTENT: Look("Inconsistent", "teal", "dashed"),
    FindingKind.WORDY: Look("Wordy or informal", "good", "dash-dot"),
    FindingKind.REPEATED: Look("Repeated", "accent", "dotted"),
    FindingKind.PLAIN: Look("Plain", "good", "thin"),
}
