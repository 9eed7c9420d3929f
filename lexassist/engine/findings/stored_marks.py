"""Paragraphs' marks on disk, so that text which was checked before is neither tagged nor swept again.

They are stored in chunks of neighbouring paragraphs, keyed by that text and the settings. A paragraph's marks also
depend on the counts of some words in the whole document, so they are taken only if those counts are the same again.
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from operator import is_
from sys import intern
from typing import Any

from lexassist.engine.document.manuscript import Manuscript, Passage
from lexassist.engine.document.tracked_counts import coarsened
from lexassist.engine.doubt.prior import ErrorRate
from lexassist.engine.findings.marker import Marker, ParagraphFinding, ParagraphMarks
from lexassist.engine.results import FindingKind
from lexassist.language.glossary.entries import Glossary
from lexassist.storage.sealed_cache import SealedCache
from lexassist.text.spans import Span

# A key of less text could be guessed, and so little is quickly checked again.
_LEAST_CHARACTERS, _MOST_CHARACTERS = 4000, 16_000
_OPENING = 24  # characters of a paragraph that decide whether a chunk may end with it


class StoredMarks:
    def __init__(self, cache: SealedCache, manuscript: Manuscript, marker: Marker, error_rate: ErrorRate) -> None:
        self._cache, self._manuscript, self._marker, self._error_rate = cache, manuscript, marker, error_rate
        self._planned_for: tuple[list[Passage], object] | None = None
        self._chunks: dict[bytes, range] = {}  # the paragraphs' indices, by the chunk's secret
        self._on_disk: dict[bytes, list[ParagraphMarks | None]] = {}  # as last read or written
        self._rate_secret, self._has_rate_on_disk = b"", False
        self._versions = 0  # of the text
        self._provisional: set[bytes] = set()  # written for edited text, which the next edit may replace

    def recall_error_rate(self) -> None:
        """Call it for each new version of the text."""
        self._versions += 1
        self._rate_secret = self._secret("error rate", self._error_rate.sample, 0)
        data = self._cache.read(self._rate_secret)
        self._error_rate.measured, self._has_rate_on_disk = float(data) if data else None, bool(data)

    def recall(self) -> bool:
        """Give the marker what is stored for chunks that are new since the last call. Returns whether any was found."""
        passages, settings = self._manuscript.passages, self._marker.settings
        if not settings or (
            self._planned_for and self._planned_for[0] is passages and self._planned_for[1] == settings
        ):
            return False
        self._planned_for, earlier = (passages, settings), self._chunks
        prefix = json.dumps(settings, default=_plain)
        self._chunks = {
            self._secret(prefix, passages[max(chunk.start - 1, 0) : chunk.stop], len(chunk)): chunk
            for chunk in _chunks_of(passages)
        }
        self._on_disk = {secret: marks for secret, marks in self._on_disk.items() if secret in self._chunks}
        hits = [self._read(secret, chunk) for secret, chunk in self._chunks.items() if secret not in earlier]
        return any(hits)

    def store(self, waiting: Sequence[int]) -> None:
        """Write the chunks that have no `waiting` paragraph, and remove the provisional ones that were replaced."""
        if self._planned_for != (self._manuscript.passages, self._marker.settings):
            return
        unfinished = set(waiting)
        for secret, chunk in self._chunks.items():
            if unfinished.isdisjoint(chunk):
                marks = [self._marker.sound_marks(index) for index in chunk]
                if secret not in self._on_disk or not all(map(is_, marks, self._on_disk[secret], strict=False)):
                    self._write(secret, [each and self._packed(each) for each in marks])
                    self._on_disk[secret] = marks
        if self._chunks and not self._has_rate_on_disk:
            self._write(self._rate_secret, self._error_rate.measured)
            self._has_rate_on_disk = True
        for secret in self._provisional - {*self._chunks, self._rate_secret}:
            self._cache.remove(secret)
            self._provisional.remove(secret)

    def _write(self, secret: bytes, value: object) -> None:
        self._cache.write(secret, json.dumps(value).encode())
        if self._versions > 1:
            self._provisional.add(secret)

    def _secret(self, prefix: str, passages: Sequence[Passage], own: int) -> bytes:
        """The last `own` passages are the entry's, and any before them is context."""
        return self._cache.secret(json.dumps([prefix, own, *(passage.text for passage in passages)]))

    def _read(self, secret: bytes, chunk: range) -> bool:
        if not (data := self._cache.read(secret)):
            return False
        stored = [each and self._unpacked(*each) for each in json.loads(data)]
        for index, marks in zip(chunk, stored, strict=True):
            if marks:
                self._marker.adopt(index, marks)
        self._on_disk[secret] = stored
        return True

    def _packed(self, marks: ParagraphMarks) -> list[object]:
        read, read_coarsely = sorted(marks.read), sorted(marks.read_coarsely)
        return [marks.found, read, read_coarsely, self._checksum(read, read_coarsely)]

    def _unpacked(
        self, found: list[Any], read: list[str], read_coarsely: list[str], checksum: int
    ) -> ParagraphMarks | None:
        if checksum != self._checksum(read, read_coarsely):
            return None
        findings = [ParagraphFinding(Span(*span), FindingKind(kind), *rest) for span, kind, *rest in found]
        return ParagraphMarks(findings, {*map(intern, read)}, {*map(intern, read_coarsely)})

    def _checksum(self, read: Sequence[str], read_coarsely: Sequence[str]) -> int:
        """Of the document's counts of these words."""
        tables = (self._manuscript.words.forms, self._manuscript.words.lemmas)
        counts = [table.get(word, 0) for word in read for table in tables]
        counts += [coarsened(table.get(word, 0)) for word in read_coarsely for table in tables]
        return zlib.crc32(repr(counts).encode())


def _chunks_of(passages: Sequence[Passage]) -> Iterator[range]:
    """The paragraphs' own openings decide where chunks end, so an edit leaves the distant chunks as they were."""
    left, first, size = sum(len(passage.text) for passage in passages), 0, 0
    for index, passage in enumerate(passages):
        size, left = size + len(passage.text), left - len(passage.text)
        may_end = size >= _MOST_CHARACTERS or zlib.crc32(ascii(passage.text[:_OPENING]).encode()) % 8 == 0
        if size >= _LEAST_CHARACTERS and (not left or (may_end and left >= _LEAST_CHARACTERS)):
            yield range(first, index + 1)
            first, size = index + 1, 0


def _plain(value: Any) -> object:
    """A setting as JSON that is the same in every run."""
    if isinstance(value, Glossary):
        return value.digest
    return [getattr(value, field.name) for field in fields(value)] if is_dataclass(value) else sorted(value)
