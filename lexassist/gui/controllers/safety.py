"""Keeps a recovery copy of each unsaved file, offers what a dead window left, and notices a change on disk."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import count

from lexassist.errors import InputError
from lexassist.formats.project.restoring import restore_project
from lexassist.gui.banners import Choices
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controllers.saving import Saving
from lexassist.gui.file_watch import FileWatch
from lexassist.gui.prompts import ask
from lexassist.gui.workspace import Workspace
from lexassist.session.jobs import Job
from lexassist.session.open_document import OpenDocument
from lexassist.storage.recovery import Draft, Recovery

_COPY_MS = 1000


class SafetyController(Controller):
    """`reload` reads the page's file again."""

    def __init__(self, parts: Workspace, saving: Saving, reload: Callable[[], None]) -> None:
        super().__init__(parts)
        self._saving, self._reload, self._recovery = saving, reload, Recovery()
        self._abandoned: list[Recovery] = []  # still to be offered
        self._recovered: list[Recovery] = []
        self._numbers: dict[OpenDocument, int] = defaultdict(count().__next__)  # of the files that have a draft
        self._uncopied: set[OpenDocument] = set()
        self._disk = ThreadPoolExecutor(1)  # in order, and with no wait for the disk between two keystrokes
        self._copy_due = self.later(_COPY_MS, self._copy)
        self._file = FileWatch(self)
        self._file.changed.connect(self._check_disk)
        parts.project.edited.connect(lambda file, _: self._copy_soon(file))
        parts.buffer.tracking_switched.connect(lambda: self._copy(parts.current))
        parts.buffer.opened.connect(self._watch)
        parts.files.rearranged.connect(lambda: self._copy(*self._numbers))
        saving.saved.connect(self._copy)
        saving.finished.connect(self._watch)

    def offer_recovery(self) -> None:
        self._abandoned = Recovery.abandoned()
        self._offer_next()

    def close(self) -> None:
        """The writer has saved their work or given it up."""
        self._copy_due.stop()
        self._disk.shutdown()
        self._recovery.discard()
        for recovery in (*self._abandoned, *self._recovered):
            recovery.release()

    def _watch(self) -> None:
        self._file.watch(self.parts.buffer.document.path)
        self._check_disk()

    def _copy_soon(self, file: OpenDocument) -> None:
        self._uncopied.add(file)
        if not self._copy_due.isActive():
            self._copy_due.start()

    def _copy(self, *files: OpenDocument, then: Callable[[], None] = lambda: None) -> None:
        """Bring the drafts of these files, and of those just edited, up to date. `then` follows only a success."""
        work = self.parts.files
        root = work.root if work.are_several else None
        steps: list[Callable[[], None]] = []
        due = self._uncopied.union(files)
        for file in [*filter(due.__contains__, work.all), *due.difference(work.all)]:  # numbered in reading order
            if file.document.modified and file in work.all:
                draft = replace(file.document.draft(), project=root)
                steps.append(partial(self._recovery.write, draft, self._numbers[file]))
            elif file in self._numbers:
                steps.insert(0, partial(self._recovery.remove, self._numbers.pop(file)))
        self._uncopied.clear()

        def failed(problem: str) -> None:
            self._uncopied.update(self._numbers)
            self.parts.banners.post("copy", problem)

        job = Job[object](self.parts.worker.dispatcher, lambda _: self.parts.banners.dismiss("copy"), failed)
        self._disk.submit(job.run, lambda _: [step() for step in (*steps, then)])

    def _offer_next(self) -> None:
        if not self._abandoned:
            return
        recovery, drafts, problem = self._abandoned[0], {}, ""
        for number in recovery.numbers:
            try:
                drafts[number] = recovery.read(number)
            except InputError as error:
                problem = f" {error}"
        if not drafts:
            self.parts.banners.post("recovery", problem.strip(), {"OK": partial(self._settle, recovery.release)})
            return
        first, *others = drafts.values()
        name = f"“{first.path.name}”" if first.path else "an untitled document"
        name += f" and {len(others):,} other file{'s' * (len(others) > 1)}" * bool(others)
        choices: Choices = {
            "Recover": partial(self._recover, drafts),
            "Discard": self._discard,
            "Later": partial(self._settle, recovery.release),
        }
        text = f"Your unsaved work on {name} was kept from {recovery.written:%d %B, %H:%M}.{problem}"
        self.parts.banners.post("recovery", text, choices)

    def _recover(self, drafts: Mapping[int, Draft]) -> None:
        """The dead window's drafts go once this one has its own. One that could not be read stays."""
        if self._saving.may_discard():
            recovery, files = self._abandoned.pop(0), self.parts.files
            self._recovered.append(recovery)
            files.open(*restore_project([*drafts.values()]))

            def forget() -> None:
                for number in drafts:
                    recovery.remove(number)

            self._copy(*files.modified, then=forget)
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
        self._copy(self.parts.current)

    def _check_disk(self) -> None:
        banners, keep = self.parts.banners, {"Keep my version": self._keep_own_version}
        if self._file.is_missing:
            text = "This file has been moved, renamed or deleted. Saving would write it under its old name."
            banners.post("disk", text, {"Save As…": self._saving.save_as, **keep})
        elif self.parts.buffer.document.changed_on_disk():
            text = "Another program has changed this file on disk."
            banners.post("disk", text, {"Reload": self._reload, **keep})
        else:
            banners.dismiss("disk")
