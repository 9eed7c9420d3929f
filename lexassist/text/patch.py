"""A change to a text that can be undone."""

from dataclasses import dataclass

from lexassist.text.edits import Edit


@dataclass(frozen=True)
class Patch:
    """Edits that are in order and lie apart, and those that take them back."""

    edits: tuple[Edit, ...]
    undoing: tuple[Edit, ...]

    @classmethod
    def of(cls, text: str, edits: list[Edit]) -> Patch:
        undoing, shift = [], 0
        for edit in edits:
            undoing.append(Edit(edit.start + shift, edit.start + shift + len(edit.text), edit.span.of(text)))
            shift += len(edit.text) - (edit.end - edit.start)
        return cls(tuple(edits), tuple(undoing))

    @classmethod
    def single(cls, start: int, before: str, after: str) -> Patch:
        return cls((Edit(start, start + len(before), after),), (Edit(start, start + len(after), before),))

    @property
    def inverse(self) -> Patch:
        return Patch(self.undoing, self.edits)
