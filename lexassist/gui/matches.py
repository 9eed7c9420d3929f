"""What Find has found in each file of the work."""

import re
from collections import defaultdict
from collections.abc import Iterable

from lexassist.formats import Document
from lexassist.formats.known import is_package
from lexassist.gui.workspace import Workspace
from lexassist.text.anchors import Anchors
from lexassist.text.patch import Patch
from lexassist.text.spans import Span

_BETWEEN_WORDS = re.compile(r"(?<=[\w,;]) (?=\w)")


def pattern_for(query: str, *, match_case: bool, whole_words: bool, wraps_lines: bool) -> re.Pattern[str]:
    """A straight quotation mark finds curly ones, and a space between two words finds a line wrap.

    No other space finds a line end, or replacing it would join paragraphs.
    """
    loose = {" ": "[ \u00a0]" if query.strip() else " ", "'": "['‘’]", '"': '["“”]'}
    between_words = r"[^\S\n]*\s" if wraps_lines else r"[^\S\n]+"
    body = between_words.join(
        "".join(loose.get(character) or re.escape(character) for character in piece)
        for piece in _BETWEEN_WORDS.split(query)
    )
    return re.compile(rf"(?<!\w){body}(?!\w)" if whole_words else body, 0 if match_case else re.IGNORECASE)


class FoundMatches:
    """They follow edits, and the page highlights its own. Spans here count in the work's joined text."""

    def __init__(self, parts: Workspace) -> None:
        self._parts = parts
        self._by_document: dict[Document, Anchors[None]] = {}
        parts.buffer.opened.connect(self._highlight)
        parts.buffer.edited_elsewhere.connect(self._follow)

    @property
    def file_count(self) -> int:
        return sum(map(bool, self._by_document.values()))

    def spans(self) -> list[Span]:
        offsets = self._parts.project.offsets
        return [
            offsets.from_part(index, span)
            for index, file in enumerate(self._parts.files.all)
            for span, _ in self._by_document.get(file.document, ())
        ]

    def set(self, spans: Iterable[Span]) -> None:
        found: dict[Document, list[tuple[Span, None]]] = defaultdict(list)
        for index, span in map(self._parts.project.offsets.to_part, spans):
            found[self._parts.files.all[index].document].append((span, None))
        self._by_document = {document: Anchors(own) for document, own in found.items()}
        self._highlight()

    def by_letters(self, query: str, *, match_case: bool, whole_words: bool) -> list[Span]:
        spans = []
        for start, file in zip(self._parts.project.offsets.starts, self._parts.files.all, strict=True):
            wraps_lines = not is_package(file.document.suffix)
            pattern = pattern_for(query, match_case=match_case, whole_words=whole_words, wraps_lines=wraps_lines)
            spans += [Span(*match.span()).shifted(start) for match in pattern.finditer(file.document.text)]
        return spans

    def _highlight(self) -> None:
        self._parts.page.set_matches(self._by_document.get(self._parts.buffer.document) or Anchors())

    def _follow(self, document: Document, patch: Patch) -> None:
        if own := self._by_document.get(document):
            own.follow(patch.edits)
