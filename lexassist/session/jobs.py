"""One piece of background work, and how its results get back to the thread that asked for it."""

import logging
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from lexassist.errors import Cancelled, LexAssistError
from lexassist.text.progress import Progress, silent

THREAD_NAME = "lexassist-worker"
_PROGRESS_SECONDS = 0.1


def describe(error: Exception) -> str:
    """One line for the writer. An unexpected error is also logged, without its message, which may quote the text."""
    if isinstance(error, LexAssistError):
        return str(error)
    frames = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("lexassist").error("Unexpected %s:\n%s", type(error).__name__, frames)
    return f"Something went wrong inside LexAssist ({type(error).__name__}: {error})."


class Dispatcher:
    """Runs callbacks on the client's thread, until it is closed.

    `schedule` is called from any thread with a function to run there, like asyncio's `call_soon_threadsafe`.
    """

    def __init__(self, schedule: Callable[[Callable[[], object]], object]) -> None:
        self._schedule = schedule
        self.closed = False

    @classmethod
    def immediate(cls) -> Dispatcher:
        """For a client with no event loop: callbacks run on the thread that posts them."""
        return cls(lambda call: call())

    def post(self, callback: Callable[..., object], *arguments: Any) -> None:
        if not self.closed:
            self._schedule(lambda: self.closed or callback(*arguments))


@dataclass(eq=False)
class Job[T]:
    """Where a piece of work reports to. The callbacks run through the dispatcher, and never after `cancel`."""

    dispatcher: Dispatcher
    done: Callable[[T], object]
    failed: Callable[[str], object]
    progress: Progress = silent
    cancelled: bool = field(default=False, init=False)

    def cancel(self) -> None:
        """Work that has not started is skipped. Work under way stops at its next progress report."""
        self.cancelled = True

    def run(self, work: Callable[[Progress], T]) -> None:
        last_report = 0.0

        def report(task: str, done: int, total: int) -> None:
            nonlocal last_report
            if self.cancelled or self.dispatcher.closed:
                raise Cancelled
            if time.monotonic() - last_report > _PROGRESS_SECONDS or done in (0, total):
                last_report = time.monotonic()
                self._deliver(self.progress, task, done, total)

        try:
            if not self.cancelled:
                self._deliver(self.done, work(report))
        except Exception as error:
            self._deliver(self.failed, describe(error))

    def start(self, work: Callable[[Progress], T]) -> None:
        """Run on a thread of its own."""
        start_thread(lambda: self.run(work))

    def _deliver(self, callback: Callable[..., object], *arguments: Any) -> None:
        self.dispatcher.post(lambda: self.cancelled or callback(*arguments))


def start_thread(target: Callable[[], None]) -> None:
    threading.Thread(target=target, name=THREAD_NAME, daemon=True).start()


def join_threads(seconds: float) -> bool:
    """Wait this long at most for every background thread to end, and say whether they did."""
    deadline = time.monotonic() + seconds
    threads = [thread for thread in threading.enumerate() if thread.name == THREAD_NAME]
    for thread in threads:
        thread.join(max(deadline - time.monotonic(), 0))
    return not any(thread.is_alive() for thread in threads)
