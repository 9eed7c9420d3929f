"""The preferences."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGridLayout, QLayout, QLineEdit, QSpinBox, QWidget

from lexassist.engine.results import FindingKind
from lexassist.gui.controls import button, named, row
from lexassist.gui.dialogs.dialog import Dialog
from lexassist.gui.mark_looks import LOOKS
from lexassist.gui.prompts import MODEL_FILES, choose_file, choose_folder
from lexassist.storage.settings import FONT_SIZES, Settings

_LEVELS = {
    "quiet": "Quiet: only the likeliest mistakes",
    "normal": "Normal",
    "thorough": "Thorough: also plain words that could be better",
}
_DIALECTS = {"": "As the document spells", "us": "American", "uk": "British"}
_MODELS = {
    "full": "Full: the best suggestions",
    "light": "Light: faster, with no large download",
    "relatives": "Relatives: WordNet and phrase counts alone",
}
_THEMES = {"system": "As the system", "light": "Light", "dark": "Dark"}


class PreferencesDialog(Dialog):
    """`fields` has the control for each setting, by the setting's name."""

    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent, "Preferences", "OK")
        self._settings, self._form = settings, QFormLayout()
        self._form.setSpacing(8)
        self.fields: dict[str, QComboBox | QLineEdit] = {}
        self.kinds = {kind: named(QCheckBox(LOOKS[kind].title), LOOKS[kind].title) for kind in FindingKind}
        self.skip_quotes = named(QCheckBox("Leave quoted speech alone"), "Leave quoted speech alone")
        self.skip_quotes.setChecked(settings.skip_quotes)
        self.font_size = named(QSpinBox(minimum=FONT_SIZES[0], maximum=FONT_SIZES[-1], suffix=" pt"), "Font size")
        self.font_size.setValue(settings.font_size)
        self._add_choice("How much to mark", "level", _LEVELS)
        self._form.addRow("Kinds of mark", self._kinds_grid())
        self._form.addRow("", self.skip_quotes)
        self._add_choice("Dialect", "dialect", _DIALECTS)
        self._add_path("Glossary", "glossary", "None", lambda: choose_file(self, "Glossary", "", "Glossaries (*.csv)"))
        self._add_choice("Model", "model", _MODELS, button("Trained model…", self._choose_model))
        self._add_path("Encoder folder", "encoder_folder", "LexAssist’s own", lambda: choose_folder(self, "Encoders"))
        self._add_field("Your name", "author", QLineEdit(settings.author, placeholderText="Signs your tracked changes"))
        self._add_choice("Theme", "theme", _THEMES)
        families = QFontDatabase.families(QFontDatabase.WritingSystem.Latin)
        self._add_choice("Font", "font_family", {"": "Standard"} | {name: name for name in families}, self.font_size)
        self.lay_out(self._form, width=620)

    def values(self) -> dict[str, Any]:
        return {
            **{
                name: f.currentData() if isinstance(f, QComboBox) else f.text().strip()
                for name, f in self.fields.items()
            },
            "hidden_kinds": tuple(kind.value for kind, box in self.kinds.items() if not box.isChecked()),
            "skip_quotes": self.skip_quotes.isChecked(),
            "font_size": self.font_size.value(),
        }

    def _kinds_grid(self) -> QLayout:
        grid = QGridLayout()
        for index, (kind, box) in enumerate(self.kinds.items()):
            box.setChecked(kind not in self._settings.hidden_kinds)
            box.setIcon(LOOKS[kind].icon())
            grid.addWidget(box, *divmod(index, 3))
        return grid

    def _add_choice(self, title: str, name: str, choices: Mapping[str, str], *beside: QWidget) -> None:
        box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for value, text in choices.items():
            box.addItem(text, value)
        _select(box, getattr(self._settings, name))
        self._add_field(title, name, box, *beside)

    def _add_path(self, title: str, name: str, placeholder: str, choose: Callable[[], Path | None]) -> None:
        line = QLineEdit(getattr(self._settings, name), placeholderText=placeholder)
        chooser = button("Choose…", lambda: line.setText(str(choose() or line.text())))
        self._add_field(title, name, line, named(chooser, f"Choose the {title.lower()}"))

    def _add_field(self, title: str, name: str, field: QComboBox | QLineEdit, *beside: QWidget) -> None:
        self.fields[name] = named(field, title)
        line = row(field, *beside)
        line.setStretch(0, 1)
        self._form.addRow(title, line)

    def _choose_model(self) -> None:
        box = self.fields["model"]
        if isinstance(box, QComboBox) and (path := choose_file(self, "Trained model", "", MODEL_FILES)):
            _select(box, str(path))


def _select(box: QComboBox, value: str) -> None:
    """A value that is not on offer, such as a trained model's path, is added."""
    if box.findData(value) < 0:
        box.addItem(Path(value).name, value)
    box.setCurrentIndex(box.findData(value))
