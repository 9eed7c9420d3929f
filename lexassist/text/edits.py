"""Replacing stretches of a text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from textwrap import shorten

from lexassist.errors import InputError
from lexassist.text.spans import Span

_WORD = re.compile(r"\w")
_QUOTED = 40  # characters of a text in a message


@dataclass(frozen=True, slots=True)
class Edit:
    """Put `text` in the place of the code points from `start` up to `end`.

    `was`, if given, is the text that the edit expects there. Any other text makes the edit stale.
    """

    start: int
    end: int
    text: str
    was: str | None = field(default=None, compare=False)

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    def made_for(self, text: str) -> Edit:
        """The same edit, with `was` taken from the text that it counts in."""
        edit = self
        while _is_made_already(text, edit):  # it only looks so, and must cover more to show that
            end = edit.start + len(edit.text)
            edit = Edit(edit.start, end, edit.text + text[edit.end : end])
        return Edit(edit.start, edit.end, edit.text, edit.span.of(text))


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


def refuse_stale(text: str, edits: Iterable[Edit]) -> None:
    """Raise an `InputError` if an edit's `was` shows that it was made for another text."""
    for edit in edits:
        if edit.was is None:
            continue
        if edit.was != edit.span.of(text):
            expected, found = (shorten(side, _QUOTED, placeholder="…") for side in (edit.was, edit.span.of(text)))
            problem = f"it was made for “{expected}”, but the text there is “{found}”"
        elif _is_made_already(text, edit):
            problem = "it has been made already"
        else:
            continue
        raise InputError(f"The edit {edit.start}-{edit.end} is stale: {problem}. Check the text again.")


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text after edits whose offsets all refer to the text as given."""
    edits = list(edits)
    refuse_stale(text, edits)
    pieces, position = [], 0
    for edit in ordered_edits(edits, len(text)):
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*pieces, text[position:]])


def _is_made_already(text: str, edit: Edit) -> bool:
    """An edit that only adds at its end, as from "addres" to "address", still finds its `was` afterwards."""
    end = edit.start + len(edit.text)
    adds_letters = bool(_WORD.search(edit.text, edit.end - edit.start))
    ends_mid_word = edit.text[-1:].isalnum() and text[end : end + 1].isalnum()
    return adds_letters and text.startswith(edit.text, edit.start) and not ends_mid_word
