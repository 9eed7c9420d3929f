"""Cutting an edit down to the lines and words that really change."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate

from lexassist.text.edits import Edit

_LINES = re.compile(r"[^\n]*\n|[^\n]+")
_WORDS = re.compile(r"[\w\u0300-\u036f]+(?:['’]\w+)*|.", re.DOTALL)
# Comparing can take quadratic time, so longer stretches only lose what they share at each end.
_MAX_COMPARED = 4000
# In a phrase of so few tokens the words pair up across the spaces, and each keeps its own formatting.
_PHRASE = 9
_MAX_REMEMBERED = 500


def narrow(text: str, edit: Edit) -> list[Edit]:
    """Edits with the same effect that leave unchanged words alone."""
    before = edit.span.of(text)
    if not before or not edit.text:
        return [edit] if before or edit.text else []
    is_short = len(before) + len(edit.text) < _MAX_REMEMBERED
    pieces = (_remembered_pieces if is_short else _pieces)(before, edit.text)
    return [Edit(edit.start + piece.start, edit.start + piece.end, piece.text) for piece in pieces]


def _pieces(before: str, after: str) -> list[Edit]:
    if "\n" not in before or "\n" not in after:
        return _by_words(before, Edit(0, len(before), after))
    groups = _differences(0, _LINES.findall(before), _LINES.findall(after))
    return [piece for group in groups for line in _paired_lines(before, group) for piece in _by_words(before, line)]


# Every earlier edit is narrowed again for each new revision.
_remembered_pieces = lru_cache(maxsize=20_000)(_pieces)


def trim(text: str, edit: Edit) -> Edit:
    """The edit without the words that it leaves unchanged at each end."""
    old, new = _WORDS.findall(edit.span.of(text)), _WORDS.findall(edit.text)
    head, tail = shared_ends(old, new)
    start, end = edit.start + sum(map(len, old[:head])), edit.end - sum(map(len, old[len(old) - tail :]))
    return Edit(start, end, "".join(new[head : len(new) - tail]))


def shared_ends(old: Sequence[object], new: Sequence[object]) -> tuple[int, int]:
    """How many items two sequences share at the start, and how many more at the end."""
    most = min(len(old), len(new))
    head = next((index for index in range(most) if old[index] != new[index]), most)
    return head, next((index for index in range(most - head) if old[~index] != new[~index]), most - head)


def _paired_lines(text: str, edit: Edit) -> list[Edit]:
    old, new = _LINES.findall(edit.span.of(text)), _LINES.findall(edit.text)
    if len(old) != len(new):
        return [edit]
    starts = list(accumulate(map(len, old), initial=edit.start))
    return [Edit(starts[index], starts[index + 1], line) for index, line in enumerate(new)]


def _by_words(text: str, edit: Edit) -> list[Edit]:
    edit = trim(text, edit)
    old, new = _WORDS.findall(edit.span.of(text)), _WORDS.findall(edit.text)
    if max(len(old), len(new)) <= _PHRASE:
        return _differences(edit.start, old, new)
    pieces: list[Edit] = []
    for piece in _differences(edit.start, old, new):
        if pieces and (between := text[pieces[-1].end : piece.start]) == " ":
            last = pieces.pop()
            piece = Edit(last.start, piece.end, last.text + between + piece.text)
        pieces.append(piece)
    # A passage that was written anew shares a few words with the old one by chance only.
    rewritten = 4 * sum(piece.end - piece.start for piece in pieces) > 3 * (edit.end - edit.start)
    return [edit] if rewritten else pieces


def _differences(start: int, old: list[str], new: list[str]) -> list[Edit]:
    head, tail = shared_ends(old, new)
    starts = list(accumulate(map(len, old), initial=start))[head:]
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(old), len(new)) > _MAX_COMPARED:
        return [Edit(starts[0], starts[len(old)], "".join(new))]
    steps = SequenceMatcher(None, old, new).get_opcodes()
    return [Edit(starts[a], starts[b], "".join(new[c:d])) for step, a, b, c, d in steps if step != "equal"]
