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
        self.ask = parts.current.ask
        self._pause = self.later(_TYPING_PAUSE_MS, self.send)
        self._scrolled = self.later(_SCROLL_PAUSE_MS, self._look)
        parts.buffer.opened.connect(self._open)
        parts.buffer.edited.connect(lambda _: self._pause.start())
        parts.page.view_changed.connect(self._scrolled.start)
        parts.marks.changed.connect(self._count_marks)
        parts.current.summarised.connect(self._show_summary)
        parts.current.swept.connect(parts.status.show_sweep)

    @property
    def sweep(self) -> SweepReport | None:
        return self.parts.current.report

    @property
    def is_fresh(self) -> bool:
        return self.parts.current.is_fresh

    def send(self) -> None:
        self._pause.stop()
        self.parts.current.look_at(self.parts.page.visible_span())
        self.parts.current.analyse()

    def _open(self) -> None:
        self.parts.page.spacing.paragraph_gaps = is_package(self.parts.buffer.document.suffix)
        self.parts.styler.set_styles([])
        self.send()

    def _show_summary(self, summary: TextSummary) -> None:
        self.parts.styler.set_styles(summary.styles)
        self.parts.status.show_words(summary.words)

    def _count_marks(self) -> None:
        self.parts.status.show_marks(self.parts.marks.count())
        self._rank_ahead()

    def _look(self) -> None:
        self.parts.current.look_at(self.parts.page.visible_span())
        self._rank_ahead()

    def _rank_ahead(self) -> None:
        visible = self.parts.marks.touching(self.parts.page.visible_span())
        self.parts.current.rank_ahead(sorted({mark.span for mark in visible}))
