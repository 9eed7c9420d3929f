"""The rows of the list of suggestions."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Qt

from lexassist.engine.explain.explanations import Option
from lexassist.engine.results import SuggestionKind
from lexassist.gui.controls import one_line
from lexassist.gui.pieces import Index

_ROOT = QModelIndex()


class SuggestionModel(QAbstractListModel):
    """`written` is the word in the text, and `typed` one that the writer added to the list."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.options: list[Option] = []
        self.typed: Option | None = None
        self.written = ""

    def set_options(self, options: Sequence[Option], written: str, typed: Option | None = None) -> None:
        self.beginResetModel()
        self.options, self.written, self.typed = list(options), written, typed
        self.endResetModel()

    def option_at(self, index: Index) -> Option | None:
        return self.options[index.row()] if index.isValid() else None

    def index_of(self, option: Option) -> QModelIndex:
        return self.index(self.options.index(option))

    def name(self, option: Option) -> str:
        return one_line(option.suggestion.text) or f"Delete “{one_line(self.written, 30)}”"

    def note(self, option: Option) -> str:
        if option is self.typed:
            return "typed by you"
        return "correction" if option.suggestion.kind == SuggestionKind.CORRECTION else ""

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.options)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        option = self.options[index.row()]
        chance = f"{option.suggestion.probability:.0%} likely to suit"
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{index.row() + 1}. " + ", ".join(filter(None, [self.name(option), self.note(option), chance]))
        return f"{chance}. Click to use it." if role == Qt.ItemDataRole.ToolTipRole else None
