"""One piece of background work, and the way that its results come back to the interface's thread."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal

from lexassist.errors import Cancelled, LexAssistError
from lexassist.text.progress import Progress, silent

T = TypeVar("T")
THREAD_NAME = "lexassist-worker"
_PROGRESS_SECONDS = 0.1


def describe(error: Exception) -> str:
    """One line for the writer. An error that nobody foresaw is also logged in full."""
    if isinstance(error, LexAssistError):
        return str(error)
    logging.getLogger("lexassist").error("Unforeseen failure", exc_info=error)
    return f"Something went wrong inside LexAssist ({type(error).__name__}: {error})."


class Courier(QObject):
    """Makes calls on the interface's thread for other threads, until it is closed."""

    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())  # it must outlive the window, as a thread may
        self.closed = False
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def post(self, function: Callable[..., object], *arguments: Any) -> None:
        self._posted.emit(lambda: function(*arguments))

    def _call(self, call: Callable[[], object]) -> None:
        if not self.closed:
            call()


@dataclass
class Job(Generic[T]):
    """The callbacks run on the interface's thread, and never after `cancel`."""

    done: Callable[[T], object]
    failed: Callable[[str], object]
    progress: Progress = silent
    cancelled: bool = field(default=False, init=False)

    def cancel(self) -> None:
        self.cancelled = True

    def run(self, work: Callable[[Progress], T], courier: Courier) -> None:
        last_report = 0.0

        def report(task: str, done: int, total: int) -> None:
            nonlocal last_report
            if self.cancelled or courier.closed:
                raise Cancelled
            if time.monotonic() - last_report > _PROGRESS_SECONDS or done in (0, total):
                last_report = time.monotonic()
                courier.post(self._deliver, self.progress, task, done, total)

        try:
            if not self.cancelled:
                courier.post(self._deliver, self.done, work(report))
        except Exception as error:
            courier.post(self._deliver, self.failed, describe(error))

    def start(self, work: Callable[[Progress], T], courier: Courier) -> None:
        """Run on a thread of its own."""
        start_thread(lambda: self.run(work, courier))

    def _deliver(self, callback: Callable[..., object], *arguments: Any) -> None:
        if not self.cancelled:
            callback(*arguments)


def start_thread(target: Callable[[], None]) -> None:
    threading.Thread(target=target, name=THREAD_NAME, daemon=True).start()


def join_threads(seconds: float) -> bool:
    """Wait this long at most for every background thread to end, and say whether they did."""
    deadline = time.monotonic() + seconds
    threads = [thread for thread in threading.enumerate() if thread.name == THREAD_NAME]
    for thread in threads:
        thread.join(max(deadline - time.monotonic(), 0))
    return not any(thread.is_alive() for thread in threads)
