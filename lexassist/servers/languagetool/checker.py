"""Runs a request on the session's worker, with the writer's preferences and ignored words."""

from __future__ import annotations

from concurrent.futures import Future
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from lexassist.engine.options import CheckOptions
from lexassist.engine.results import Finding
from lexassist.errors import ModelError
from lexassist.servers.languagetool.request import CheckRequest
from lexassist.session.jobs import Dispatcher, Job
from lexassist.session.marks import ignore_key
from lexassist.session.worker import Worker
from lexassist.storage.marks import peek_always_ignored
from lexassist.text.progress import Progress

if TYPE_CHECKING:
    from lexassist.engine.assistant import Assistant

SUGGESTIONS = 5
_LONG_TEXT = 3000  # characters; a longer text lets shorter ones pass


class Checker:
    """Any thread may call it. Its results do not wait for the editor's thread."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._dispatcher = Dispatcher.immediate()
        self._shared: WeakKeyDictionary[Assistant, Assistant] = WeakKeyDictionary()

    def submit(self, request: CheckRequest) -> Future[list[Finding]]:
        """Cancelling the future cancels the work."""
        future: Future[list[Finding]] = Future()
        is_long, ignored = len(request.text.reading) > _LONG_TEXT, peek_always_ignored()

        def check(assistant: Assistant, progress: Progress) -> list[Finding]:
            own = self._own_assistant(assistant, is_long)
            own.glossary, own.dialect = assistant.glossary, assistant.dialect or request.language.dialect or None
            preferred = self._worker.configuration.options if self._worker.configuration else CheckOptions()
            findings = own.check(request.text.reading, request.options(preferred), SUGGESTIONS, progress)
            return [finding for finding in findings if ignore_key(finding.word) not in ignored]

        def done(findings: list[Finding]) -> None:
            if future.set_running_or_notify_cancel():
                future.set_result(findings)

        def failed(problem: str) -> None:
            if future.set_running_or_notify_cancel():
                future.set_exception(ModelError(problem))

        job = Job(self._dispatcher, done, failed)
        future.add_done_callback(lambda _: job.cancel())
        self._worker.submit(check, job, is_long=is_long)
        return future

    def _own_assistant(self, assistant: Assistant, is_long: bool) -> Assistant:
        """A copy on the same models, so that a request's dialect does not reach the editor's documents.

        Short texts share one, whose cache spares the sentences that a client sends again. A long text has its own,
        because short ones are checked in the middle of it.
        """
        if is_long:
            return assistant.with_models(assistant.models)
        if assistant not in self._shared:
            self._shared[assistant] = assistant.with_models(assistant.models)
        return self._shared[assistant]
