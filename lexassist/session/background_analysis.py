"""One document as the worker's thread has it: the latest text, its analysis, and the work that is left."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexassist.engine.options import CheckOptions, RankOptions
from lexassist.engine.results import Finding
from lexassist.errors import ModelError
from lexassist.formats import Style
from lexassist.session.word_count import count_words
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
    """One revision of a document. The functions are called on the worker's thread. Without `styles`, no summary."""

    revision: int
    prose: Callable[[], Prose]
    styles: Callable[[], Sequence[Style]] | None = None


@dataclass(frozen=True)
class TextSummary:
    """What is known of a snapshot before the models have loaded."""

    revision: int
    styles: Sequence[Style]
    words: int


@dataclass(frozen=True)
class SweepReport:
    """The findings so far. `progress` is the share of the text that is swept, `foreign` the share not in English."""

    revision: int
    findings: Sequence[Finding]
    progress: float
    foreign: float
    finished: bool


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
        self._prose: Prose | None = None
        self._analysis: Analysis | None = None
        self._analysis_is_current = False
        self._ranked: deque[tuple[str, str]] = deque(maxlen=_REMEMBERED_CONTEXTS)
        self._created = self._last_report = 0.0

    @property
    def has_unread_snapshot(self) -> bool:
        return self.latest is not self._snapshot

    @property
    def has_work(self) -> bool:
        return self._prose is not None and (self.sweep_due or bool(self.to_rank))

    def read_snapshot(self) -> None:
        self._snapshot = snapshot = self.latest
        self._prose = None  # if reading fails, there must be no answers about the previous text
        if snapshot:
            self._prose, self._analysis_is_current, self.sweep_due = snapshot.prose(), False, True
            if snapshot.styles:
                self._summarised(TextSummary(snapshot.revision, snapshot.styles(), count_words(self._prose)))

    def forget_analysis(self) -> None:
        self._analysis = None

    def analysis(self, assistant: Assistant) -> Analysis:
        """The analysis of the latest snapshot."""
        if self.has_unread_snapshot:
            self.read_snapshot()
        if not self._prose:
            raise ModelError("Suggestions are not available, because the text could not be read.")
        if not self._analysis:
            self._analysis = assistant.analyse(self._prose)
            self._created, self._last_report = time.monotonic(), 0
            self._ranked.clear()
        elif not self._analysis_is_current:
            self._analysis.update(self._prose)
            self._last_report = time.monotonic()  # an immediate report would make the edited paragraph's marks blink
        self._analysis_is_current = True
        return self._analysis

    def step(self, assistant: Assistant, options: CheckOptions) -> None:
        """Do one short piece of work: rank a word ahead, or sweep a few sentences."""
        analysis = self.analysis(assistant)
        assert self._snapshot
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
                revision, findings = self._snapshot.revision, analysis.findings_so_far()
                self._swept(SweepReport(revision, findings, analysis.progress, analysis.foreign, not self.sweep_due))
                self._last_report = time.monotonic()

    def _rank_ahead(self, analysis: Analysis, span: Span, options: RankOptions) -> None:
        """Fill the engine's caches for this word, unless that was done recently in the same context."""
        assert self._prose
        text = self._prose.text
        context = (text[max(span.start - _CONTEXT, 0) : span.start], text[span.start : span.end + _CONTEXT])
        if context not in self._ranked:
            self._ranked.append(context)
            with suppress(Exception):  # the sweep must go on, and a click on the word will report the failure
                analysis.suggest(span.start, span.end, options)
