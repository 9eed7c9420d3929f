"""The settings in force. Each change is saved at once."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from lexassist.errors import InputError
from lexassist.storage.settings import Settings, change_settings, load_settings

_RECENT = 10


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
        """Only the values that differ here are written, so that another window's choices survive."""
        if news := {name: value for name, value in values.items() if value != getattr(self.now, name)}:
            self._make(lambda settings: replace(settings, **news))

    def add_recent_file(self, path: Path) -> None:
        def add(settings: Settings) -> Settings:
            return replace(settings, recent_files=tuple(dict.fromkeys([str(path), *settings.recent_files]))[:_RECENT])

        if add(self.now) != self.now:
            self._make(add)

    def _make(self, change: Callable[[Settings], Settings]) -> None:
        self.now = change(self.now)
        try:
            change_settings(change)
        except InputError as error:
            self._report(error)
        self.changed.emit()

    def _report(self, error: InputError) -> None:
        if str(error) != self._problem:
            self._problem = str(error)
            self.failed.emit(self._problem)
