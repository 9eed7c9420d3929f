"""Light and dark colours. Widgets ask for them as they paint, so a change of palette is all that a theme needs."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QWidget

from lexassist.storage.folders import shipped


@dataclass(frozen=True)
class Colours:
    page: str
    window: str
    text: str
    muted: str
    line: str
    accent: str
    tint: str
    selection: str
    match: str
    good: str
    bad: str
    warning: str
    purple: str
    teal: str


LIGHT = Colours(
    page="#fdfcfa", window="#f3f2ee", text="#22252a", muted="#5d636d", line="#d6d4cd", accent="#1f5fc4",
    tint="#dde8fa", selection="#c3d8fa",
    match="#ffe9a3", good="#1c7443", bad="#c22a2a", warning="#a85500", purple="#8338c4", teal="#08737d",
)  # fmt: skip
DARK = Colours(
    page="#1c1e22", window="#26292e", text="#e4e4e1", muted="#a5abb5", line="#43474f", accent="#85b4ff",
    tint="#2b3c58", selection="#35507c",
    match="#5c4d14", good="#6fcf97", bad="#ff8a80", warning="#f5b056", purple="#cda1f5", teal="#5fd0da",
)  # fmt: skip

_STYLE = """
QToolBar {{ border: none; border-bottom: 1px solid {line}; background: {window}; padding: 3px 6px; spacing: 2px; }}
QStatusBar {{ border-top: 1px solid {line}; }}
QStatusBar::item {{ border: none; }}
QPlainTextEdit {{ background: {page}; selection-background-color: {selection}; selection-color: {text}; }}
QScrollBar:vertical {{ width: 12px; background: transparent; margin: 2px; }}
QScrollBar::handle:vertical {{ background: {line}; border-radius: 4px; min-height: 32px; }}
QScrollBar::handle:vertical:hover {{ background: {muted}; }}
QScrollBar::add-line:vertical, QScrollBar::sub-line:vertical {{ height: 0; }}
QScrollBar::add-page:vertical, QScrollBar::sub-page:vertical {{ background: none; }}
* {{ dialogbuttonbox-buttons-have-icons: 0; }}
QSplitter::handle {{ background: {line}; }}
QLabel[role="muted"] {{ color: {muted}; }}
QLabel[role="error"] {{ color: {bad}; }}
QLabel[role="card"] {{ background: {page}; border: 1px solid {line}; border-radius: 6px; padding: 6px 8px; }}
QFrame[role="section"] {{ border-top: 1px solid {line}; padding-top: 8px; }}
QFrame[role="banner"] {{ background: {tint}; border-bottom: 1px solid {line}; }}
QPushButton, QToolButton {{ border: 2px solid transparent; border-radius: 6px; padding: 3px; color: {text}; }}
QPushButton, QToolButton[role="button"] {{ background: {page}; border: 1px solid {line}; padding: 4px 11px; }}
QPushButton:hover, QToolButton:hover, QToolButton:checked {{ background: {tint}; }}
QPushButton:default {{ border-color: {accent}; }}
QPushButton[role="link"], QPushButton[role="heading"] {{ background: none; border: 2px solid transparent; padding: 0; }}
QPushButton[role="link"] {{ color: {accent}; }}
QPushButton[role="heading"] {{ font-weight: bold; }}
QPushButton[role="link"]:focus, QPushButton[role="heading"]:focus {{ border-color: {accent}; padding: 0; }}
QPushButton:focus, QToolButton[role="button"]:focus {{ border: 2px solid {accent}; padding: 3px 10px; }}
QToolButton:focus {{ border-color: {accent}; }}
QPushButton:disabled, QToolButton:disabled {{ color: {muted}; background: transparent; }}
QLineEdit {{ background: {page}; border: 1px solid {line}; border-radius: 6px; padding: 4px 6px; }}
QLineEdit:focus {{ border: 2px solid {accent}; padding: 3px 5px; }}
QCheckBox, QSlider {{ border: 2px solid transparent; border-radius: 4px; }}
QCheckBox::indicator, QAbstractItemView::indicator {{
    width: 13px; height: 13px; border: 1px solid {muted}; border-radius: 3px; background: {page};
}}
QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {{
    border-color: {accent}; background: {accent}; image: url("{tick}");
}}
QSlider::groove {{ height: 4px; border-radius: 2px; background: {line}; }}
QSlider::handle {{ width: 14px; margin: -5px 0; border-radius: 7px; background: {accent}; }}
QCheckBox:focus, QSlider:focus {{ border-color: {accent}; }}
QTreeView[role="flat"] {{ selection-background-color: {tint}; }}
QAbstractItemView[role="flat"] {{ border: 2px solid transparent; border-radius: 6px; background: {window}; }}
QAbstractItemView[role="flat"]:focus, QTableView:focus, QTreeView:focus {{ border-color: {accent}; }}
QTreeView::item {{ padding: 2px 8px 2px 2px; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {line}; }}
QTabBar::tab {{ padding: 7px 16px; color: {muted}; border: none; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QTabBar::tab:focus {{ background: {tint}; }}
QTabBar::close-button {{ image: url("{close}"); border-radius: 3px; }}
QTabBar::close-button:hover {{ background: {line}; }}
QProgressBar {{ border: none; border-radius: 3px; background: {line}; max-height: 6px; }}
QProgressBar::chunk {{ border-radius: 3px; background: {accent}; }}
"""


def colours() -> Colours:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def _palette(theme: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.window))
    for colour, roles in {
        theme.window: (role.Window, role.AlternateBase),
        theme.page: (role.Base, role.Button, role.ToolTipBase, role.HighlightedText),
        theme.text: (role.Text, role.WindowText, role.ButtonText, role.ToolTipText),
        theme.muted: (role.PlaceholderText,),
        theme.accent: (role.Highlight, role.Link, role.Accent),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.muted).lighter(130 if theme is LIGHT else 75))
    return palette


class Theme(QObject):
    """Keeps a window and its dialogs in the chosen colours, or in the system's."""

    changed = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._choice = "system"
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def choose(self, choice: str) -> None:
        self._choice = choice
        self._apply()

    def _apply(self) -> None:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme = DARK if self._choice == "dark" or (self._choice == "system" and system_is_dark) else LIGHT
        QGuiApplication.setPalette(_palette(theme))
        tick = shipped(f"resources/icons/tick-{'dark' if theme is DARK else 'light'}.svg")
        close = shipped("resources/icons/close.svg")
        self._window.setStyleSheet(_STYLE.format(tick=tick.as_posix(), close=close.as_posix(), **vars(theme)))
        self.changed.emit()
