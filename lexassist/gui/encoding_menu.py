"""A text file's encoding in the status bar, and the menu that reads the file again in another."""

import codecs
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton

from lexassist.formats import Document

_ENCODINGS = {
    "UTF-8": "Unicode",
    "Windows-1252": "Western European",
    "Mac-Roman": "Western European",
    "ISO-8859-15": "Western European",
    "Windows-1250": "Central European",
    "ISO-8859-2": "Central European",
    "Windows-1257": "Baltic",
    "Windows-1251": "Cyrillic",
    "KOI8-R": "Cyrillic",
    "Windows-1253": "Greek",
    "Windows-1254": "Turkish",
    "Windows-1255": "Hebrew",
    "Windows-1256": "Arabic",
    "Windows-1258": "Vietnamese",
    "GB18030": "Simplified Chinese",
    "Big5": "Traditional Chinese",
    "Shift-JIS": "Japanese",
    "EUC-KR": "Korean",
}


class EncodingMenu(QMenu):
    def __init__(self, button: QToolButton, reopen: Callable[[str], None]) -> None:
        super().__init__("Reopen with En&coding", button)
        self._button, self._reopen, self._current = button, reopen, ""
        self.aboutToShow.connect(self._list_encodings)
        button.setMenu(self)

    def show_encoding_of(self, document: Document) -> None:
        encoding = document.encoding or ""
        self._current = next((name for name in _ENCODINGS if _is_same(name, encoding)), encoding.upper())
        self._button.setText(self._current)
        self._button.setVisible(bool(encoding))
        for control in (self._button, self.menuAction()):
            control.setEnabled(bool(encoding and document.path))

    def _list_encodings(self) -> None:
        self.clear()
        for name, script in _ENCODINGS.items():
            action = self.addAction(f"{script} ({name})", partial(self._reopen, name))
            action.setCheckable(True)
            action.setChecked(name == self._current)


def _is_same(name: str, encoding: str) -> bool:
    return bool(encoding) and codecs.lookup(name).name == codecs.lookup(encoding).name
