"""Line and paragraph spacing, which Qt's fast plain-text layout does not have."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QTextBlock, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout

_LINE_HEIGHT = 1.65  # in font sizes


class SpacedLayout(QPlainTextDocumentLayout):
    """Moves the lines apart after Qt has broken them. Qt asks for a block's rectangle before any use of its lines."""

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.paragraph_gaps = False  # for formats that have no blank line between paragraphs
        self._leading = self._gap = 0.0

    def fit_font(self, metrics: QFontMetricsF, pixel_size: int) -> None:
        self._leading = 2 * max(round((_LINE_HEIGHT * pixel_size - metrics.height()) / 2), 2)
        self._gap = round(0.7 * pixel_size)

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        rect = super().blockBoundingRect(block)
        if rect.isNull():
            return rect
        layout = block.layout()
        if layout.lineAt(0).y() == 0:  # freshly laid out
            y = self._leading / 2
            for index in range(layout.lineCount()):
                line = layout.lineAt(index)
                line.setPosition(QPointF(line.x(), y))
                y += line.height() + self._leading
            rect = super().blockBoundingRect(block)
        return rect.adjusted(0, 0, 0, self._leading / 2 + (self._gap if self.paragraph_gaps else 0))


def onto_line(block: QTextBlock, y: float) -> float:
    """The middle of the line nearest to a height in a block. Qt sends a click between lines to the end of one."""
    layout = block.layout()
    middles = (layout.lineAt(index).rect().center().y() for index in range(layout.lineCount()))
    return min(middles, key=lambda middle: abs(middle - y), default=y)
