"""A document that a writer is working on, with its marks kept up to date by the worker."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakSet

from lexassist.formats import Document, new_document
from lexassist.session.background_analysis import BackgroundAnalysis, Snapshot, SweepReport, TextSummary
from lexassist.session.events import Event
from lexassist.session.jobs import Job
from lexassist.session.mark_store import MarkStore
from lexassist.session.marks import Marks
from lexassist.session.worker import Worker
from lexassist.text.patch import Patch
from lexassist.text.progress import Progress, silent
from lexassist.text.spans import Span

if TYPE_CHECKING:
    from lexassist.engine.analysis import Analysis

T = TypeVar("T")


class OpenDocument:
    """Any number of them may share a worker. Use it from the thread of the worker's dispatcher.

    The client edits `document`, reports each edit to `follow`, and calls `analyse` when it wants new marks.
    Results about any revision but the current one are dropped.
    """

    def __init__(self, worker: Worker) -> None:
        self.document: Document = new_document()
        self.marks = Marks(lambda: self.document.text)
        self.store = MarkStore(self.marks, lambda: self.document)
        self.report: SweepReport | None = None
        self.summarised: Event[[TextSummary]] = Event()
        self.swept: Event[[SweepReport]] = Event()
        self._worker = worker
        self._revision = 0
        self._jobs: WeakSet[Job[Any]] = WeakSet()
        self._background = self._new_background()

    @property
    def is_fresh(self) -> bool:
        """Whether the marks are complete for the text as it stands."""
        return self.report is not None and self.report.finished and self.report.revision == self._revision

    def load(self, document: Document) -> None:
        """Turn to another document, and restore its stored marks."""
        self.close()
        self.document, self.report, self._background = document, None, self._new_background()
        self._worker.add(self._background)
        self.store.restore()

    def close(self) -> None:
        self._next_revision()
        self._worker.remove(self._background)

    def follow(self, patch: Patch) -> None:
        """The document has just been edited. Marks move with their words, and open requests are cancelled."""
        self._next_revision()
        self.marks.follow(patch)

    def analyse(self) -> None:
        """Hand the current text to the worker, in place of any that it has not read yet."""
        styles = self.document.snapshot_styles() if self.summarised.listeners else None
        self._background.latest = Snapshot(self._revision, self.document.snapshot(), styles)
        self.look_at(self._background.visible)

    def look_at(self, visible: Span) -> None:
        """Have this document swept before the others, starting from this part."""
        self._background.visible, self._background.last_used = visible, time.monotonic()
        self._worker.wake()

    def rank_ahead(self, spans: Iterable[Span]) -> None:
        """Rank these words when there is time, so that a request for one of them is quick."""
        self._background.to_rank = deque((self._revision, span) for span in spans)
        self._worker.wake()

    def ask(
        self,
        work: Callable[[Analysis, Progress], T],
        done: Callable[[T], object],
        failed: Callable[[str], object],
        progress: Progress | None = None,
    ) -> Job[T]:
        """Run `work` on the analysis of the current text. With `progress` it is a long request, which others pass."""
        background = self._background
        if not background.latest or background.latest.revision != self._revision:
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

    def _new_background(self) -> BackgroundAnalysis:
        post = self._worker.dispatcher.post
        return BackgroundAnalysis(partial(post, self._take_summary), partial(post, self._take_report))

    def _next_revision(self) -> None:
        self._revision += 1
        for job in self._jobs:
            job.cancel()
        self._jobs.clear()

    def _take_summary(self, summary: TextSummary) -> None:
        if summary.revision == self._revision:
            self.summarised.emit(summary)

    def _take_report(self, report: SweepReport) -> None:
        if report.revision == self._revision:
            self.report = report
            self.marks.set_findings(report.findings)
            self.swept.emit(report)
