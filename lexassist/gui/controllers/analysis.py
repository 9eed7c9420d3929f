"""Tells the session when to analyse and what is on screen, and shows its progress."""

from lexassist.formats.known import is_package
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.workspace import Workspace
from lexassist.session.background_analysis import SweepReport, TextSummary

_TYPING_PAUSE_MS = 300
_SCROLL_PAUSE_MS = 80


class AnalysisController(Controller):
    def __init__(self, parts: Workspace) -> None:
        super().__init__(parts)
        self.ask = parts.project.ask
        self._fault = ""
        self._pause = self.later(_TYPING_PAUSE_MS, self.send)
        self._scrolled = self.later(_SCROLL_PAUSE_MS, self._look)
        recount = self.later(0, self._count_marks)  # once, however many files have changed
        parts.buffer.opened.connect(self._turn)
        parts.files.rearranged.connect(self.send)
        parts.project.edited.connect(lambda *_: self._pause.start())
        parts.page.view_changed.connect(self._scrolled.start)
        parts.marks.changed.connect(self._count_marks)
        parts.marks.changed.connect(self._rank_ahead)
        parts.project.marks_changed.connect(lambda file: file is parts.current or recount.start())
        parts.project.summarised.connect(self._show_summary)
        parts.project.swept.connect(parts.status.show_sweep)
        parts.project.swept.connect(self._show_fault)

    @property
    def sweep(self) -> SweepReport | None:
        return self.parts.project.report

    @property
    def is_fresh(self) -> bool:
        return self.parts.project.is_fresh

    def send(self) -> None:
        self._pause.stop()
        self.parts.project.look_at(self.parts.files.in_work(self.parts.page.visible_span()))
        self.parts.project.analyse()

    def _turn(self) -> None:
        self.parts.page.spacing.paragraph_gaps = is_package(self.parts.buffer.document.suffix)
        self._show_styles()
        self._scrolled.start()

    def _show_styles(self) -> None:
        summary = self.parts.current.summary
        self.parts.styler.set_styles(summary.styles if summary else [])

    def _show_summary(self, summary: TextSummary) -> None:
        self._show_styles()
        self.parts.status.show_words(sum(file.words for file in summary.files))

    def _show_fault(self, sweep: SweepReport) -> None:
        if sweep.finished and sweep.fault != self._fault:
            self._fault = sweep.fault
            self.parts.banners.dismiss("fault")
            if sweep.fault:
                self.parts.banners.post("fault", sweep.fault)

    def _count_marks(self) -> None:
        self.parts.status.show_marks(sum(file.marks.count() for file in self.parts.files.all))

    def _look(self) -> None:
        self.parts.project.look_at(self.parts.files.in_work(self.parts.page.visible_span()))
        self._rank_ahead()

    def _rank_ahead(self) -> None:
        visible = self.parts.marks.touching(self.parts.page.visible_span())
        self.parts.project.rank_ahead(sorted({self.parts.files.in_work(mark.span) for mark in visible}))
