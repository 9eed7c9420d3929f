"""The find and replace bar."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QPushButton, QWidget

from lexassist.gui.controls import STRETCH, button, label, named, row


class FindBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.query = named(QLineEdit(placeholderText="Find"), "Find")
        self.replacement = named(QLineEdit(placeholderText="Replace with"), "Replace with")
        self.match_case = named(QCheckBox("Match case"), "Match case")
        self.whole_words = named(QCheckBox("Whole words"), "Whole words")
        self.by_meaning = named(QCheckBox("By meaning"), "By meaning")
        self.by_meaning.setToolTip(
            "Also find the word’s other forms, and other words that mean the same where they stand."
        )
        self.count = label(role="muted", wrap=False)
        self.previous_button, self.next_button, self.replace_button, self.replace_all_button = (
            named(QPushButton(text), text) for text in ("Previous", "Next", "Replace", "Replace all")
        )
        self._replacing = QWidget()
        self._replacing.setLayout(row(self.replacement, self.replace_button, self.replace_all_button))
        grid = QGridLayout(self)
        grid.setContentsMargins(12, 8, 12, 4)
        grid.addLayout(row(self.query, self.previous_button, self.next_button, button("Done", self.hide)), 0, 0)
        grid.addWidget(self._replacing, 1, 0)
        grid.addLayout(row(self.match_case, self.whole_words, self.by_meaning, STRETCH, self.count), 2, 0)
        self.setTabOrder(self.query, self.replacement)
        self.by_meaning.toggled.connect(self.match_case.setDisabled)
        self.by_meaning.toggled.connect(self.whole_words.setDisabled)
        self.hide()

    def open(self, text: str, *, replacing: bool) -> None:
        self._replacing.setVisible(replacing)
        self.show()
        if text:
            self.query.setText(text)
        self.query.selectAll()
        self.query.setFocus()
