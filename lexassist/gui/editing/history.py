"""Undo steps that hold exact edits.

Qt's own history reports a step of several edits as one change from the first to the last, which would rewrite
the formatting of everything between them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QUndoCommand

from lexassist.text.edits import Edit

_TYPING = 1


@dataclass(frozen=True)
class Splice:
    """`before` became `after` at `start`."""

    start: int
    before: str
    after: str

    @property
    def edit(self) -> Edit:
        return Edit(self.start, self.start + len(self.before), self.after)

    @property
    def inverse(self) -> "Splice":
        return Splice(self.start, self.after, self.before)

    def continued_by(self, later: "Splice") -> "Splice | None":
        """One splice for both, if the later one goes on typing the same word or deleting in the same direction."""
        if not later.before and self.after and later.start == self.start + len(self.after):
            starts_word = self.after[-1].isspace() and not later.after.isspace()
            return None if starts_word else Splice(self.start, self.before, self.after + later.after)
        if not self.after and not later.after:
            if later.edit.end == self.start:
                return Splice(later.start, later.before + self.before, "")
            if later.start == self.start:
                return Splice(self.start, self.before + later.before, "")
        return None


class Step(QUndoCommand):
    """Splices that have been made already, in the order given."""

    def __init__(
        self, name: str, splices: Sequence[Splice], replay: Callable[[Sequence[Splice]], None], *, typed: bool = False
    ) -> None:
        super().__init__(name.replace("&", "&&"))
        self.splices = list(splices)
        self._replay, self._typed, self._undone = replay, typed, False

    def undo(self) -> None:
        self._undone = True
        self._replay([splice.inverse for splice in reversed(self.splices)])

    def redo(self) -> None:
        if self._undone:
            self._replay(self.splices)

    def id(self) -> int:
        return _TYPING if self._typed else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if isinstance(other, Step) and (merged := self.splices[0].continued_by(other.splices[0])):
            self.splices = [merged]
            return True
        return False
