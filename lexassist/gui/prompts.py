"""Questions that must be answered before anything else happens."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from lexassist.formats import CannotEncode
from lexassist.session.jobs import describe

MODEL_FILES = "LexAssist models (*.npz)"


def ask(parent: QWidget, question: str, *answers: str, cancel: str = "Cancel") -> str | None:
    """The answer that was chosen, or None. The first one is the default."""
    box = QMessageBox(QMessageBox.Icon.Warning, "LexAssist", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers]
    box.setEscapeButton(box.addButton(cancel, QMessageBox.ButtonRole.RejectRole))
    if buttons:
        box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    return next(
        (answer for answer, button in zip(answers, buttons, strict=True) if button is box.clickedButton()), None
    )


def tell(parent: QWidget, message: str) -> None:
    ask(parent, message, cancel="OK")


def ask_for_text(parent: QWidget, question: str) -> str | None:
    text, is_answered = QInputDialog.getText(parent, "LexAssist", question)
    return text if is_answered else None


def write_or_explain(parent: QWidget, write: Callable[[bool], None]) -> bool:
    """Call `write(utf8)`, offering UTF-8 if the file's encoding will not do. Says whether the file was written."""
    try:
        try:
            write(False)
        except CannotEncode as error:
            if not ask(parent, str(error), "Use UTF-8"):
                return False
            write(True)
    except Exception as error:  # whatever the cause, the writer must not think that the file was written
        tell(parent, describe(error))
        return False
    return True


def choose_file(parent: QWidget, title: str, start: Path | str, kinds: str) -> Path | None:
    return _path(QFileDialog.getOpenFileName(parent, title, str(start), f"{kinds};;All files (*)")[0])


def choose_folder(parent: QWidget, title: str) -> Path | None:
    return _path(QFileDialog.getExistingDirectory(parent, title))


def choose_new_file(parent: QWidget, title: str, suggested: Path) -> Path | None:
    """A name typed without a suffix gets the suggested one. The dialog asks before a file is replaced."""
    dialog = QFileDialog(parent, title, str(suggested))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix)
    dialog.selectFile(suggested.name)
    chosen = dialog.selectedFiles()[0] if dialog.exec() else ""
    dialog.deleteLater()
    return _path(chosen)


def _path(name: str) -> Path | None:
    return Path(name) if name else None
