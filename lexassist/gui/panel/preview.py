"""The sentence as it would read. The document is not touched."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from lexassist.gui.controls import one_line, surroundings
from lexassist.gui.theme import colours
from lexassist.text.edits import Edit
from lexassist.text.spans import Span

_LINES = 2


class Preview(QLabel):
    """Its height is fixed, so that the list does not move under the mouse."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText, alignment=Qt.AlignmentFlag.AlignVCenter)
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(_LINES * self.fontMetrics().lineSpacing() + 16)

    def show_edit(self, text: str, sentence: Span, edit: Edit) -> None:
        room = (_LINES - 0.45) * self.width() / self.fontMetrics().horizontalAdvance("typical text ") * 13
        shown = edit.text or edit.span.of(text)  # a deleted word is struck through
        before, after = surroundings(text, edit.span, max(int(room - len(shown)) // 2, 12), sentence)
        tag, colour = ("b", colours().accent) if edit.text else ("s", colours().bad)
        word = f'<{tag} style="color: {colour}; white-space: pre-wrap">{escape(_spaced(shown))}</{tag}>'
        self.setText(escape(before) + word + escape(after))
        self.setAccessibleName(f"Preview: {before}{edit.text}{after}")


def _spaced(words: str) -> str:
    """On one line, with a space at either end if it had one."""
    return " " * words[:1].isspace() + one_line(words) + " " * words[-1:].isspace()
