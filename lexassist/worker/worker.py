"""The thread that owns the engine. The editor states what it wants; the thread does the most urgent thing next."""

from __future__ import annotations

import gc
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, Signal

from lexassist.engine.options import CheckOptions, RankOptions
from lexassist.engine.results import Finding
from lexassist.errors import Cancelled, ModelError
from lexassist.formats import Style
from lexassist.text.progress import Progress
from lexassist.text.prose import Prose
from lexassist.text.spans import Span
from lexassist.worker.jobs import Courier, Job, describe, start_thread
from lexassist.worker.loading import ModelChoice, Vocabulary, load_assistant, set_vocabulary, warm_up
from lexassist.worker.word_count import count_words

if TYPE_CHECKING:
    from lexassist.engine.analysis import Analysis
    from lexassist.engine.assistant import Assistant

    Question = tuple[Job[Any], Callable[[Analysis, Progress], Any]]

T = TypeVar("T")
_REPORT_SECONDS, _LATER_REPORT_SECONDS = 0.25, 1.0
_PAGE_SECONDS = 1.0  # after an edit or a scroll, the sweep has the thread for this long before any ranking ahead
_SETTING = 150  # characters on each side of a word, about a sentence
_REMEMBERED = 100


@dataclass(frozen=True, eq=False)
class Draft:
    """One state of a document. `opening` changes when another document is opened, `revision` with every edit."""

    opening: int
    revision: int
    prose: Callable[[], Prose]
    styles: Callable[[], Sequence[Style]]


@dataclass(frozen=True)
class Survey:
    """What can be known of a draft without the engine."""

    revision: int
    styles: Sequence[Style]
    words: int


@dataclass(frozen=True)
class Sweep:
    revision: int
    findings: Sequence[Finding]
    progress: float
    foreign: float
    finished: bool


@dataclass(frozen=True)
class _Wishes:
    model: ModelChoice | None = None
    vocabulary: Vocabulary | None = None
    options: CheckOptions | None = None
    draft: Draft | None = None


class Worker(QObject):
    """Call it from the interface's thread, where its signals also arrive."""

    loading = Signal(str, float)  # a task, and the share done or -1
    loaded = Signal(object)
    surveyed = Signal(object)
    swept = Signal(object)
    glossary_read = Signal(str)  # the problem, if there is one
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.courier = Courier()
        self._wake = threading.Event()
        # Written by the interface and read by the thread, one atomic operation at a time.
        self._wanted = _Wishes()
        self._questions: deque[Question] = deque()
        self._long_questions: deque[Question] = deque()
        self._ahead: deque[tuple[int, Span]] = deque()
        self._visible = Span(0, 0)
        self._disturbed = 0.0
        # The thread's own.
        self._met = _Wishes()
        self._assistant: Assistant | None = None
        self._analysis: Analysis | None = None
        self._prose: Prose | None = None
        self._ranked: deque[tuple[str, str]] = deque(maxlen=_REMEMBERED)
        self._updated = self._sweeping = False
        self._reported = 0.0

    def start(self) -> None:
        start_thread(self._run)

    def stop(self) -> None:
        self.courier.closed = True
        self._wake.set()

    def configure(self, model: ModelChoice, vocabulary: Vocabulary, options: CheckOptions) -> None:
        self._wanted = replace(self._wanted, model=model, vocabulary=vocabulary, options=options)
        self._wake.set()

    def analyse(self, draft: Draft) -> None:
        self._wanted = replace(self._wanted, draft=draft)
        self._disturbed = time.monotonic()
        self._wake.set()

    def look_at(self, visible: Span) -> None:
        self._visible, self._disturbed = visible, time.monotonic()

    def rank_ahead(self, revision: int, spans: Sequence[Span]) -> None:
        """Rank these words when there is time, so that a click on one finds the encoder's work done."""
        self._ahead = deque((revision, span) for span in spans)
        self._wake.set()

    def ask(self, work: Callable[[Analysis, Progress], T], job: Job[T], *, is_long: bool = False) -> None:
        """Do this before any more of the sweep. Long work gives way to other questions whenever it reports progress."""
        (self._long_questions if is_long else self._questions).append((job, work))
        self._wake.set()

    def _run(self) -> None:
        while not self.courier.closed:
            self._wake.clear()
            try:
                busy = self._take_turn()
            except Exception as error:
                self._sweeping, busy = False, True  # the next edit tries again
                self._emit("failed", describe(error))
            if not busy and not self.courier.closed:
                self._wake.wait()

    def _take_turn(self) -> bool:
        """Do the most urgent thing, if there is one. A wish counts as met before it is tried, so no failure repeats."""
        asked, asked_long = bool(self._questions), bool(self._long_questions)  # first: a question follows its draft
        wanted, met = self._wanted, self._met
        if wanted.draft and wanted.draft is not met.draft:
            self._met = replace(met, draft=wanted.draft)
            self._read(wanted.draft, met.draft)
        elif wanted.model and wanted.model != met.model:
            self._met = replace(met, model=wanted.model, vocabulary=None)
            self._load(wanted.model)
        elif wanted.vocabulary and wanted.vocabulary != met.vocabulary and self._assistant:
            self._met, self._sweeping = replace(met, vocabulary=wanted.vocabulary), True
            self._emit("glossary_read", set_vocabulary(self._assistant, wanted.vocabulary))
        elif wanted.options != met.options:
            self._met, self._sweeping = replace(met, options=wanted.options), True
        elif asked:
            self._answer()
        elif asked_long:
            self._answer_long()
        elif not (self._assistant and self._prose and met.draft and met.options):
            return False
        elif (ahead := self._ahead) and (not self._sweeping or time.monotonic() > self._disturbed + _PAGE_SECONDS):
            revision, span = ahead.popleft()
            if revision == met.draft.revision:
                self._rank_once(span, self._prose.text, RankOptions(level=met.options.level))
        elif self._sweeping:
            self._sweep(met.draft, met.options)
        else:
            return False
        return True

    def _answer(self) -> None:
        job, work = self._questions.popleft()
        job.run(lambda progress: work(self._current(), progress), self.courier)

    def _answer_long(self) -> None:
        def give_way(progress: Progress, task: str, done: int, total: int) -> None:
            progress(task, done, total)
            while self._questions and self._wanted.draft is self._met.draft:  # the text must not change under the work
                self._answer()

        job, work = self._long_questions.popleft()
        job.run(lambda progress: work(self._current(), partial(give_way, progress)), self.courier)

    def _read(self, draft: Draft, previous: Draft | None) -> None:
        if previous and previous.opening != draft.opening:
            self._analysis = None
        self._prose = None  # so that a failure to read this draft leaves no answers about the last
        self._prose, self._updated, self._sweeping = draft.prose(), False, True
        self._emit("surveyed", Survey(draft.revision, draft.styles(), count_words(self._prose)))

    def _load(self, choice: ModelChoice) -> None:
        def report(task: str, done: int, total: int) -> None:
            if self.courier.closed:
                raise Cancelled
            self._emit("loading", task, done / total if total else -1.0)

        if self._assistant:
            self._assistant = self._analysis = None
            gc.collect()  # or two models would be in memory at once
        report("Loading the language models", 0, 0)
        self._assistant, loaded = load_assistant(choice, report)
        warm_up(self._assistant)
        self._emit("loaded", loaded)

    def _current(self) -> Analysis:
        if not (self._assistant and self._prose):
            raise ModelError("Suggestions are not available. The message above the page says why.")
        if not self._analysis:
            self._analysis, self._reported = self._assistant.analyse(self._prose), 0
            self._disturbed = time.monotonic()
            self._ranked.clear()
        elif not self._updated:
            self._analysis.update(self._prose)
            self._reported = time.monotonic()  # or the edited paragraph's marks would blink
        self._updated = True
        return self._analysis

    def _rank_once(self, span: Span, text: str, options: RankOptions) -> None:
        """The same marks are asked for after every report and edit, but only new surroundings need the encoder."""
        analysis = self._current()
        setting = (text[max(span.start - _SETTING, 0) : span.start], text[span.start : span.end + _SETTING])
        if setting not in self._ranked:
            self._ranked.append(setting)
            with suppress(Exception):  # the sweep must go on, and a click on the word will report the failure
                analysis.suggest(span.start, span.end, options)

    def _sweep(self, draft: Draft, options: CheckOptions) -> None:
        analysis = self._current()
        self._sweeping = analysis.step(self._visible, options)
        # Reports come often while the page on screen is being swept, and then seldom, as each has a cost in a book.
        pause = _REPORT_SECONDS if self._reported < self._disturbed + _PAGE_SECONDS else _LATER_REPORT_SECONDS
        if not self._sweeping or time.monotonic() >= self._reported + pause:
            findings = analysis.findings_so_far()
            self._emit(
                "swept", Sweep(draft.revision, findings, analysis.progress, analysis.foreign, not self._sweeping)
            )
            self._reported = time.monotonic()

    def _emit(self, signal: str, *arguments: object) -> None:
        self.courier.post(lambda: getattr(self, signal).emit(*arguments))
