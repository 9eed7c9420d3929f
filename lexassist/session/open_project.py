"""The files that a writer is working on, analysed as one work, with their marks kept up to date by the worker."""

from __future__ import annotations

import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from lexassist.engine.options import Level
from lexassist.formats import Document
from lexassist.session.background_analysis import BackgroundAnalysis, Snapshot, SweepReport, TextSummary
from lexassist.session.events import Event
from lexassist.session.jobs import Job
from lexassist.session.marks import Mark
from lexassist.session.open_document import OpenDocument
from lexassist.session.worker import Worker
from lexassist.storage.marks import DocumentStyle, orphaned_marks
from lexassist.text.joined import JoinedOffsets
from lexassist.text.patch import Patch
from lexassist.text.progress import Progress, silent
from lexassist.text.spans import Span

if TYPE_CHECKING:
    from lexassist.engine.analysis import Analysis

_LEAST_PASTE = 100  # characters; a shorter edit may have been typed


class OpenProject:
    """Any number of them may share a worker. Use it from the thread of the worker's dispatcher.

    The client edits a file's `document`, reports each edit to `follow`, and calls `analyse` when it wants new marks.
    Results about any revision but the current one are dropped. Marks count in their own file. The analysis counts in
    the joined text of all the files, which `offsets` converts; for a single file the two are the same.
    """

    def __init__(self, worker: Worker) -> None:
        self.files: Sequence[OpenDocument] = ()
        self.revision = 0
        self.report: SweepReport | None = None
        self.style = DocumentStyle()
        self.restyled: Event[[]] = Event()
        self.edited: Event[[OpenDocument, Patch]] = Event()
        self.marks_changed: Event[[OpenDocument]] = Event()
        self.summarised: Event[[TextSummary]] = Event()
        self.swept: Event[[SweepReport]] = Event()
        self.store_failed: Event[[str]] = Event()
        self._worker = worker
        self._guess_number = self._changed_since_guess = 0
        self._offsets: JoinedOffsets | None = None
        self._jobs: WeakSet[Job[Any]] = WeakSet()
        self._background = self._new_background()

    @property
    def is_fresh(self) -> bool:
        """Whether the marks are complete for the text as it stands."""
        return self.report is not None and self.report.finished and self.report.revision == self.revision

    @property
    def offsets(self) -> JoinedOffsets:
        self._offsets = self._offsets or JoinedOffsets(file.document.text for file in self.files)
        return self._offsets

    @property
    def level(self) -> Level:
        """The work's own, or else that of the preferences."""
        configuration = self._worker.configuration
        return Level(self.style.level or (configuration.options.level if configuration else Level.NORMAL))

    def load(self, documents: Iterable[Document]) -> None:
        """Turn to another work."""
        self.close()
        self.files, self.report, self._background = (), None, self._new_background()
        self._changed_since_guess = 0
        self._worker.add(self._background)
        self.arrange(documents)

    def arrange(self, documents: Iterable[Document]) -> None:
        """Make these the files of the work, in reading order. The new ones get their stored marks."""
        self._next_revision()
        known, orphans = {file.document: file for file in self.files}, cache(orphaned_marks)
        self.files = [known.get(document) or OpenDocument(document) for document in documents]
        for file in self.files:
            if file.document not in known:
                file.store.failed.connect(self.store_failed.emit)
                file.store.restore(orphans)
                file.marks.changed.connect(partial(self.marks_changed.emit, file))
        self._share_ignores()
        self.style = self._stored_style()

    def close(self) -> None:
        self._next_revision()
        self._worker.remove(self._background)

    def follow(self, file: OpenDocument, patch: Patch) -> None:
        """The file has just been edited. Marks move with their words, and open requests are cancelled."""
        self._next_revision()
        file.follow(patch)
        size = sum(len(edit.text) for edit in patch.edits)
        self._changed_since_guess += size
        if size >= _LEAST_PASTE:
            self.reconsider_genre()
        self.edited.emit(file, patch)

    def analyse(self) -> None:
        """Hand the current text to the worker, in place of any that it has not read yet."""
        documents = [file.document for file in self.files]
        styles = [document.snapshot_styles() for document in documents] if self.summarised.listeners else None
        prose = [document.snapshot() for document in documents]
        self._background.latest = Snapshot(self.revision, prose, styles, self.style, self._guess_number)
        self.look_at(self._background.visible)

    def set_style(self, style: DocumentStyle) -> None:
        """It is stored with every file, so that a chapter keeps it when it is opened alone."""
        for file in self.files:
            file.store.set_style(style)
        self._restyle()

    def reconsider_genre(self) -> None:
        """Have the kind of text guessed again, if half of the text is new. Call it on a save, never on a keystroke."""
        if 2 * self._changed_since_guess >= sum(len(file.document.text) for file in self.files):
            self._guess_number, self._changed_since_guess = self._guess_number + 1, 0

    def look_at(self, visible: Span) -> None:
        """Have this work swept before the others, starting from this part."""
        self._background.visible, self._background.last_used = visible, time.monotonic()
        self._worker.wake()

    def rank_ahead(self, spans: Iterable[Span]) -> None:
        """Rank these words when there is time, so that a request for one of them is quick."""
        self._background.to_rank = deque((self.revision, span) for span in spans)
        self._worker.wake()

    def ask[T](
        self,
        work: Callable[[Analysis, Progress], T],
        done: Callable[[T], object],
        failed: Callable[[str], object],
        progress: Progress | None = None,
    ) -> Job[T]:
        """Run `work` on the analysis of the current text. With `progress` it is a long request, which others pass."""
        background = self._background
        if not background.latest or background.latest.revision != self.revision:
            self.analyse()
        job = Job[T](self._worker.dispatcher, done, failed, progress or silent)
        self._jobs.add(job)
        self._worker.submit(
            lambda assistant, report: work(background.analysis(assistant), report),
            job,
            is_long=progress is not None,
            document=background,
        )
        return job

    def mark_after(self, file: OpenDocument, span: Span, *, backwards: bool) -> tuple[OpenDocument, Mark] | None:
        """The next mark, going on through the other files and round the end of the work."""
        here, step = self.files.index(file), -1 if backwards else 1
        for distance in range(len(self.files) + 1):
            other = self.files[(here + step * distance) % len(self.files)]
            for mark in other.marks.all()[::step]:
                if distance or (mark.span < span if backwards else mark.span > span):
                    return other, mark
        return None

    def set_ignored(self, file: OpenDocument, word: str, ignored: bool) -> None:
        """Ignore a word throughout the work. It is stored with every file, so that it holds in one opened alone."""
        for each in self.files:
            if each.marks.ignores(word) != ignored:
                is_touched = each.is_touched or each is file
                each.marks.set_ignored(word, ignored)
                each.is_touched = is_touched
        self._share_ignores()

    def set_always_ignored(self, file: OpenDocument, word: str, ignored: bool) -> None:
        file.store.set_always_ignored(word, ignored)
        for other in self.files:
            if other.marks.always_ignored != file.marks.always_ignored:
                other.marks.set_always_ignored(file.marks.always_ignored)

    def catch_up(self) -> None:
        """Merge in the choices that were made in other windows and servers."""
        for file in self.files:
            file.store.catch_up()
        self._share_ignores()
        self._restyle()

    def _stored_style(self) -> DocumentStyle:
        return next((file.store.style for file in self.files if file.store.style != DocumentStyle()), DocumentStyle())

    def _restyle(self) -> None:
        if (style := self._stored_style()) != self.style:
            self.style = style
            self.revision += 1  # the text is the same, so open requests go on
            self.analyse()
            self.restyled.emit()

    def _share_ignores(self) -> None:
        counts = Counter(word for file in self.files for word in file.marks.ignored)
        for file in self.files:
            file.marks.set_ignored_elsewhere(frozenset(counts - Counter(file.marks.ignored)))

    def _new_background(self) -> BackgroundAnalysis:
        post = self._worker.dispatcher.post
        return BackgroundAnalysis(partial(post, self._take_summary), partial(post, self._take_report))

    def _next_revision(self) -> None:
        self.revision += 1
        self._offsets = None
        for job in self._jobs:
            job.cancel()
        self._jobs.clear()

    def _take_summary(self, summary: TextSummary) -> None:
        if summary.revision == self.revision:
            for file, own in zip(self.files, summary.files, strict=True):
                file.summary = own
            self.summarised.emit(summary)

    def _take_report(self, report: SweepReport) -> None:
        if report.revision == self.revision:
            self.report = report
            for file, findings in zip(self.files, report.findings, strict=True):
                file.marks.set_findings(findings)
            self.swept.emit(report)
