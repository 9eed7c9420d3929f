"""Putting new words in the place of old ones, round the markup and line wraps between them."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from lexassist.errors import InputError
from lexassist.formats.narrowing import shared_ends
from lexassist.text.edits import Edit
from lexassist.text.prose import OBJECT, Block, Prose
from lexassist.text.spans import Span

Escape = Callable[[str, bool], str]

_EMPHASIS = "*_~"
# A comment that ends its line, and a quotation's marker that starts one, belong to the wrap.
_WRAP = re.compile(r"(?:%.*\n[ \t]*)+|[> \t]+")
_MARGIN = 200


class _Kind(Enum):
    LETTER = auto()  # of the words to replace
    SPACE = auto()
    MARKUP = auto()
    OUTSIDE = auto()  # prose beyond the edit


class _Token(NamedTuple):
    kind: _Kind
    source: str
    reading: str = ""


@dataclass(eq=False)
class _Cell:
    """What stands between two spaces, with the gap that follows it."""

    tokens: list[_Token] = field(default_factory=list)
    gap: str = ""

    @property
    def word(self) -> str:
        return "".join(token.reading for token in self.tokens if token.kind is _Kind.LETTER)

    def around(self) -> tuple[str, str]:
        """The source before the word, and all other source that is not the word's own."""
        first = next(index for index, token in enumerate(self.tokens) if token.kind is _Kind.LETTER)
        before = "".join(token.source for token in self.tokens[:first])
        rest = [token.source for token in self.tokens[first:] if token.kind is not _Kind.LETTER]
        return before, "".join(_without_empty_emphasis(rest[0], "".join(rest[1:]))) if rest else ""

    def write(self, word: str) -> None:
        # Punctuation that opens both the old word and the new stays on its own side of any markup.
        for index, token in enumerate(self.tokens):
            if token.kind is _Kind.LETTER:
                is_last = len(self.word) == 1
                if token.reading.isalnum() or is_last or not word.startswith(token.source):
                    break
                self.tokens[index], word = token._replace(kind=_Kind.OUTSIDE), word[len(token.source) :]
        before, after = self.around()
        self.tokens = [_Token(_Kind.OUTSIDE, before + word + after)]

    def __str__(self) -> str:
        return "".join(token.source for token in self.tokens) + self.gap


def block_at(prose: Prose, span: Span) -> tuple[int, Block] | None:
    """The block that holds the whole span, with its start."""
    index = bisect_right(prose.blocks, span.start, key=lambda placed: placed[0]) - 1
    if index >= 0 and span.end <= prose.blocks[index][0] + len(prose.blocks[index][1].source):
        return prose.blocks[index]
    return None


def starts_line(text: str, offset: int) -> bool:
    """Whether only indentation and the markers of lists and quotations come before this place in its line."""
    return not text[max(0, offset - _MARGIN) : offset].rpartition("\n")[2].strip(" \t>-+")


def reword(prose: Prose, edit: Edit, escape: Escape) -> Edit:
    """The edit of the source that makes a span read as the words `edit.text`.

    They may repeat markup and objects of the span as the source has them. U+FFFC also stands for an object.
    """
    placed = block_at(prose, edit.span)
    if placed is None:
        raise InputError(f"The text at {edit.start}-{edit.end} is not within one paragraph of prose.")
    offset, block = placed
    span = edit.span.shifted(-offset)
    source = prose.text[offset : offset + len(block.source)]
    at_start = starts_line(prose.text, edit.start)
    objects = [found for found in block.objects if found.overlaps(span)]
    is_plain = span.of(source) == span.of(block.source) and not re.search(r"[^\S ]", span.of(source))
    near = Span(span.start - 1, span.end + 1)
    if not objects and (span.start == span.end or (is_plain and not any(map(near.overlaps, block.markup)))):
        return Edit(edit.start, edit.end, escape(edit.text, at_start))
    words = _as_read(edit.text, _tokens(source, block, span, margin=0)[1])
    if len(objects) != words.count(OBJECT) or not all(map(span.contains, objects)):
        raise InputError(f"The text at {edit.start}-{edit.end} holds maths, code or a link, which is never replaced.")
    if objects:
        return _round_objects(prose, Edit(*edit.span, words), [found.shifted(offset) for found in objects], escape)
    start, tokens = _tokens(source, block, span, margin=_MARGIN)
    end = start + sum(len(token.source) for token in tokens)
    cells = _rewrite(_cells(tokens), words.split(), lambda word: escape(word, at_start))
    return _tightened(prose.text, Edit(offset + start, offset + end, "".join(map(str, cells))), edit.span)


def _as_read(text: str, tokens: list[_Token]) -> str:
    """The text, with whatever it repeats of these tokens' source turned into how that reads."""
    pieces, position = [], 0
    for token in tokens:
        if token.reading != token.source and (found := text.find(token.source, position)) >= 0:
            pieces += [text[position:found], token.reading]
            position = found + len(token.source)
    return "".join([*pieces, text[position:]])


def _round_objects(prose: Prose, edit: Edit, objects: list[Span], escape: Escape) -> Edit:
    starts, ends = [edit.start, *(span.end for span in objects)], [*(span.start for span in objects), edit.end]
    pieces = [
        reword(prose, Edit(start, end, words), escape)
        for start, end, words in zip(starts, ends, edit.text.split(OBJECT), strict=True)
    ]
    between = [prose.text[first.end : second.start] for first, second in pairwise(pieces)]
    text = "".join(piece.text + kept for piece, kept in zip(pieces, [*between, ""], strict=True))
    return Edit(pieces[0].start, pieces[-1].end, text)


def _tightened(text: str, edit: Edit, wanted: Span) -> Edit:
    """The edit without the context that it leaves unchanged round the wanted span."""
    head, _ = shared_ends(text[edit.start : wanted.start], edit.text)
    _, tail = shared_ends("<" + text[wanted.end : edit.end], ">" + edit.text[head:])
    return Edit(edit.start + head, edit.end - tail, edit.text[head : len(edit.text) - tail])


def _tokens(source: str, block: Block, span: Span, margin: int) -> tuple[int, list[_Token]]:
    """The span and a margin round it, a character or a piece of markup at a time, and where that starts."""
    opaque = dict(block.markup + block.objects)
    objects = set(block.objects)
    first = max(0, span.start - margin)
    first = position = next((start for start, end in opaque.items() if start <= first < end), first)
    tokens = []
    while position < min(len(source), span.end + margin):
        reading = block.source[position]
        if position in opaque:
            end = opaque[position]
            kind, reading = (_Kind.OUTSIDE, OBJECT) if (position, end) in objects else (_Kind.MARKUP, "")
        else:
            # A character that is written in another way, as an escape is, takes the markup after it along.
            is_escape = reading != source[position] or source[position] == "&"
            end = opaque.get(position + 1, position + 1) if is_escape and source[position] != "~" else position + 1
            kind = _Kind.LETTER if span.overlaps(Span(position, end)) else _Kind.OUTSIDE
            kind = _Kind.SPACE if reading.isspace() else kind
        tokens.append(_Token(kind, source[position:end], reading))
        position = end
    return first, tokens


def _cells(tokens: list[_Token]) -> list[_Cell]:
    cells = [_Cell()]
    for token in tokens:
        cell = cells[-1]
        if token.kind is _Kind.MARKUP and cell.gap and (wrap := _WRAP.match(token.source)):
            cell.gap += wrap[0]
            cells += [_Cell([_Token(token.kind, rest)])] if (rest := token.source[wrap.end() :]) else []
        elif token.kind is _Kind.SPACE:
            cell.gap += token.source
        elif cell.gap:
            cells.append(_Cell([token]))
        else:
            cell.tokens.append(token)
    return cells


def _rewrite(cells: list[_Cell], words: list[str], escape: Callable[[str], str]) -> list[_Cell]:
    """Words that stay in the middle, as a verb's object does, divide the work, so that they keep their markup."""
    slots = [cell for cell in cells if cell.word]
    old, new, _ = SequenceMatcher(None, [slot.word for slot in slots], words).find_longest_match()
    if old and new:
        _pair(cells, slots[:old], words[:new], escape)
        slots, words = slots[old:], words[new:]
    if slots:
        _pair(cells, slots, words, escape)
    return cells


def _pair(cells: list[_Cell], slots: list[_Cell], words: list[str], escape: Callable[[str], str]) -> None:
    """Pair old and new words from the left, once the unchanged ones at each end are set aside."""
    head, tail = shared_ends([slot.word for slot in slots], words)
    if head + tail == len(slots) < len(words):  # only new words: they join a neighbour
        head, tail = (head - 1, tail) if head else (head, tail - 1)
    slots, words = slots[head : len(slots) - tail], words[head : len(words) - tail]
    if len(words) > len(slots):
        words[len(slots) - 1 :] = [" ".join(words[len(slots) - 1 :])]
    # Keep the words that are wanted again; if there are none, those whose markup would be left round nothing.
    keep: list[int] = [slot.word in words for slot in slots]
    keep = keep if any(keep) else [_need_for_word(slot) for slot in slots]
    ranked = sorted(range(len(slots)), key=lambda index: (keep[index], -index))
    spare = [slots[index] for index in ranked[: len(slots) - len(words)]]
    kept = [slot for slot in slots if slot not in spare]
    for slot, word in zip(kept, words, strict=True):
        if word != slot.word:
            slot.write(escape(word))
    for slot in spare:
        _remove(cells, cells.index(slot))


def _need_for_word(cell: _Cell) -> int:
    """An emphasis can go with its word, but a link would stay, empty."""
    return all(cell.around()) + all(_without_empty_emphasis(*cell.around()))


def _remove(cells: list[_Cell], index: int) -> None:
    """Take a word out with one of its gaps. What opened before it moves right, and what closed after it, left."""
    cell = cells.pop(index)
    before, after = cell.around()
    before, after = _without_empty_emphasis(before, after)
    if before and after:
        before, after = "", before + after
    following = cells[index] if index < len(cells) else None
    if following and before:
        following.tokens.insert(0, _Token(_Kind.OUTSIDE, before))
        before = ""
    if index:
        previous = cells[index - 1]
        previous.tokens.append(_Token(_Kind.OUTSIDE, before + after))
        previous.gap = _one_gap(previous.gap, cell.gap, following)
    else:
        cells.insert(0, _Cell([_Token(_Kind.OUTSIDE, before + after)], cell.gap.lstrip() if "%" in cell.gap else ""))


def _without_empty_emphasis(opening: str, closing: str) -> tuple[str, str]:
    """Markdown would show the asterisks of an emphasis that has lost its last word."""
    while opening and opening[-1] in _EMPHASIS and closing.startswith(opening[-1]):
        opening, closing = opening[:-1], closing[1:]
    return opening, closing


def _one_gap(first: str, second: str, following: _Cell | None) -> str:
    """The gap that stands for two. A wrap stays, unless the next line would then start like a list or be blank."""
    if "\n" not in first:
        return second
    if "\n" not in second and following and str(following)[:1] not in "-+#>=0123456789":
        return first
    comment = first.rpartition("\n")[0].rstrip()
    return comment + (second if "\n" in second or not comment or not following else "\n")
