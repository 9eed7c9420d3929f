"""Brings the session's callbacks to Qt's main thread."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal

from lexassist.session.jobs import Dispatcher


class _Relay(QObject):
    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())  # it must outlive the window, as a thread may
        self.posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, call: Callable[[], object]) -> None:
        call()


def main_thread_dispatcher() -> Dispatcher:
    relay = _Relay()
    return Dispatcher(lambda call: relay.posted.emit(call))
