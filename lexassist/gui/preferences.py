"""The settings in force. Each change is saved at once."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from lexassist.errors import InputError
from lexassist.storage.settings import Settings, load_settings, save_settings


class Preferences(QObject):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.now = Settings()
        self._problem = ""

    def load(self) -> None:
        try:
            self.now = load_settings()
        except InputError as error:
            self._report(error)

    def change(self, **values: Any) -> None:
        """Only these values are written, so that another window's choices survive."""
        before, self.now = self.now, replace(self.now, **values)
        if self.now != before:
            try:
                save_settings(replace(load_settings(), **values))
            except InputError as error:
                self._report(error)
            self.changed.emit()

    def _report(self, error: InputError) -> None:
        if str(error) != self._problem:
            self._problem = str(error)
            self.failed.emit(self._problem)
