"""The work's kind of text, level and glossary, and the words that it overuses."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from lexassist.engine.results import Overuse
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.file_watch import FileWatch
from lexassist.gui.workspace import Workspace
from lexassist.session.background_analysis import SweepReport
from lexassist.session.jobs import Job
from lexassist.storage.marks import DocumentStyle
from lexassist.text.progress import silent

_COUNT_PAUSE_MS = 1000


class TextStyleController(Controller):
    restyled = Signal()  # an answer on show may no longer hold

    def __init__(self, parts: Workspace) -> None:
        super().__init__(parts)
        self._glossary_problem = ""
        self._overuses: Sequence[Overuse] = ()
        self._counted_revision: int | None = None  # the one that the overuses' places count in
        self._counting: Job[list[Overuse]] | None = None
        self._count_due = self.later(_COUNT_PAUSE_MS, self._count)
        self._glossary_file = FileWatch(self)
        self._glossary_file.changed.connect(self._apply_again)
        parts.overview.pickers.chosen.connect(self._choose)
        parts.overview.shown.connect(self._count)
        parts.overview.overused.wanted.connect(self._go_to_next_use)
        parts.status.genre.clicked.connect(self._show_pickers)
        parts.preferences.changed.connect(self._show)
        parts.project.restyled.connect(self._restyle)
        parts.project.swept.connect(self._follow_sweep)
        parts.project.edited.connect(lambda *_: self._count_due.start())
        parts.files.opened.connect(lambda: parts.overview.overused.show_overuses(()))
        parts.files.rearranged.connect(self._restyle)

    def _choose(self, style: DocumentStyle) -> None:
        self.parts.project.set_style(style)
        self._show()

    def _apply_again(self) -> None:
        self.parts.project.analyse()
        self._restyle()

    def _restyle(self) -> None:
        glossary = self.parts.project.style.glossary
        self._glossary_file.watch(Path(glossary) if glossary else None)
        self._show()
        self._count()
        self.restyled.emit()

    def _show(self) -> None:
        project = self.parts.project
        guess = project.report.guessed_genre if project.report else None
        self.parts.overview.pickers.show_style(project.style, guess, self.parts.preferences.now)
        self.parts.status.show_genre(project.style.genre or guess or "")

    def _show_pickers(self) -> None:
        self.parts.show_tab(self.parts.overview)
        self.parts.overview.pickers.genre.setFocus()

    def _follow_sweep(self, sweep: SweepReport) -> None:
        self._show()
        if sweep.glossary_problem != self._glossary_problem:
            self._glossary_problem = sweep.glossary_problem
            self.parts.banners.dismiss("own glossary")
            if sweep.glossary_problem:
                text = f"{sweep.glossary_problem} This document’s glossary is not in use."
                self.parts.banners.post("own glossary", text, {"Try again": self._try_glossary_again, "OK": None})

    def _try_glossary_again(self) -> None:
        self._glossary_problem = ""
        self._apply_again()

    def _count(self, then_show: str = "") -> None:
        """Counting reads the whole work, so it is done only while the Overview is on screen."""
        if self._counting:
            self._counting.cancel()
        if self.parts.overview.isVisible():
            self._counting = self.parts.project.ask(
                lambda analysis, progress: analysis.overused(progress),
                partial(self._take_count, then_show),
                self.parts.status.note,
                silent,
            )

    def _take_count(self, then_show: str, overuses: list[Overuse]) -> None:
        self._overuses, self._counted_revision = overuses, self.parts.project.revision
        self.parts.overview.overused.show_overuses(overuses)
        if then_show:
            self._go_to_next_use(then_show)

    def _go_to_next_use(self, text: str) -> None:
        parts = self.parts
        if self._counted_revision != parts.project.revision:
            return self._count(text)
        if places := next((overuse.places for overuse in self._overuses if overuse.text == text), ()):
            here = parts.files.in_work(parts.page.selection())
            number = next((n for n, place in enumerate(places) if place > here), 0)
            index, span = parts.project.offsets.to_part(places[number])
            parts.files.show(parts.files.all[index])
            parts.page.select(span)
            parts.status.note(f"“{text}”: use {number + 1:,} of {len(places):,}")
