"""A line of text in several colours, for the rows of a list. It is never read as HTML."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QPainter

from lexassist.gui.controls import scaled

Index = QModelIndex | QPersistentModelIndex
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class Piece(NamedTuple):
    text: str
    colour: str
    bold: bool = False
    struck: bool = False


def draw_pieces(painter: QPainter, area: QRect, pieces: Sequence[Piece]) -> None:
    """The first of three or more is what leads up to the point, so it is cut from the left to leave room."""
    room, plain = QRect(area), painter.font()
    for index, piece in enumerate(pieces):
        font = scaled(plain, bold=piece.bold)
        font.setStrikeOut(piece.struck)
        painter.setFont(font)
        painter.setPen(QColor(piece.colour))
        if index == 0 and len(pieces) > 2:
            text = painter.fontMetrics().elidedText(piece.text, Qt.TextElideMode.ElideLeft, room.width() * 2 // 5)
        else:
            text = painter.fontMetrics().elidedText(piece.text, Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, LEFT, text)
        room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(text))
    painter.setFont(plain)
