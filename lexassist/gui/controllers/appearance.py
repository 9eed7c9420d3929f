"""Theme, type, zoom and the window's shape, as the preferences have them."""

from PySide6.QtCore import QByteArray, QMargins, QRect, QSize

from lexassist.gui.controllers.controller import Controller
from lexassist.gui.dialogs.preferences import PreferencesDialog
from lexassist.gui.theme import Theme
from lexassist.gui.workspace import Workspace
from lexassist.storage.settings import ZOOM_PERCENTS, Settings

_WHEEL_NOTCH = 120
_FIRST_SIZE = QSize(1240, 840)
_FRAME = QMargins(8, 40, 8, 8)  # room for the title bar and borders, whose size is unknown until the window shows


def first_geometry(available: QRect) -> QRect:
    """The first window's place: centred on the screen, with its frame inside the available area."""
    room = available.marginsRemoved(_FRAME)
    size = room.size().boundedTo(_FIRST_SIZE)
    spare = room.size() - size
    return QRect(room.x() + spare.width() // 2, room.y() + spare.height() // 2, size.width(), size.height())


class Appearance(Controller):
    def __init__(self, parts: Workspace) -> None:
        super().__init__(parts)
        self.theme = Theme(parts.window)
        self._applied: Settings | None = None
        self._wheel = 0
        now = parts.preferences.now
        parts.preferences.changed.connect(self._apply)
        parts.page.zoom_wanted.connect(self._turn_wheel)
        self.theme.changed.connect(self._set_type)
        self._apply()
        if not parts.window.restoreGeometry(QByteArray.fromBase64(now.window_geometry.encode(errors="replace"))):
            parts.window.setGeometry(first_geometry(parts.window.screen().availableGeometry()))
        width = min(max(now.panel_width, 0), parts.window.width() // 2)
        parts.splitter.setSizes([parts.window.width() - width, width])

    def zoom(self, steps: int) -> None:
        """No steps goes back to the chosen size."""
        percent = self.parts.preferences.now.zoom + steps * ZOOM_PERCENTS.step if steps else 100
        if percent in ZOOM_PERCENTS:
            self.parts.preferences.change(zoom=percent)
            self.parts.status.note(f"Zoom {percent}%")

    def toggle_panel(self) -> None:
        self.parts.preferences.change(panel_shown=not self.parts.preferences.now.panel_shown)

    def show_overview(self) -> None:
        self.parts.show_tab(self.parts.overview)
        self.parts.overview.list.setFocus()

    def edit_preferences(self) -> None:
        dialog = PreferencesDialog(self.parts.window, self.parts.preferences.now)
        dialog.accepted.connect(lambda: self.parts.preferences.change(**dialog.values()))
        dialog.open()

    def remember_window(self) -> None:
        geometry = bytes(self.parts.window.saveGeometry().toBase64().data()).decode()
        width = self.parts.splitter.sizes()[1] or self.parts.preferences.now.panel_width
        self.parts.preferences.change(window_geometry=geometry, panel_width=width)

    def _turn_wheel(self, angle: int) -> None:
        self._wheel += angle
        if abs(self._wheel) >= _WHEEL_NOTCH:  # a touchpad sends many small turns
            self.zoom(1 if self._wheel > 0 else -1)
            self._wheel = 0

    def _apply(self) -> None:
        was, now = self._applied, self.parts.preferences.now
        self._applied = now
        if not was or was.theme != now.theme:
            self.theme.choose(now.theme)
        elif (was.font_family, was.font_size, was.zoom) != (now.font_family, now.font_size, now.zoom):
            self._set_type()
        self.parts.panel.setVisible(now.panel_shown)

    def _set_type(self) -> None:
        now = self.parts.preferences.now
        self.parts.page.set_typeface(now.font_family, now.font_size * now.zoom / 100)
        self.parts.styler.refresh()
