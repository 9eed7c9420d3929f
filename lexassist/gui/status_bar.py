"""The line under the page: progress of the analysis, the number of marks and words, the model, kind and encoding."""

from pathlib import Path

from PySide6.QtWidgets import QProgressBar, QStatusBar, QToolButton

from lexassist.gui.controls import count_of, label, named
from lexassist.session.background_analysis import SweepReport

_NOTE_MS = 8000


class StatusBar(QStatusBar):
    def __init__(self) -> None:
        super().__init__(sizeGripEnabled=False)
        self.activity, self.marks, self.words, self.model = (label(role="muted", wrap=False) for _ in range(4))
        self.tracking = label(role="muted", wrap=False)
        self._bar = named(QProgressBar(textVisible=False, maximum=100), "Progress of the analysis")
        self._bar.setFixedWidth(110)
        for widget in (self.activity, self._bar, self.tracking, self.marks, self.words, self.model):
            widget.setContentsMargins(8, 2, 8, 2)
            self.addPermanentWidget(widget)
        self._bar.hide()
        self.genre = named(QToolButton(autoRaise=True), "Kind of text")
        self.genre.setToolTip("The kind of text, which decides what counts as good style. Click to change it.")
        self.addPermanentWidget(self.genre)
        self.encoding = named(
            QToolButton(autoRaise=True, popupMode=QToolButton.ToolButtonPopupMode.InstantPopup), "Encoding"
        )
        self.encoding.setStyleSheet("QToolButton::menu-indicator { image: none; }")  # it would cover the name
        self.encoding.setToolTip("The file’s encoding. If accents or quotation marks look wrong, choose another.")
        self.addPermanentWidget(self.encoding)

    def note(self, text: str) -> None:
        self.showMessage(text, _NOTE_MS)

    def show_activity(self, task: str, share: float = -1) -> None:
        self.activity.setText(task and f"{task}…")
        self._bar.setValue(round(100 * share))
        self._bar.setVisible(share >= 0)

    def show_sweep(self, sweep: SweepReport) -> None:
        self.show_activity(*(("", -1) if sweep.finished else ("Checking", sweep.progress)))
        if sweep.finished and sweep.foreign > 0.9:
            self.activity.setText("This text is not English, so it is not checked")
        elif sweep.finished and sweep.foreign > 0:
            self.activity.setText(f"{max(sweep.foreign, 0.01):.0%} of the text is not English, and is not checked")

    def show_marks(self, count: int) -> None:
        self.marks.setText(count_of(count, "mark"))

    def show_words(self, count: int) -> None:
        self.words.setText(count_of(count, "word"))

    def show_genre(self, genre: str) -> None:
        self.genre.setText(genre.capitalize())
        self.genre.setVisible(bool(genre))

    def show_model(self, running: str, chosen: str) -> None:
        standing_in = "" if running == chosen else f", in place of {Path(chosen).stem}"
        self.model.setText(f"Model: {Path(running).stem}{standing_in}")
