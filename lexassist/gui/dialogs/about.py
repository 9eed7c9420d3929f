"""The version, with the credits and the notices that must accompany the shipped files."""

from PySide6.QtWidgets import QLabel, QTextBrowser, QWidget

from lexassist import __version__
from lexassist.gui.controls import named
from lexassist.gui.dialogs.dialog import Dialog
from lexassist.storage.folders import shipped

_SUMMARY = "Alternatives for a word, ranked for its sentence and document. Your text never leaves this computer."


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "About LexAssist")
        summary = QLabel(f"<h2>LexAssist {__version__}</h2>{_SUMMARY}")
        summary.setWordWrap(True)
        self.credits = named(QTextBrowser(), "Credits and licences")
        self.credits.setOpenExternalLinks(True)
        self.credits.setMarkdown(shipped("docs/credits.md").read_text("utf-8"))
        self.lay_out(summary, self.credits, width=760, height=640)
