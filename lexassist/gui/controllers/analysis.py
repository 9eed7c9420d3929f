"""Keeps the worker up to date with the text and the view, and the marks up to date with the worker."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from lexassist.formats.known import is_package
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.workspace import Workspace
from lexassist.text.progress import Progress, silent
from lexassist.worker.jobs import Job
from lexassist.worker.worker import Draft, Survey, Sweep

if TYPE_CHECKING:
    from lexassist.engine.analysis import Analysis

T = TypeVar("T")
_TYPING_PAUSE_MS = 300
_SCROLL_PAUSE_MS = 80


class AnalysisController(Controller):
    """A result about any revision but the current one is dropped."""

    def __init__(self, parts: Workspace) -> None:
        super().__init__(parts)
        self.sweep: Sweep | None = None
        self._opening, self._sent = 0, -1
        self._pause = self.later(_TYPING_PAUSE_MS, self.send)
        self._scrolled = self.later(_SCROLL_PAUSE_MS, self._look)
        parts.buffer.opened.connect(self._open)
        parts.buffer.edited.connect(lambda _: self._pause.start())
        parts.page.view_changed.connect(self._scrolled.start)
        parts.marks.changed.connect(self._count_marks)
        parts.worker.surveyed.connect(self._surveyed)
        parts.worker.swept.connect(self._swept)

    @property
    def is_fresh(self) -> bool:
        """Whether the marks are complete for the text as it stands."""
        return self.sweep is not None and self.sweep.finished and self.sweep.revision == self.parts.buffer.revision

    def send(self) -> None:
        buffer = self.parts.buffer
        self._pause.stop()
        self._sent = buffer.revision
        self.parts.worker.look_at(self.parts.page.visible_span())
        draft = Draft(self._opening, buffer.revision, buffer.document.snapshot(), buffer.document.snapshot_styles())
        self.parts.worker.analyse(draft)

    def ask(
        self,
        work: Callable[[Analysis, Progress], T],
        done: Callable[[T], object],
        failed: Callable[[str], object],
        progress: Progress | None = None,
    ) -> Job[T]:
        """Put a question about the text as it stands. `done` is not called if the text has changed meanwhile.

        A question with `progress` is a long one, and lets the others pass.
        """
        revision = self.parts.buffer.revision
        if self._sent != revision:
            self.send()
        job = Job[T](lambda answer: revision == self.parts.buffer.revision and done(answer), failed, progress or silent)
        self.parts.worker.ask(work, job, is_long=progress is not None)
        return job

    def _open(self) -> None:
        self._opening, self.sweep = self._opening + 1, None
        self.parts.page.spacing.paragraph_gaps = is_package(self.parts.buffer.document.suffix)
        self.parts.styler.set_styles([])
        self.send()

    def _surveyed(self, survey: Survey) -> None:
        if survey.revision == self.parts.buffer.revision:
            self.parts.styler.set_styles(survey.styles)
            self.parts.status.show_words(survey.words)

    def _swept(self, sweep: Sweep) -> None:
        if sweep.revision == self.parts.buffer.revision:
            self.sweep = sweep
            self.parts.marks.set_findings(sweep.findings)
            self.parts.status.show_sweep(sweep)

    def _count_marks(self) -> None:
        self.parts.status.show_marks(self.parts.marks.count())
        self._rank_ahead()

    def _look(self) -> None:
        self.parts.worker.look_at(self.parts.page.visible_span())
        self._rank_ahead()

    def _rank_ahead(self) -> None:
        visible = self.parts.marks.touching(self.parts.page.visible_span())
        self.parts.worker.rank_ahead(self.parts.buffer.revision, sorted({mark.span for mark in visible}))
