"""The preview of several changes, before they are made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from lexassist.gui.controls import STRETCH, button, column, count_of, label, named, row, surroundings
from lexassist.gui.dialogs.change_list import ChangeList, ChangeRow
from lexassist.gui.dialogs.dialog import Dialog
from lexassist.text.edits import Edit
from lexassist.text.spans import Span

_DOUBT = "Check the meaning. "


@dataclass(frozen=True)
class Proposal:
    """An edit with its reason. It starts ticked if it `is_safe`.

    `word` names it among the other choices for the word at `span`. Without a span, there are no other choices.
    """

    edit: Edit
    reason: str
    is_safe: bool = True
    word: str = ""
    span: Span | None = None


# Looks up the choices for a proposal's word, and later passes them to the callback.
ChoiceSource = Callable[[Proposal, Callable[[Sequence[Proposal]], None]], object]
# The name to show for an edit's file, if any, and the part of the text that is that file.
Locate = Callable[[Edit], tuple[str, Span]]


class ProposalsDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        text: str,
        proposals: Sequence[Proposal],
        source: ChoiceSource | None,
        locate: Locate,
    ) -> None:
        super().__init__(parent, title, "Apply")
        self._text, self._source, self._locate = text, source, locate
        self._proposals = sorted(proposals, key=lambda proposal: proposal.edit.span)
        self._choices: dict[int, Sequence[Proposal]] = {}
        self._is_open = True
        self.list = ChangeList([*map(self._row, self._proposals)], tickable=True)
        for index, proposal in enumerate(self._proposals):
            self.list.tick(index, proposal.is_safe)
        self.words = named(QListWidget(), "Other words for this change")
        self._picker = QWidget()
        self._picker.setFixedWidth(180)
        self._picker.setLayout(column(label("Use another word", "muted", wrap=False), self.words))
        self.all_button = button("Tick all", partial(self._tick_all, True))
        self.none_button = button("Untick all", partial(self._tick_all, False))
        buttons = row(self.all_button, self.none_button, STRETCH)
        self.lay_out(label(_note(self._proposals)), row(self.list, self._picker), buttons, width=900, height=500)
        self._picker.setVisible(source is not None and any(proposal.span for proposal in proposals))
        self.list.currentRowChanged.connect(self._show_choices)
        self.list.itemChanged.connect(self._untick_overlapping)
        self.words.currentRowChanged.connect(self._pick)
        self.words.itemClicked.connect(lambda item: self._pick(self.words.row(item)))
        self.list.setCurrentRow(0)

    def ticked(self) -> list[Proposal]:
        return [proposal for index, proposal in enumerate(self._proposals) if self.list.is_ticked(index)]

    def done(self, result: int) -> None:
        self._is_open = False
        super().done(result)

    def _row(self, proposal: Proposal, *, is_picked: bool = False) -> ChangeRow:
        edit, (file, within) = proposal.edit, self._locate(proposal.edit)
        before, after = surroundings(self._text, edit.span, 60, within)
        reason = proposal.reason if proposal.is_safe or is_picked else _DOUBT + proposal.reason
        return ChangeRow(before, edit.span.of(self._text), edit.text, after, reason, file)

    def _tick_all(self, is_ticked: bool) -> None:
        for index in range(self.list.count()):
            self.list.tick(index, is_ticked)

    def _show_choices(self, index: int) -> None:
        self.words.blockSignals(True)
        self.words.clear()
        if index in self._choices:
            words = [choice.word for choice in self._choices[index]]
            self.words.addItems(words)
            self.words.setCurrentRow(words.index(self._proposals[index].word))
        elif index >= 0 and self._source and self._proposals[index].span:
            QListWidgetItem("Looking…", self.words).setFlags(Qt.ItemFlag.NoItemFlags)
            self._source(self._proposals[index], partial(self._receive, index))
        self.words.blockSignals(False)

    def _receive(self, index: int, choices: Sequence[Proposal]) -> None:
        if self._is_open and index not in self._choices:
            proposed = self._proposals[index]
            self._choices[index] = [proposed, *(choice for choice in choices if choice.word != proposed.word)]
            if index == self.list.currentRow():
                self._show_choices(index)

    def _pick(self, place: int) -> None:
        index = self.list.currentRow()
        if place >= 0 and index in self._choices:
            self._proposals[index] = self._choices[index][place]
            self.list.set_row(index, self._row(self._proposals[index], is_picked=True))
            self.list.tick(index, True)
            self._untick_overlapping(self.list.item(index))

    def _untick_overlapping(self, item: QListWidgetItem) -> None:
        """A picked word may change an article or a preposition that a neighbouring change needs too."""
        index = self.list.row(item)
        if self.list.is_ticked(index):
            span = self._proposals[index].edit.span
            for other in range(max(index - 3, 0), min(index + 4, len(self._proposals))):
                if other != index and span.overlaps(self._proposals[other].edit.span):
                    self.list.tick(other, False)


def _note(proposals: Sequence[Proposal]) -> str:
    doubtful = sum(not proposal.is_safe for proposal in proposals)
    unticked = f" {doubtful:,} may alter your meaning, and {'is' if doubtful == 1 else 'are'} not ticked."
    return f"{count_of(len(proposals), 'change')}.{unticked * bool(doubtful)} One Undo takes back all that you apply."
