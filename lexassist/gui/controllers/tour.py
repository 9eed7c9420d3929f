"""The first run: three hints over a sample text, each moved on by doing what it says."""

from lexassist.formats import Document, new_document
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controllers.files import FileController
from lexassist.gui.controllers.review import ReviewController
from lexassist.gui.controllers.word import WordController
from lexassist.gui.workspace import Workspace
from lexassist.storage.folders import shipped

_HINTS = (
    "Welcome. Underlined words deserve a second look. Click one, or any word that you are unsure of.",
    "Point at a word in the list to preview it. Its reasons and meaning show below, and a click puts it in.",
    "No mouse needed: F8 goes to the next mark, a digit uses a word, K keeps yours and I ignores it.",
)


def sample_document() -> Document:
    return new_document(shipped("resources/sample.md").read_text(encoding="utf-8"), ".md")


class Tour(Controller):
    def __init__(self, parts: Workspace, files: FileController, word: WordController, review: ReviewController) -> None:
        super().__init__(parts)
        self._files, self._step = files, -1
        word.answered.connect(lambda: self._advance_from(0))
        review.decided.connect(lambda: self._advance_from(1))
        parts.files.opened.connect(self._end)

    def begin(self) -> None:
        if self._files.replace_with(sample_document()):
            self.parts.preferences.change(tour_seen=True)
            self._advance_from(-1)

    def _advance_from(self, step: int) -> None:
        if self._step == step:
            self._step += 1
            text = f"{self._step + 1} of {len(_HINTS)}   {_HINTS[self._step]}"
            self.parts.banners.post("tour", text, {"Done" if self._step == len(_HINTS) - 1 else "Skip": self._end})

    def _end(self) -> None:
        self._step = -1
        self.parts.banners.dismiss("tour")
