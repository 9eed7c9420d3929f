"""The thread that owns the engine. Clients state what they want, and the thread does the most urgent thing next."""

from __future__ import annotations

import gc
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lexassist.engine.options import CheckOptions
from lexassist.errors import Cancelled, ModelError
from lexassist.session.background_analysis import BackgroundAnalysis
from lexassist.session.configuration import Configuration, ModelChoice, WordPreferences
from lexassist.session.events import Event
from lexassist.session.jobs import Dispatcher, Job, describe, start_thread
from lexassist.session.loading import LoadedModel, apply_word_preferences, load_assistant, warm_up
from lexassist.text.progress import Progress

if TYPE_CHECKING:
    from lexassist.engine.assistant import Assistant


@dataclass(frozen=True)
class _Request:
    job: Job[Any]
    work: Callable[[Assistant, Progress], Any]
    document: BackgroundAnalysis | None


class Worker:
    """The order of urgency is: new text, new preferences, short requests, long requests, and last the sweeps.

    Of several documents, the one used last is swept first. Events arrive through the dispatcher. `submit` may be
    called from any thread, and the other methods only from the dispatcher's.
    """

    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher
        self.loading: Event[[str, float]] = Event()  # a task, and the share done or -1
        self.loaded: Event[[LoadedModel]] = Event()
        self.glossary_read: Event[[str]] = Event()  # the problem, if there is one
        self.failed: Event[[str]] = Event()
        self._wake = threading.Event()
        # Written by clients and read by the thread, one atomic operation at a time.
        self.configuration: Configuration | None = None
        self._documents: tuple[BackgroundAnalysis, ...] = ()
        self._short_requests: deque[_Request] = deque()
        self._long_requests: deque[_Request] = deque()
        # The thread's own. A preference counts as applied before it is tried, so a failure is not repeated.
        self._model: ModelChoice | None = None
        self._words: WordPreferences | None = None
        self._options: CheckOptions | None = None
        self._assistant: Assistant | None = None

    def start(self) -> None:
        start_thread(self._run)

    def stop(self) -> None:
        self.dispatcher.closed = True
        self.wake()

    def wake(self) -> None:
        """Call this after changing what a document wants."""
        self._wake.set()

    def configure(self, configuration: Configuration) -> None:
        self.configuration = configuration
        self.wake()

    def add(self, document: BackgroundAnalysis) -> None:
        self._documents = (*self._documents, document)
        self.wake()

    def remove(self, document: BackgroundAnalysis) -> None:
        self._documents = tuple(other for other in self._documents if other is not document)

    def submit[T](
        self,
        work: Callable[[Assistant, Progress], T],
        job: Job[T],
        *,
        is_long: bool = False,
        document: BackgroundAnalysis | None = None,
    ) -> None:
        """Long work lets short requests pass whenever it reports progress. `document` is the one that it reads."""
        (self._long_requests if is_long else self._short_requests).append(_Request(job, work, document))
        self.wake()

    def _run(self) -> None:
        while not self.dispatcher.closed:
            self._wake.clear()
            try:
                busy = self._take_turn()
            except Exception as error:
                busy = True
                self.dispatcher.post(self.failed.emit, describe(error))
            if not busy and not self.dispatcher.closed:
                self._wake.wait()

    def _take_turn(self) -> bool:
        """Do the most urgent thing. Returns False if there is nothing to do."""
        # Read the queues first, so that a request is never served before the preferences that were set ahead of it.
        has_short, has_long = bool(self._short_requests), bool(self._long_requests)
        wanted, documents = self.configuration, self._documents
        if unread := [document for document in documents if document.has_unread_snapshot]:
            unread[0].read_snapshot()
        elif not wanted:
            return False
        elif wanted.model != self._model:
            self._model, self._words = wanted.model, None
            self._load(wanted.model)
        elif wanted.words != self._words and self._assistant:
            self._words, self._options = wanted.words, None
            self.dispatcher.post(self.glossary_read.emit, apply_word_preferences(self._assistant, wanted.words))
        elif wanted.options != self._options:
            self._options = wanted.options
            for document in documents:
                document.sweep_due = True
        elif has_short:
            self._serve(self._short_requests.popleft())
        elif has_long:
            self._serve(self._long_requests.popleft(), is_long=True)
        elif self._assistant and (waiting := [document for document in documents if document.has_work]):
            self._step(max(waiting, key=lambda document: document.last_used), self._assistant, wanted.options)
        else:
            return False
        return True

    def _step(self, document: BackgroundAnalysis, assistant: Assistant, options: CheckOptions) -> None:
        try:
            document.step(assistant, options)
        except Exception:
            document.sweep_due, document.to_rank = False, deque()  # its next edit tries again, and the others go on
            raise

    def _serve(self, request: _Request, *, is_long: bool = False) -> None:
        def run(progress: Progress) -> Any:
            def give_way(task: str, done: int, total: int) -> None:
                progress(task, done, total)
                # A short request would bring the analysis up to date, and so change the text under the long one.
                while self._short_requests and not (request.document and request.document.has_unread_snapshot):
                    self._serve(self._short_requests.popleft())

            if not self._assistant:
                raise ModelError("Suggestions are not available, because the language models did not load.")
            return request.work(self._assistant, give_way if is_long else progress)

        request.job.run(run)

    def _load(self, choice: ModelChoice) -> None:
        def report(task: str, done: int, total: int) -> None:
            if self.dispatcher.closed:
                raise Cancelled
            self.dispatcher.post(self.loading.emit, task, done / total if total else -1.0)

        if self._assistant:
            self._assistant = None
            for document in self._documents:
                document.forget_analysis()
            gc.collect()  # or two models would be in memory at once
        report("Loading the language models", 0, 0)
        self._assistant, loaded = load_assistant(choice, report)
        warm_up(self._assistant)
        self.dispatcher.post(self.loaded.emit, loaded)
