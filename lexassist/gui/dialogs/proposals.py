"""The preview of several changes, before they are made."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from lexassist.gui.controls import STRETCH, button, count_of, label, row, surroundings
from lexassist.gui.dialogs.change_list import ChangeList, ChangeRow
from lexassist.gui.dialogs.dialog import Dialog
from lexassist.text.edits import Edit

Proposal = tuple[Edit, str]  # with its reason


class ProposalsDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, text: str, proposals: Sequence[Proposal]) -> None:
        super().__init__(parent, title, "Apply")
        self._proposals = sorted(proposals, key=lambda proposal: proposal[0].span)
        rows = []
        for edit, reason in self._proposals:
            before, after = surroundings(text, edit.span, 60)
            rows.append(ChangeRow(before, edit.span.of(text), edit.text, after, reason))
        self.list = ChangeList(rows, tickable=True)
        note = label(f"{count_of(len(rows), 'change')}. Untick any that you do not want. One Undo takes back the rest.")
        self.all_button = button("Tick all", lambda: self._tick_all(Qt.CheckState.Checked))
        self.none_button = button("Untick all", lambda: self._tick_all(Qt.CheckState.Unchecked))
        self.lay_out(note, self.list, row(self.all_button, self.none_button, STRETCH), width=780, height=500)

    def ticked(self) -> list[Proposal]:
        states = (self.list.item(index).checkState() for index in range(self.list.count()))
        return [each for each, state in zip(self._proposals, states, strict=True) if state == Qt.CheckState.Checked]

    def _tick_all(self, state: Qt.CheckState) -> None:
        for index in range(self.list.count()):
            self.list.item(index).setCheckState(state)
