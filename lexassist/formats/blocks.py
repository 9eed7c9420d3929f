"""Collecting the blocks of prose in a stretch of source."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from lexassist.formats.content import Style, StyleKind
from lexassist.text.prose import OBJECT, Block, Embedding
from lexassist.text.spans import Span

_ADDRESS_END = r"[^\s<>\"“”\0\ufffc]*[^\s<>\"“”\0\ufffc.,;:!?'’)\]]"
_ADDRESS = re.compile(
    rf"(?<![\w.+-])(?:(?:[a-z]{{2,10}}://|www\.|doi:|mailto:){_ADDRESS_END}|[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+)",
    re.IGNORECASE,
)
_ADDRESS_HINT = re.compile(r"://|@|ww\.|WW\.|oi:|OI:")
_NEEDS_NOUN = re.compile(r"\b(?:in|by|of|from|to|see|with|following|and|than|refs?\.|cf\.)\s+$", re.IGNORECASE)
_GOES_ON = re.compile(r"\s+[a-z]")
_SURNAME = r"(?:[a-z]{2,3} )*[^\W\d_a-z][\w'’-]+(?: [A-Z][\w-]+)?"
# An entry of a bibliography: "Adams, J. K., …", "Adams, J. (…" or "Adams JK, Brown L…", and then a year.
_REFERENCE = re.compile(
    rf"[\s\d.\[\]]*+{_SURNAME}(?:, (?:[A-Z]\.[ -]?)+(?=[,:&(\d])(?!\(\d+\) [a-z])"
    rf"| [A-Z]{{1,3}}, {_SURNAME} [A-Z]{{1,3}}[,. ])"
    r".*\b(?:19|20)\d\d",
    re.DOTALL,
)
_LONGEST_REFERENCE = 1500
_LETTER = re.compile(r"[^\W\d_]")
_INK = re.compile(r"\S(?:.*\S)?", re.DOTALL)
_PROSE = re.compile(r"[^\0]+")


@dataclass(frozen=True)
class Scan:
    """What a stretch of source holds, in its own offsets.

    If `is_open`, code, maths or the like starts in it and does not end, so it should be read again with what follows.
    """

    blocks: tuple[tuple[int, Block], ...]
    styles: tuple[Style, ...] = ()
    is_open: bool = False


class BlockBuilder:
    """Is told, in order, what is prose and where blocks end. Whatever else lies inside a block is markup.

    Web and mail addresses in the prose become objects, and the entries of a bibliography are left out.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self._blocks: list[tuple[int, Block]] = []
        self._styles: list[Style] = []
        self._parts: list[tuple[int, int, str | None]] = []  # how each part reads; None for an object
        self.position = 0
        self._embedding: Embedding | None = None

    def prose(self, start: int, end: int) -> None:
        start = max(start, self.position)
        self._add(start, end, self.source[start:end])

    def object(self, start: int, end: int) -> None:
        self._add(max(start, self.position), end, None)

    def citation(self, start: int, end: int) -> None:
        """A noun where the sentence needs one, as in "shown by [3]". Anywhere else it is markup, with its space."""
        last_start, _, reading = self._parts[-1] if self._parts else (start, start, "")
        before = "".join(OBJECT if part is None else part[-40:] for _, _, part in self._parts[-2:]).replace("\0", "")
        opens_sentence = not before.strip() or re.search(r"[.!?]\s+$", before)
        if _NEEDS_NOUN.search(before) or (opens_sentence and _GOES_ON.match(self.source, end)):
            self.object(start, end)
        elif reading and reading.rstrip("\0")[-1].isspace() and not self.source[end : end + 1].isalnum():
            self._parts.pop()
            kept = reading.rstrip("\0").rstrip()
            self._add(last_start, last_start + len(kept), kept)
        self.skip_to(end)

    def character(self, start: int, end: int, reading: str) -> None:
        """Source that stands for one character, such as an escape or a tie."""
        if start >= self.position:
            self._add(start, end, reading.ljust(end - start, "\0"))

    def skip_to(self, position: int) -> None:
        """Take nothing before this position for prose, whatever is said later."""
        self.position = max(self.position, position)

    def style(self, start: int, end: int, kind: StyleKind) -> None:
        self._styles.append(Style(Span(start, end), kind))

    def end_block(self) -> None:
        parts, self._parts = self._parts, []
        if not parts:
            return
        start = position = parts[0][0]
        pieces, objects, seams = [], [], []
        for part_start, part_end, reading in parts:
            pieces += ["\0" * (part_start - position), reading or "\0" * (part_end - part_start)]
            if reading is None:
                objects.append(Span(part_start - start, part_end - start))
            elif reading[-1] == "\0":  # the rest of an escape stays apart from any markup that follows
                seams.append(Span(part_end - start, part_end - start))
            position = part_end
        masked = "".join(pieces)
        if _ADDRESS_HINT.search(masked):
            objects = sorted(objects + [Span(*match.span()) for match in _ADDRESS.finditer(masked)])
            masked = _ADDRESS.sub(lambda match: "\0" * len(match[0]), masked)
        if _LETTER.search(masked) and not _REFERENCE.match(masked[:_LONGEST_REFERENCE].replace("\0", "")):
            start, block = _block(self.source[start:position], masked, objects, seams, start)
            self._blocks.append((start, block._replace(embedding=self._embedding)))

    @contextmanager
    def apart(self, embedding: Embedding | None = None) -> Iterator[None]:
        """What is read meanwhile makes blocks of its own, such as a caption's."""
        self.end_block()
        outer, self._embedding = self._embedding, embedding or self._embedding
        yield
        self.end_block()
        self._embedding = outer

    def finish(self, is_open: bool = False) -> Scan:
        self.end_block()
        styles, position = self._styles, 0
        for start, block in [*self._blocks, (len(self.source), Block(""))]:
            if ink := _INK.search(self.source, position, start):
                styles.append(Style(Span(*ink.span()), StyleKind.PROTECTED))
            styles += [Style(span.shifted(start), StyleKind.PROTECTED) for span in block.markup + block.objects]
            position = start + len(block.source)
        return Scan(tuple(self._blocks), tuple(sorted(styles)), is_open)

    def _add(self, start: int, end: int, reading: str | None) -> None:
        if start < end:
            self._parts.append((start, end, reading))
            self.position = end


def _block(source: str, masked: str, objects: list[Span], seams: list[Span], start: int) -> tuple[int, Block]:
    """The block without the space round it. `masked` is how the source reads, with NUL for markup and objects."""
    first, last = len(masked) - len(masked.lstrip()), len(masked.rstrip())
    source, masked = source[first:last], masked[first:last]
    objects = [span.shifted(-first) for span in objects]
    pieces, taken, position = [], objects + [seam.shifted(-first) for seam in seams], 0
    for match in _PROSE.finditer(masked):
        pieces += [source[position : match.start()], match[0]]
        taken.append(Span(*match.span()))
        position = match.end()
    pieces.append(source[position:])
    markup, position = [], 0
    for span in [*sorted(taken), Span(len(source), len(source))]:
        if position < span.start:
            markup.append(Span(position, span.start))
        position = max(position, span.end)
    return start + first, Block("".join(pieces), tuple(markup), tuple(objects))
