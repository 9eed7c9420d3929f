"""A suggestion's meaning beside that of the writer's word."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy

from lexassist.engine.explain.explanations import Meaning
from lexassist.gui.controls import column, label, row
from lexassist.gui.theme import colours


class MeaningView(QFrame):
    """A sense that the two words share is defined once, above both."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "section")
        self.suggested, self.written, self.shared = _entry_label(), _entry_label(), _entry_label()
        entries = row(self.suggested, self.written)
        entries.setSpacing(14)
        layout = column(self.shared, entries)
        layout.setSpacing(2)
        self.setLayout(layout)

    def show_meanings(self, suggested: Meaning | None, written: Meaning | None) -> None:
        if suggested and written and suggested.lemma == written.lemma:  # another form of the same word
            written = None
        shared = suggested.definition if suggested and written and suggested.sense == written.sense else ""
        texts = (
            _entry(suggested, suggested.word_class, defines=not shared) if suggested else "",
            _entry(written, "your word", defines=not shared) if written else "",
            f"{_muted('Both mean:')} {escape(shared)}" if shared else "",
        )
        for part, text in zip((self.suggested, self.written, self.shared), texts, strict=True):
            part.setText(text)
            part.setVisible(bool(text))
        self.setVisible(any(texts))


def _entry_label() -> QLabel:
    made = label(rich=True)
    made.setAlignment(Qt.AlignmentFlag.AlignTop)
    policy = made.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)  # so that the two columns are equally wide
    made.setSizePolicy(policy)
    return made


def _entry(meaning: Meaning, note: str, *, defines: bool) -> str:
    lines = [f"<b>{escape(meaning.lemma)}</b> {escape(meaning.preposition)} {_muted(f'· {note}')}"]
    if defines and (meaning.definition or meaning.synonyms):
        lines.append(escape(meaning.definition) or f"{_muted('Like')} {escape(', '.join(meaning.synonyms))}")
    if meaning.example:
        lines.append(f"<i>{escape(meaning.example)}</i>")
    if meaning.partners:
        pairs = ", ".join(escape(pair).replace(" ", "&nbsp;") for pair in meaning.partners)
        lines.append(f"{_muted('Goes with')} {pairs}")
    return "<br>".join(lines)


def _muted(text: str) -> str:
    return f'<span style="color: {colours().muted}">{escape(text)}</span>'
