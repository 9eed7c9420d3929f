"""A text format, read a chunk at a time, so that after an edit only the changed chunk is read again."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from lexassist.formats.blocks import Scan
from lexassist.formats.content import Style, StyleKind
from lexassist.formats.escaping import Escape
from lexassist.text.edits import Edit
from lexassist.text.prose import Prose
from lexassist.text.spans import Span


class Outline(NamedTuple):
    """`cuts` run from the start of the body to its end. `context` is what a chunk needs to know of the rest."""

    cuts: Sequence[int]
    context: Hashable = None


@dataclass(frozen=True)
class Syntax:
    name: str  # as `--format` takes it
    suffixes: tuple[str, ...]
    outline: Callable[[str], Outline]
    scan: Callable[[str, Any], Scan]  # a chunk and the context
    escape: Escape = lambda words, starts_line: words
    # Takes the text and an edit of its prose, and widens the edit if it would break the markup round it.
    mend: Callable[[str, Edit], Edit] = lambda text, edit: edit


class Scanner:
    """Remembers the chunks of the last text that it read. The memory is swapped whole, so threads may share it."""

    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        self._memory: tuple[Hashable, dict[str, Scan]] = (None, {})

    def prose(self, text: str) -> Prose:
        _, scans = self._read(text)
        return Prose(text, tuple([(offset + start, block) for offset, scan in scans for start, block in scan.blocks]))

    def styles(self, text: str) -> list[Style]:
        body, scans = self._read(text)
        outside = [span for span in (Span(0, body.start), Span(body.end, len(text))) if span.start < span.end]
        styles = [Style(span.shifted(offset), kind) for offset, scan in scans for span, kind in scan.styles]
        return sorted(styles + [Style(span, StyleKind.PROTECTED) for span in outside])

    def _read(self, text: str) -> tuple[Span, list[tuple[int, Scan]]]:
        cuts, context = self._syntax.outline(text)
        last_context, known = self._memory
        if context != last_context:
            known = {}
        seen: dict[str, Scan] = {}
        scans, first, count, last = [], 0, 1, len(cuts) - 1
        while first < last:
            following = min(first + count, last)
            chunk = text[cuts[first] : cuts[following]]
            scan = seen[chunk] = known.get(chunk) or seen.get(chunk) or self._syntax.scan(chunk, context)
            if scan.is_open and following < last:
                count *= 2  # doubling keeps the work linear, however far away the end is
            else:
                scans.append((cuts[first], scan))
                first, count = following, 1
        self._memory = (context, seen)
        return Span(cuts[0], cuts[-1]), scans
