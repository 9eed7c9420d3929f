"""Comments and tracked changes as the page shows them: where they lie, in whose colour, and in what words."""

from html import escape

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QColor

from lexassist.formats import Remark, RemarkKind
from lexassist.gui.controls import one_line
from lexassist.gui.editing.buffer import Buffer
from lexassist.gui.theme import colours
from lexassist.text.anchors import Anchors
from lexassist.text.patch import Patch
from lexassist.text.spans import Span

_TYPING_PAUSE_MS = 150
_VERBS = {RemarkKind.COMMENT: "commented", RemarkKind.INSERTION: "inserted", RemarkKind.DELETION: "deleted"}
_LONGEST_CHANGE, _LONGEST_COMMENT = 300, 5000


def heading_of(remark: Remark) -> str:
    return f"{one_line(remark.author) or 'Someone'} {_VERBS[remark.kind]}"


def words_of(remark: Remark) -> str:
    if remark.kind is RemarkKind.COMMENT:
        return remark.text[:_LONGEST_COMMENT]
    blank = "a paragraph break" if "\n" in remark.text else "a space" if remark.text else "something without text"
    return one_line(remark.text, _LONGEST_CHANGE) or blank


def tooltip_of(remarks: list[Remark]) -> str:
    lines = (f"<b>{escape(heading_of(remark))}</b>\n{escape(words_of(remark))}" for remark in remarks)
    return "".join(f"<p>{line}</p>" for line in lines).replace("\n", "<br>")


class Remarks(QObject):
    """They follow each edit at once, and are read from the document again when the writer pauses."""

    changed = Signal()

    def __init__(self, buffer: Buffer) -> None:
        super().__init__(buffer)
        self._buffer = buffer
        self._anchors: Anchors[Remark] = Anchors()
        self._authors: dict[str, int] = {}
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.refresh)
        buffer.opened.connect(self._open)
        buffer.edited.connect(self._follow)

    def refresh(self) -> None:
        remarks = self._buffer.document.remarks()
        for remark in remarks:
            self._authors.setdefault(remark.author, len(self._authors))
        self._anchors = Anchors(((remark.span, remark) for remark in remarks), elastic=True)
        self.changed.emit()

    def all(self) -> list[Remark]:
        return [remark._replace(span=span) for span, remark in self._anchors]

    def touching(self, span: Span) -> list[Remark]:
        return [remark._replace(span=place) for place, remark in self._anchors.touching(span)]

    def colour(self, remark: Remark) -> QColor:
        theme = colours()
        choices = (theme.purple, theme.teal, theme.warning, theme.good, theme.accent)
        return QColor(choices[self._authors.get(remark.author, 0) % len(choices)])

    def _open(self) -> None:
        self._authors.clear()
        self.refresh()

    def _follow(self, patch: Patch) -> None:
        self._anchors.follow(patch.edits)
        if self._buffer.document.policy.can_track:
            self._pause.start()
