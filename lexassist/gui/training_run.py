"""Training runs as `lexassist train` in a process of its own, so it cannot slow the editor or take it down."""

import json
import sys
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, Signal

_STOPPING_MS = 500


def own_command() -> list[str]:
    """How to start this program again. A frozen bundle is its own executable."""
    return [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-m", "lexassist"]


class TrainingRun(QObject):
    progressed = Signal(str, object, object)  # the task, the amount done and the total
    succeeded = Signal(str)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._summary: list[str] = []
        self._process = QProcess(self)
        # `python -m` imports from the working folder, which must not be one of the writer's.
        self._process.setWorkingDirectory(str(Path(__file__).parents[2]))
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.finished.connect(self._finish)
        self._process.errorOccurred.connect(self._report)

    @property
    def is_running(self) -> bool:
        return self._process.state() != QProcess.ProcessState.NotRunning

    def start(self, folder: Path, output: Path, base_model: str) -> None:
        program, *arguments = own_command()
        arguments += ["train", str(folder.absolute()), "-o", str(output.absolute()), "--json", "--model", base_model]
        self._process.start(program, arguments)

    def cancel(self) -> None:
        self._process.blockSignals(True)
        self._process.terminate()
        if self.is_running and not self._process.waitForFinished(_STOPPING_MS):
            self._process.kill()
            self._process.waitForFinished(_STOPPING_MS)

    def _read(self) -> None:
        while self._process.canReadLine():
            try:
                message = json.loads(bytes(self._process.readLine().data()))
            except ValueError:  # a library may print there too
                continue
            match message:
                case {"summary": list(summary)}:
                    self._summary = summary
                case {"task": task, "done": done, "total": total}:
                    self.progressed.emit(task, done, total)

    def _finish(self, code: int, status: QProcess.ExitStatus) -> None:
        self._read()
        if code == 0 and status == QProcess.ExitStatus.NormalExit:
            self.succeeded.emit(" ".join(self._summary))
        else:
            lines = bytes(self._process.readAllStandardError().data()).decode(errors="replace").splitlines()
            self.failed.emit(lines[-1].removeprefix("lexassist: ") if lines else "Training stopped unexpectedly.")

    def _report(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self.failed.emit(f"Training could not start: {self._process.errorString()}.")
