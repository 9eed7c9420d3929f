"""One work as the worker's thread has it: the latest text, its analysis, and the work that is left."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from textwrap import shorten
from typing import TYPE_CHECKING

from lexassist.engine.by_file import findings_by_file
from lexassist.engine.options import CheckOptions, Genre, Level, RankOptions
from lexassist.engine.results import Finding
from lexassist.errors import ModelError
from lexassist.formats import Style
from lexassist.session.applied_style import AppliedStyle
from lexassist.session.summary import FileSummary, summarise
from lexassist.storage.marks import DocumentStyle
from lexassist.text.joined import JoinedProse
from lexassist.text.prose import Prose
from lexassist.text.spans import Span

if TYPE_CHECKING:
    from lexassist.engine.analysis import Analysis
    from lexassist.engine.assistant import Assistant

_REPORT_SECONDS, _LATER_REPORT_SECONDS = 0.25, 1.0
_PAGE_SECONDS = 1.0  # after an edit or a scroll, the sweep goes before ranking ahead for this long
_CONTEXT = 150  # characters on each side of a word, about a sentence
_REMEMBERED_CONTEXTS = 100


@dataclass(frozen=True, eq=False)
class Snapshot:
    """One revision of a work, with functions for each file to call on the worker's thread. No `styles`, no summary."""

    revision: int
    prose: Sequence[Callable[[], Prose]]
    styles: Sequence[Callable[[], Sequence[Style]]] | None = None
    choices: DocumentStyle = field(default_factory=DocumentStyle)
    guess_number: int = 0  # it changes when the kind of text should be guessed again


@dataclass(frozen=True)
class TextSummary:
    """What is known of a snapshot before the models have loaded."""

    revision: int
    files: Sequence[FileSummary]


@dataclass(frozen=True)
class SweepReport:
    """Each file's findings so far. `progress` is the share of the text that is swept, `foreign` that not in English."""

    revision: int
    findings: Sequence[Sequence[Finding]]
    progress: float
    foreign: float
    finished: bool
    guessed_genre: Genre = Genre.GENERAL
    glossary_problem: str = ""  # why the document's own glossary is not in use
    fault: str = ""  # which text an internal error has left unchecked


class BackgroundAnalysis:
    """Its methods and callbacks run on the worker's thread."""

    def __init__(self, summarised: Callable[[TextSummary], None], swept: Callable[[SweepReport], None]) -> None:
        self._summarised, self._swept = summarised, swept
        # The client's thread assigns these. Each assignment is atomic and replaces the last, so nothing stale queues.
        self.latest: Snapshot | None = None
        self.visible = Span(0, 0)
        self.to_rank: deque[tuple[int, Span]] = deque()  # each with the revision that it counts in
        self.last_used = 0.0
        # The worker's own.
        self.sweep_due = False
        self._snapshot: Snapshot | None = None
        self._joined: JoinedProse | None = None
        self._summaries: dict[int, tuple[Prose, FileSummary]] = {}  # by the id of the prose, which this keeps alive
        self._analysis: Analysis | None = None
        self._analysis_is_current = False
        self._style = AppliedStyle()
        self._ranked: deque[tuple[str, str]] = deque(maxlen=_REMEMBERED_CONTEXTS)
        self._created = self._last_report = 0.0

    @property
    def has_unread_snapshot(self) -> bool:
        return self.latest is not self._snapshot

    @property
    def has_work(self) -> bool:
        return self._joined is not None and (self.sweep_due or bool(self.to_rank))

    def read_snapshot(self) -> None:
        self._snapshot = snapshot = self.latest
        self._joined = None  # if reading fails, there must be no answers about the previous text
        if snapshot:
            self._joined = JoinedProse([prose() for prose in snapshot.prose])
            self._analysis_is_current, self.sweep_due = False, True
            if snapshot.styles:
                self._summarised(TextSummary(snapshot.revision, self._summarise(self._joined.parts, snapshot.styles)))

    def forget_analysis(self) -> None:
        self._analysis = None

    def analysis(self, assistant: Assistant) -> Analysis:
        """The analysis of the latest snapshot."""
        if self.has_unread_snapshot:
            self.read_snapshot()
        if not self._joined or not self._snapshot:
            raise ModelError("Suggestions are not available, because the text could not be read.")
        if self._analysis and self._analysis_is_current:
            return self._analysis
        if not self._analysis:
            self._analysis = assistant.analyse(self._joined.prose)
            self._created, self._last_report = time.monotonic(), 0
            self._ranked.clear()
        else:
            self._analysis.update(self._joined.prose)
            self._last_report = time.monotonic()  # an immediate report would make the edited paragraph's marks blink
        self._style.apply(self._analysis, self._snapshot.choices, self._snapshot.guess_number)
        self._analysis_is_current = True
        return self._analysis

    def step(self, assistant: Assistant, options: CheckOptions) -> None:
        """Do one short piece of work: rank a word ahead, or sweep a few sentences."""
        analysis = self.analysis(assistant)
        assert self._snapshot and self._joined
        options = replace(options, level=Level(self._snapshot.choices.level or options.level))
        page_deadline = max(self.last_used, self._created) + _PAGE_SECONDS
        if (to_rank := self.to_rank) and (not self.sweep_due or time.monotonic() > page_deadline):
            revision, span = to_rank.popleft()
            if revision == self._snapshot.revision:
                self._rank_ahead(analysis, span, RankOptions(level=options.level))
        elif self.sweep_due:
            self.sweep_due = analysis.step(self.visible, options)
            # Reports are frequent while the visible page is swept, and then rare, as each is costly in a long document.
            pause = _REPORT_SECONDS if self._last_report < page_deadline else _LATER_REPORT_SECONDS
            if not self.sweep_due or time.monotonic() >= self._last_report + pause:
                revision, findings = self._snapshot.revision, findings_by_file(self._joined, analysis.findings_so_far())
                state = analysis.progress, analysis.foreign, not self.sweep_due
                problems = self._style.glossary_problem, _describe_fault(analysis.skipped)
                self._swept(SweepReport(revision, findings, *state, self._style.guess, *problems))
                analysis.store_results()
                self._last_report = time.monotonic()

    def _summarise(self, parts: Sequence[Prose], styles: Sequence[Callable[[], Sequence[Style]]]) -> list[FileSummary]:
        """A file that has not changed gives the same prose object, and keeps its summary."""
        self._summaries = {
            id(prose): self._summaries.get(id(prose)) or (prose, summarise(prose, read_styles()))
            for prose, read_styles in zip(parts, styles, strict=True)
        }
        return [self._summaries[id(prose)][1] for prose in parts]

    def _rank_ahead(self, analysis: Analysis, span: Span, options: RankOptions) -> None:
        """Fill the engine's caches for this word, unless that was done recently in the same context."""
        assert self._joined
        text = self._joined.prose.text
        context = (text[max(span.start - _CONTEXT, 0) : span.start], text[span.start : span.end + _CONTEXT])
        if context not in self._ranked:
            self._ranked.append(context)
            with suppress(Exception):  # the sweep must go on, and a click on the word will report the failure
                analysis.suggest(span.start, span.end, options)


def _describe_fault(skipped: Sequence[str]) -> str:
    if not skipped:
        return ""
    which = "one paragraph unchecked:" if len(skipped) == 1 else f"{len(skipped):,} paragraphs unchecked. The first is"
    return f"An internal error left {which} “{shorten(skipped[0], 60, placeholder='…')}”"
