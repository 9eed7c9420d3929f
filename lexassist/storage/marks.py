"""A writer's marks, ignore lists and choices of style. They are kept outside the document, which stays as written."""

import hashlib
import os
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import asdict, astuple, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from lexassist.storage.fingerprints import Fingerprint, are_alike
from lexassist.storage.folders import data_folder
from lexassist.storage.records import RecordFile, expect, expect_strings
from lexassist.storage.settings import LEVELS
from lexassist.text.spans import Span

_CONTEXT = 32
_VERSION = 2  # version 1 has no style
_GENRES = ("general", "academic", "fiction")


@dataclass(frozen=True, order=True)
class StoredPlace:
    """One use of a word, with enough of its surroundings to find it after the file is edited elsewhere."""

    start: int
    before: str
    word: str
    after: str

    @classmethod
    def of(cls, span: Span, text: str) -> StoredPlace:
        before, after = text[max(span.start - _CONTEXT, 0) : span.start], text[span.end : span.end + _CONTEXT]
        return cls(span.start, before, span.of(text), after)

    def find(self, text: str) -> Span | None:
        """The nearest use with both surroundings intact, or failing that with one of them."""
        for before, after in ((self.before, self.after), (self.before, ""), ("", self.after)):
            needle = before + self.word + after
            if not before and not after and needle != text:
                continue
            origin = max(self.start - len(before), 0)
            hits = [at for at in (text.find(needle, origin), text.rfind(needle, 0, origin + len(needle))) if at >= 0]
            if hits:
                start = min((abs(at - origin), at) for at in hits)[1] + len(before)
                return Span(start, start + len(self.word))
        return None


@dataclass(frozen=True)
class DocumentStyle:
    """A document's own choices. An empty `genre` is guessed, and an empty `level` is that of the preferences.

    `glossary` is a path, the empty string for no glossary, or None for that of the preferences.
    """

    genre: str = ""
    level: str = ""
    glossary: str | None = None

    def merged(self, earlier: DocumentStyle, theirs: DocumentStyle) -> DocumentStyle:
        versions = zip(astuple(earlier), astuple(self), astuple(theirs), strict=True)
        return DocumentStyle(*(other if mine == old else mine for old, mine, other in versions))


@dataclass(frozen=True)
class DocumentMarks:
    """`kept` are the places ignored once, `ignored` the words ignored throughout, and `caret` where work stopped."""

    own: tuple[StoredPlace, ...] = ()
    kept: tuple[StoredPlace, ...] = ()
    ignored: tuple[str, ...] = ()
    caret: int = 0
    style: DocumentStyle = DocumentStyle()

    def merged(self, earlier: DocumentMarks, theirs: DocumentMarks) -> DocumentMarks:
        """Another window's marks, with the choices that have been made here since `earlier`."""
        return DocumentMarks(
            tuple(sorted(merged_choices(earlier.own, self.own, theirs.own))),
            tuple(sorted(merged_choices(earlier.kept, self.kept, theirs.kept))),
            tuple(sorted(merged_choices(earlier.ignored, self.ignored, theirs.ignored))),
            self.caret,
            self.style.merged(earlier.style, theirs.style),
        )


def merged_choices[T](earlier: Collection[T], mine: Collection[T], theirs: Collection[T]) -> frozenset[T]:
    """`theirs`, with what `mine` has added to `earlier` and without what it has removed."""
    added, removed = {*mine} - {*earlier}, {*earlier} - {*mine}
    return frozenset(({*theirs} | added) - removed)


class _Record(NamedTuple):
    """`path` and `fingerprint` tell whose marks these are once the file has moved. A stored file may lack them."""

    marks: DocumentMarks
    path: str
    fingerprint: Fingerprint


def _places(records: Any) -> tuple[StoredPlace, ...]:
    return tuple(
        StoredPlace(expect(record["start"], int), *(expect(record[name], str) for name in ("before", "word", "after")))
        for record in expect(records, list)
    )


def _style(fields: Any) -> DocumentStyle:
    glossary = None if fields["glossary"] is None else expect(fields["glossary"], str)
    if fields["genre"] not in ("", *_GENRES) or fields["level"] not in ("", *LEVELS):
        raise ValueError(f"{fields!r} is no style")
    return DocumentStyle(fields["genre"], fields["level"], glossary)


def _parse(fields: dict[str, Any]) -> _Record:
    ignored, caret = expect_strings(fields["ignored"]), expect(fields["caret"], int)
    style = _style(fields["style"]) if fields["version"] >= 2 else DocumentStyle()
    marks = DocumentMarks(_places(fields["own"]), _places(fields["kept"]), ignored, caret, style)
    fingerprint = tuple(expect(checksum, int) for checksum in expect(fields.get("fingerprint", []), list))
    return _Record(marks, expect(fields.get("path", ""), str), fingerprint)


def _document_file(document: Path) -> RecordFile[_Record]:
    name = hashlib.sha256(os.fsencode(document.resolve())).hexdigest()[:32]
    return RecordFile(data_folder() / "marks" / f"{name}.json", "marks", _parse, _VERSION)


def load_marks(document: Path, default: DocumentMarks = DocumentMarks()) -> DocumentMarks:
    record = _document_file(document).read()
    return record.marks if record else default


def save_marks(
    document: Path, marks: DocumentMarks, fingerprint: Fingerprint, earlier: DocumentMarks | None = None
) -> DocumentMarks:
    """Store how the marks differ from `earlier`, or without it put them in place of any others. Returns the result."""
    saved = marks

    def change(stored: _Record | None) -> dict[str, Any] | None:
        nonlocal saved
        if stored and earlier:
            saved = marks.merged(earlier, stored.marks)
        record = _Record(saved, str(document.resolve()), fingerprint)
        is_news = record != stored and (stored or saved != DocumentMarks())
        return asdict(saved) | {"path": record.path, "fingerprint": fingerprint} if is_news else None

    _document_file(document).update(change)
    return saved


Orphans = dict[Path, _Record]


def orphaned_marks() -> Orphans:
    """The stored marks whose file has vanished, by where they are stored."""
    return {
        path: record
        for path in (data_folder() / "marks").glob("*.json")
        if (record := RecordFile(path, "marks", _parse, _VERSION).peek()) and not os.path.exists(record.path)  # noqa: PTH110 (Path.exists fails in a locked folder)
    }


def follow_move(document: Path, fingerprint: Fingerprint, orphans: Callable[[], Orphans] = orphaned_marks) -> None:
    """If no marks are stored for this text here, give it the latest of those whose like file has vanished.

    Finding `orphans` reads every stored file, so the files of a project share one cached call.
    """
    stored = _document_file(document).read()
    if stored and (not stored.fingerprint or are_alike(stored.fingerprint, fingerprint)):
        return
    alike = {path: record for path, record in orphans().items() if are_alike(record.fingerprint, fingerprint)}
    with suppress(OSError):  # another window may have claimed them
        if latest := max(alike, key=os.path.getmtime, default=None):
            save_marks(document, alike[latest].marks, fingerprint)
            if Path(alike[latest].path).parent.is_dir():  # or the file may only be on a drive that is unplugged
                latest.unlink()


def _ignored_file() -> RecordFile[frozenset[str]]:
    path = data_folder() / "ignored.json"
    return RecordFile(path, "ignored words", lambda fields: frozenset(expect_strings(fields["words"])))


def load_always_ignored() -> frozenset[str]:
    return _ignored_file().read() or frozenset()


def peek_always_ignored() -> frozenset[str]:
    """For a caller with nobody to tell: a file that cannot be used counts as empty, and is left as it is."""
    return _ignored_file().peek() or frozenset()


def set_always_ignored(word: str, ignored: bool) -> None:
    """Change one word of the list on disk, which other windows share."""
    _ignored_file().update(lambda words: {"words": sorted({*(words or ()), word} - (set() if ignored else {word}))})
