"""The sentence as it would read. The document is not touched."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from lexassist.gui.controls import one_line, surroundings
from lexassist.gui.theme import colours
from lexassist.text.edits import Edit
from lexassist.text.spans import Span

_LINES = 3


class Preview(QLabel):
    """Its height is fixed, so that the list does not move under the mouse."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText, alignment=Qt.AlignmentFlag.AlignVCenter)
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(_LINES * self.fontMetrics().lineSpacing() + 18)

    def show_edit(self, text: str, sentence: Span, edit: Edit) -> None:
        room = (_LINES - 0.6) * self.width() / self.fontMetrics().horizontalAdvance("typical text ") * 13
        before, after = surroundings(text, edit.span, max(int(room - len(edit.text)) // 2, 12), sentence)
        word = f'<b style="color: {colours().accent}">{escape(one_line(edit.text))}</b>'
        self.setText(escape(before) + word + escape(after))
        self.setAccessibleName(f"Preview: {before}{edit.text}{after}")
