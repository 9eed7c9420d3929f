"""Line icons, drawn from SVG in the theme's text colour."""

from itertools import product

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from lexassist.gui.theme import colours
from lexassist.storage.folders import shipped

ICON_SIZE = QSize(20, 20)


def icon(name: str) -> QIcon:
    source = shipped(f"resources/icons/{name}.svg").read_bytes()
    renderer = QSvgRenderer(source.replace(b"currentColor", colours().text.encode()))
    drawn = QIcon()
    for scale, (mode, opacity) in product((1, 1.25, 1.5, 2, 3), ((QIcon.Mode.Normal, 1), (QIcon.Mode.Disabled, 0.4))):
        pixmap = QPixmap(ICON_SIZE * scale)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setOpacity(opacity)
            renderer.render(painter)
        drawn.addPixmap(pixmap, mode)
    return drawn


def application_icon() -> QIcon:
    return QIcon(str(shipped("resources/icons/lexassist.svg")))
