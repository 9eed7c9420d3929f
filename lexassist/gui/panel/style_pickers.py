"""The choices that belong to one document: its kind of text, its level and its glossary."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from lexassist.engine.options import Genre, Level
from lexassist.gui.controls import label, named, tooltip
from lexassist.gui.prompts import choose_file
from lexassist.storage.marks import DocumentStyle
from lexassist.storage.settings import Settings

_GENRE_TIP = "In academic text, informal words are marked. In fiction, echoes are marked and speech is left alone."


class StylePickers(QWidget):
    """The first entry of each box leaves the choice to the guess or to the preferences."""

    chosen = Signal(object)  # a DocumentStyle

    def __init__(self) -> None:
        super().__init__()
        self._style = DocumentStyle()
        self._form = QFormLayout(self, fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.setContentsMargins(0, 0, 0, 0)
        self.genre, self.level, self.glossary = map(self._add_box, ("Kind of text", "How much to mark", "Glossary"))
        self.genre.setToolTip(tooltip(_GENRE_TIP))
        self.genre.activated.connect(lambda _: self.chosen.emit(replace(self._style, genre=self.genre.currentData())))
        self.level.activated.connect(lambda _: self.chosen.emit(replace(self._style, level=self.level.currentData())))
        self.glossary.activated.connect(self._choose_glossary)

    def show_style(self, style: DocumentStyle, guess: Genre | None, settings: Settings) -> None:
        self._style = style
        guessed = f"{guess.capitalize()} (guessed)" if guess else "Guessed"
        _fill(self.genre, {"": guessed} | {genre.value: genre.capitalize() for genre in Genre}, style.genre)
        usual = f"{settings.level.capitalize()} (as in Preferences)"
        _fill(self.level, {"": usual} | {level.value: level.capitalize() for level in Level}, style.level)
        own = {style.glossary: Path(style.glossary).name} if style.glossary else {}
        usual = f"{Path(settings.glossary).name or 'None'} (as in Preferences)"
        _fill(self.glossary, {None: usual, "": "None", **own, False: "Choose…"}, style.glossary)
        self.glossary.setToolTip(tooltip(style.glossary or ""))

    def _add_box(self, title: str) -> QComboBox:
        box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._form.addRow(label(title, "muted", wrap=False), named(box, title))
        return box

    def _choose_glossary(self, index: int) -> None:
        name = self.glossary.currentData()
        if index == self.glossary.count() - 1:
            path = choose_file(self, "Glossary for this document", self._style.glossary or "", "Glossaries (*.csv)")
            name = str(path) if path else self._style.glossary
        self.chosen.emit(replace(self._style, glossary=name))


def _fill(box: QComboBox, entries: Mapping[Any, str], current: object) -> None:
    """A box whose entries are the same is not rebuilt, as its list may be open."""
    if [(box.itemData(n), box.itemText(n)) for n in range(box.count())] != [*entries.items()]:
        box.clear()
        for value, text in entries.items():
            box.addItem(text, value)
    if not box.view().isVisible():
        box.setCurrentIndex([*entries].index(current))
