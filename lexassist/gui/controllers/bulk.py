"""Changes to many words at once: each is previewed, and applied as one undo step. Spans count in the joined text."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QProgressDialog

from lexassist.engine.options import RankOptions
from lexassist.engine.results import Finding, Suggestion
from lexassist.gui.controllers.analysis import AnalysisController
from lexassist.gui.controllers.changes import can_replace, files_reached, in_files, make_changes, preview
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controllers.review import ReviewController, reason_for
from lexassist.gui.controllers.word import WordController
from lexassist.gui.controls import count_of, label, literal
from lexassist.gui.dialogs.proposals import ChoiceSource, Proposal
from lexassist.gui.workspace import Workspace
from lexassist.session.marks import Mark
from lexassist.text.edits import Edit
from lexassist.text.progress import Progress

if TYPE_CHECKING:
    from lexassist.engine.analysis import Analysis


class BulkController(Controller):
    interrupted = Signal()  # files were read again, which cancels the work on a preview

    def __init__(
        self, parts: Workspace, analysis: AnalysisController, word: WordController, review: ReviewController
    ) -> None:
        super().__init__(parts)
        self._analysis, self._word, self._review = analysis, word, review
        parts.files.rearranged.connect(self.interrupted.emit)
        parts.word_view.settle_menu.aboutToShow.connect(self._offer_settlements)

    def improve_all(self) -> None:
        """The marks in the selection if it holds several, and otherwise those of the whole work."""
        selected = self.parts.marks.touching(self.parts.page.selection())
        if len(_apart(selected)) > 1:
            marks = _apart([mark._replace(span=self.parts.files.in_work(mark.span)) for mark in selected])
        else:
            placed = zip(self.parts.project.offsets.starts, self.parts.files.all, strict=True)
            marks = _apart([m._replace(span=m.span.shifted(start)) for start, file in placed for m in file.marks.all()])
        if not marks:
            return self.parts.status.note("Nothing is marked. Mark the words that you are unsure of first.")

        level = self.parts.project.level

        def mark_under(edit: Edit) -> Mark:
            return marks[bisect_right(marks, edit.start, hi=len(marks) - 1, key=lambda mark: mark.span.end)]

        def improve(analysis: Analysis, progress: Progress) -> list[Proposal]:
            suggestions = analysis.improve([mark.span for mark in marks], progress, level)
            return [_proposal(each, mark_under(each.edit)) for each in suggestions]

        def other_words(proposal: Proposal, then: Callable[[Sequence[Proposal]], None]) -> None:
            mark, options = mark_under(proposal.edit), RankOptions(level=level, details=False)
            self._analysis.ask(
                lambda analysis, _: [_proposal(s, mark) for s in analysis.suggest(*mark.span, options).suggestions],
                lambda choices: then(self._possible(choices)),
                lambda _: then([]),
            )

        self._propose("Improve All Marked Words", improve, other_words)

    def settle(self, finding: Finding, lemma: str) -> None:
        reason = f"Settled on “{lemma}” throughout."
        self._propose(
            f"Use “{lemma}” Throughout",
            lambda analysis, _: [Proposal(edit, reason) for edit in analysis.settle(finding, lemma)],
        )

    def _offer_settlements(self) -> None:
        menu, subject, ranking = self.parts.word_view.settle_menu, self._word.subject, self.parts.word_view.ranking
        menu.clear()
        if subject and subject.mark and subject.mark.finding and ranking:
            start, end = self.parts.files.in_work(subject.mark.span)
            finding = replace(subject.mark.finding, start=start, end=end)
            for lemma in filter(None, dict.fromkeys([finding.preferred, ranking.written.lemma])):
                menu.addAction(literal(f"Use “{lemma}” throughout…"), partial(self.settle, finding, lemma))

    def _propose(
        self, title: str, work: Callable[[Analysis, Progress], list[Proposal]], source: ChoiceSource | None = None
    ) -> None:
        waiting = QProgressDialog(self.parts.window, autoClose=False, autoReset=False, maximum=0)
        waiting.setWindowTitle(title)
        waiting.setLabel(label("Choosing words that agree with each other and with the document…"))
        waiting.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def report(_task: str, done: int, total: int) -> None:
            waiting.setMaximum(total)
            waiting.setValue(done)

        def finish(then: Callable[[], object]) -> None:
            waiting.close()
            then()

        job = self._analysis.ask(
            work,
            lambda proposals: finish(partial(self._preview, title, self._possible(proposals), source)),
            lambda problem: finish(partial(self.parts.banners.post, "bulk", problem)),
            report,
        )
        self.interrupted.connect(waiting.close)
        waiting.canceled.connect(job.cancel)
        waiting.finished.connect(job.cancel)
        waiting.open()

    def _possible(self, proposals: Sequence[Proposal]) -> list[Proposal]:
        return [proposal for proposal in proposals if can_replace(self.parts, proposal.edit)]

    def _preview(self, title: str, proposals: Sequence[Proposal], source: ChoiceSource | None) -> None:
        if not proposals:
            return self.parts.status.note("No better words were found.")
        preview(self.parts, title, proposals, partial(self._apply, title), source)

    def _apply(self, title: str, proposals: Sequence[Proposal]) -> None:
        made = count_of(len(proposals), "change") + in_files(files_reached(self.parts, proposals))
        if proposals and make_changes(self.parts, title, proposals):
            self.parts.status.note(f"Made {made}. Undo takes back all of them.")
            self._review.carry_on()


def _proposal(suggestion: Suggestion, mark: Mark) -> Proposal:
    """Run this on the worker's thread, which has loaded the engine."""
    from lexassist.engine.suggest.certainty import keeps_meaning

    is_safe = keeps_meaning(suggestion, mark.kind)
    return Proposal(suggestion.edit, reason_for(suggestion, mark), is_safe, suggestion.text or "(delete)", mark.span)


def _apart(marks: Sequence[Mark]) -> list[Mark]:
    """Of marks that overlap, the first."""
    kept: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: mark.span):
        if not kept or not kept[-1].span.overlaps(mark.span):
            kept.append(mark)
    return kept
