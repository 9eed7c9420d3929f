"""A writer's own marks and ignore lists. They are kept outside the document, which stays exactly as written."""

import hashlib
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from lexassist.storage.folders import data_folder
from lexassist.storage.records import RecordFile, expect, expect_strings
from lexassist.text.spans import Span

_CONTEXT = 32


@dataclass(frozen=True)
class Place:
    """One use of a word, with enough of its surroundings to find it after the file is edited elsewhere."""

    start: int
    before: str
    word: str
    after: str

    @classmethod
    def of(cls, span: Span, text: str) -> "Place":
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
class DocumentMarks:
    """`kept` are the places ignored once, `ignored` the words ignored throughout, and `caret` where work stopped."""

    own: tuple[Place, ...] = ()
    kept: tuple[Place, ...] = ()
    ignored: tuple[str, ...] = ()
    caret: int = 0


def _places(records: Any) -> tuple[Place, ...]:
    return tuple(
        Place(expect(record["start"], int), *(expect(record[name], str) for name in ("before", "word", "after")))
        for record in expect(records, list)
    )


def _parse(fields: dict[str, Any]) -> DocumentMarks:
    ignored, caret = expect_strings(fields["ignored"]), expect(fields["caret"], int)
    return DocumentMarks(_places(fields["own"]), _places(fields["kept"]), ignored, caret)


def _document_file(document: Path) -> RecordFile[DocumentMarks]:
    name = hashlib.sha256(os.fsencode(document.resolve())).hexdigest()[:32]
    return RecordFile(data_folder() / "marks" / f"{name}.json", "marks", _parse)


def load_marks(document: Path) -> DocumentMarks:
    return _document_file(document).read() or DocumentMarks()


def save_marks(document: Path, marks: DocumentMarks) -> None:
    if marks != load_marks(document):
        _document_file(document).write(asdict(marks))


def _ignored_file() -> RecordFile[frozenset[str]]:
    path = data_folder() / "ignored.json"
    return RecordFile(path, "ignored words", lambda fields: frozenset(expect_strings(fields["words"])))


def load_always_ignored() -> frozenset[str]:
    return _ignored_file().read() or frozenset()


def set_always_ignored(word: str, ignored: bool) -> None:
    """Change one word of the list on disk, which other windows share."""
    words = load_always_ignored()
    _ignored_file().write({"words": sorted(words | {word} if ignored else words - {word})})
