"""Notices what other programs do to one file."""

import os
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

_SETTLE_MS = 400  # for the other program to finish writing


class FileWatch(QObject):
    changed = Signal()  # the file was written, replaced, removed or made

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._path: Path | None = None
        self._settled = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settled.timeout.connect(self._announce)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(lambda _: self._settled.start())
        self._watcher.directoryChanged.connect(lambda _: self.is_missing or self._settled.start())

    @property
    def is_missing(self) -> bool:
        return self._path is not None and not os.path.exists(self._path)  # noqa: PTH110 (Path.exists fails if locked)

    def watch(self, path: Path | None) -> None:
        """A missing file is awaited in its folder."""
        self._path = path
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if path:
            self._watcher.addPath(str(path.parent if self.is_missing else path))

    def _announce(self) -> None:
        self.watch(self._path)  # a file that is replaced, as by an atomic save, drops out of the watcher
        self.changed.emit()
