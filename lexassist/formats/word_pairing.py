"""Pairing new words with old ones, so that the markup and line wraps between the old ones stay."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from lexassist.errors import InputError
from lexassist.formats.narrowing import shared_ends
from lexassist.formats.source_tokens import SourceToken, TokenKind

# What opens an emphasis in Markdown, LaTeX or HTML, and what closes it.
_EMPHASES = [
    *[(re.escape(mark), mark) for mark in "*_~"],
    (r"\\(?:emph|text(?:bf|it|sl|sc|sf)|underline)\{|\{\\(?:em|it|bf|sl|sc) ", "}"),
    *[(f"<{tag}>", f"</{tag}>") for tag in ("b", "i", "u", "em", "strong")],
]
EMPHASIS_START = "|".join(opening for opening, _ in _EMPHASES)
EMPHASIS_END = "|".join(re.escape(closing) for _, closing in _EMPHASES)
# A comment that ends its line, and a quotation's marker that starts one, belong to the wrap.
_WRAP = re.compile(r"(?:%.*\n[ \t]*)+|[> \t]+")
_LINE_BREAK = re.compile(r"\\\\|\\newline|<br")
_LINK_START = re.compile(r"(?:\[|\\href\{[^{}]*\}\{|<a [^<>]*>)$")


def pair_words(tokens: list[SourceToken], words: list[str], escape: Callable[[str], str]) -> str:
    """The tokens' source, with the words in the place of their letters."""
    cells = _cells(tokens)
    for cell in () if words else (cell for cell in cells if cell.word):
        before, after = _without_empty_emphasis(*cell.around())
        if _LINK_START.search(before) and after.startswith(("]", "}", "</a>")):
            raise InputError(f"“{cell.word}” is all the text of a link, which would be lost with it.")
    return "".join(map(str, _rewrite(cells, words, escape)))


@dataclass(eq=False)
class _Cell:
    """What stands between two spaces, with the gap that follows it."""

    tokens: list[SourceToken] = field(default_factory=list)
    gap: str = ""

    @property
    def word(self) -> str:
        return "".join(token.reading for token in self.tokens if token.kind is TokenKind.LETTER)

    def around(self) -> tuple[str, str]:
        """The source before the word, and all other source that is not the word's own."""
        first = next(index for index, token in enumerate(self.tokens) if token.kind is TokenKind.LETTER)
        before = "".join(token.source for token in self.tokens[:first])
        rest = [token.source for token in self.tokens[first:] if token.kind is not TokenKind.LETTER]
        return before, "".join(_without_empty_emphasis(rest[0], "".join(rest[1:]))) if rest else ""

    def write(self, word: str, escape: Callable[[str], str]) -> None:
        """Punctuation that the old word has too is written as it was, and at either end stays beside its markup."""
        letters = [index for index, token in enumerate(self.tokens) if token.kind is TokenKind.LETTER]
        for side in (0, -1):
            while len(letters) > 1 and len(word) > 1 and word[side] == self.tokens[letters[side]].reading:
                if word[side].isalnum():
                    break
                index, word = letters.pop(side), word[:-1] if side else word[1:]
                self.tokens[index] = self.tokens[index]._replace(kind=TokenKind.OUTSIDE)
        written = escape(word)
        for token in {self.tokens[index] for index in letters if not self.tokens[index].reading.isalnum()}:
            written = written.replace(escape(token.reading), token.source, self.word.count(token.reading))
        before, after = self.around()
        self.tokens = [SourceToken(TokenKind.OUTSIDE, before + written + after)]

    def __str__(self) -> str:
        return "".join(token.source for token in self.tokens) + self.gap


def _cells(tokens: list[SourceToken]) -> list[_Cell]:
    cells = [_Cell()]
    for token in tokens:
        cell = cells[-1]
        if token.kind is TokenKind.MARKUP and cell.gap and (wrap := _WRAP.match(token.source)):
            cell.gap += wrap[0]
            cells += [_Cell([SourceToken(token.kind, rest)])] if (rest := token.source[wrap.end() :]) else []
        elif token.kind is TokenKind.SPACE:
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
            slot.write(word, escape)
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
        following.tokens.insert(0, SourceToken(TokenKind.OUTSIDE, before))
        before = ""
    if index:
        previous = cells[index - 1]
        previous.tokens.append(SourceToken(TokenKind.OUTSIDE, before + after))
        previous.gap = _one_gap(previous.gap, cell.gap, following)
    else:
        cells.insert(
            0, _Cell([SourceToken(TokenKind.OUTSIDE, before + after)], cell.gap.lstrip() if "%" in cell.gap else "")
        )


def _without_empty_emphasis(opening: str, closing: str) -> tuple[str, str]:
    """Markdown would show the asterisks of an emphasis that has lost its last word."""
    for start, end in _EMPHASES:
        if closing.startswith(end) and (found := re.search(f"(?:{start})$", opening)):
            return _without_empty_emphasis(opening[: found.start()], closing[len(end) :])
    return opening, closing


def _one_gap(first: str, second: str, following: _Cell | None) -> str:
    """The gap that stands for two. A wrap stays, unless the next line would then start like a list or be blank."""
    if line_breaks := [gap for gap in (first, second) if _LINE_BREAK.search(gap)]:
        return "".join(line_breaks)
    if "\n" not in first:
        return second
    if "\n" not in second and following and str(following)[:1] not in "-+#>=0123456789":
        return first
    comment = first.rpartition("\n")[0].rstrip()
    return comment + (second if "\n" in second or not comment or not following else "\n")
