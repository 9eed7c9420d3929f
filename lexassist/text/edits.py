"""Replacing stretches of a text."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from lexassist.errors import InputError
from lexassist.text.spans import Span


@dataclass(frozen=True, slots=True)
class Edit:
    """Put `text` in the place of the code points from `start` up to `end`."""

    start: int
    end: int
    text: str

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


def ordered_edits(edits: Iterable[Edit], length: int) -> list[Edit]:
    """The edits in text order, once they are known to lie apart and inside a text of this length."""
    ordered = sorted(edits, key=lambda edit: edit.span)
    for edit in ordered:
        if not 0 <= edit.start <= edit.end <= length:
            raise InputError(f"The edit {edit.start}-{edit.end} lies outside the text, which has {length} characters.")
    for first, second in pairwise(ordered):
        if second.start < first.end:
            raise InputError(f"The edits {first.start}-{first.end} and {second.start}-{second.end} overlap.")
    return ordered


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text after edits whose offsets all refer to the text as given."""
    pieces, position = [], 0
    for edit in ordered_edits(edits, len(text)):
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*pieces, text[position:]])
