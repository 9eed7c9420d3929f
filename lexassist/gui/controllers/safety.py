"""Keeps a recovery copy of unsaved work, offers what a dead window left, and notices a change on disk."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from lexassist.errors import InputError
from lexassist.formats import restore_document
from lexassist.gui.banners import Choices
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controllers.files import FileController
from lexassist.gui.file_watch import FileWatch
from lexassist.gui.prompts import ask
from lexassist.gui.workspace import Workspace
from lexassist.session.jobs import Job
from lexassist.storage.recovery import Draft, Recovery

_COPY_MS = 1000


class SafetyController(Controller):
    def __init__(self, parts: Workspace, files: FileController) -> None:
        super().__init__(parts)
        self._files, self._recovery = files, Recovery()
        self._abandoned: list[Recovery] = []
        self._disk = ThreadPoolExecutor(1)  # in order, and with no wait for the disk between two keystrokes
        self._copy_due = self.later(_COPY_MS, self._copy)
        self._file = FileWatch(self)
        self._file.changed.connect(self._check_disk)
        parts.buffer.edited.connect(lambda _: self._copy_due.isActive() or self._copy_due.start())
        parts.buffer.tracking_switched.connect(self._copy)
        parts.buffer.opened.connect(self._start_afresh)
        files.saved.connect(self._start_afresh)

    def offer_recovery(self) -> None:
        self._abandoned = Recovery.abandoned()
        self._offer_next()

    def close(self) -> None:
        """The writer has saved their work or given it up."""
        self._copy_due.stop()
        self._disk.shutdown()
        self._recovery.discard()
        for recovery in self._abandoned:
            recovery.release()

    def _start_afresh(self) -> None:
        self._copy()
        self.parts.banners.dismiss("disk")
        self._file.watch(self.parts.buffer.document.path)

    def _copy(self) -> None:
        document = self.parts.buffer.document
        self._on_disk(partial(self._recovery.write, document.draft()) if document.modified else self._recovery.discard)

    def _on_disk(self, work: Callable[[], None]) -> None:
        banners = self.parts.banners
        job = Job[None](self.parts.worker.dispatcher, lambda _: banners.dismiss("copy"), partial(banners.post, "copy"))
        self._disk.submit(job.run, lambda _: work())

    def _offer_next(self) -> None:
        if not self._abandoned:
            return
        recovery = self._abandoned[0]
        try:
            draft = recovery.read()
        except InputError as error:
            self.parts.banners.post("recovery", str(error), {"OK": partial(self._settle, recovery.release)})
            return
        name = f"“{draft.path.name}”" if draft.path else "an untitled document"
        choices: Choices = {
            "Recover": partial(self._recover, draft),
            "Discard": self._discard,
            "Later": partial(self._settle, recovery.release),
        }
        text = f"Your unsaved work on {name} was kept from {recovery.written:%d %B, %H:%M}."
        self.parts.banners.post("recovery", text, choices)

    def _recover(self, draft: Draft) -> None:
        if self._files.replace_with(restore_document(draft)):
            self._on_disk(self._recovery.discard)
            self._recovery = self._abandoned.pop(0)  # it holds this work already
            self._check_disk()
        self._offer_next()

    def _discard(self) -> None:
        if ask(self.parts.window, "Discard the unsaved work for good?", "Discard"):
            self._abandoned.pop(0).discard()
        self._offer_next()

    def _settle(self, action: Callable[[], None]) -> None:
        action()
        self._abandoned.pop(0)
        self._offer_next()

    def _keep_own_version(self) -> None:
        self.parts.buffer.document.keep_own_version()
        self.parts.window.setWindowModified(True)
        self._copy()

    def _check_disk(self) -> None:
        banners, keep = self.parts.banners, {"Keep my version": self._keep_own_version}
        if self._file.is_missing:
            text = "This file has been moved, renamed or deleted. Saving would write it under its old name."
            banners.post("disk", text, {"Save As…": self._files.save_as, **keep})
        elif self.parts.buffer.document.changed_on_disk():
            text = "Another program has changed this file on disk."
            banners.post("disk", text, {"Reload": self._files.reload, **keep})
        else:
            banners.dismiss("disk")
