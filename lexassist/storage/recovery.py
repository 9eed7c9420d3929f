"""Unsaved work, kept where only its writer can read it, until it is saved or given up.

Each window has a folder of its own, with a draft for each unsaved file, and holds a lock in it. The system lets go of
that lock when the process dies, so a folder whose lock is free holds work to recover.
"""

import json
import re
import secrets
import shutil
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from lexassist.errors import InputError
from lexassist.storage.atomic import write_atomically
from lexassist.storage.busy_files import patiently
from lexassist.storage.folders import data_folder
from lexassist.storage.permissions import make_private_folder
from lexassist.text.edits import Edit

FORMAT_VERSION = 2
_DRAFTS = "draft*.json"
_DRAFT_NAME = re.compile(r"draft(?:-([1-9][0-9]*))?\.json")


class EditReason(NamedTuple):
    """Why `words` were put in, at an offset of the text that was opened."""

    offset: int
    words: str
    text: str


class StoredPassage(NamedTuple):
    """Pasted text at `start`. It is the opened text from `origin` to `end`, after `edits` that count from `origin`."""

    start: int
    origin: int
    end: int
    edits: tuple[tuple[int, int, str], ...]


def parse_passages(stored: Any) -> tuple[StoredPassage, ...]:
    return tuple(
        StoredPassage(int(start), int(origin), int(end), tuple((int(a), int(b), str(text)) for a, b, text in edits))
        for start, origin, end, edits in stored
    )


@dataclass(frozen=True)
class Draft:
    """A document in any format: the bytes that were opened, and the edits that turn their text into `text`."""

    path: Path | None
    suffix: str
    original: bytes
    text: str
    edits: tuple[Edit, ...]
    reasons: tuple[EditReason, ...] = ()
    digest_on_disk: str = ""
    utf8: bool = False
    format: str | None = None  # these two only where the writer chose them
    encoding: str | None = None
    passages: tuple[StoredPassage, ...] = ()
    track_changes: bool | None = None  # None leaves it as the file has it
    earlier_edits: tuple[tuple[Edit, bool], ...] = ()  # when that was last switched, and whether each was tracked
    project: Path | None = None  # the folder or main file, if the document was open as a part of one

    @classmethod
    def of_text(cls, text: str) -> Draft:
        return cls(None, ".txt", b"", text, (Edit(0, 0, text),))


class Recovery:
    """One window's unsaved work, as numbered drafts. Nothing is on disk before the first `write`."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or _root() / secrets.token_hex(8)
        self._lock = FileLock(self.folder / "lock", mode=0o600, thread_local=False, blocking=False)
        self._originals: dict[int, tuple[bytes, str]] = {}  # each draft's opened bytes, and their file's name

    @classmethod
    def abandoned(cls) -> list[Recovery]:
        """The work of windows that died, newest first. It is the caller's until `discard` or `release`."""
        found = []
        for folder in {file.parent for pattern in (_DRAFTS, "*.original") for file in _root().glob(f"*/{pattern}")}:
            recovery = cls(folder)
            try:
                recovery._lock.acquire()
                found.append((recovery.written, recovery))
            except ValueError, FileNotFoundError:  # its window died before the first draft was complete
                recovery.discard()
            except Timeout, OSError:  # its window is alive
                recovery.release()
        return [recovery for _, recovery in sorted(found, key=lambda pair: pair[0], reverse=True)]

    @property
    def numbers(self) -> list[int]:
        names = (_DRAFT_NAME.fullmatch(file.name) for file in self.folder.glob(_DRAFTS))
        return sorted(int(name[1] or 0) for name in names if name)

    @property
    def written(self) -> datetime:
        return datetime.fromtimestamp(max(self._file(number).stat().st_mtime for number in self.numbers))

    def write(self, draft: Draft, number: int = 0) -> None:
        """Replace one draft. The opened bytes are written once, so that a later call costs only the text."""
        try:
            if not self._lock.is_locked:
                make_private_folder(self.folder.parent)
                make_private_folder(self.folder)
                self._lock.acquire()
            original = earlier = self._originals.get(number)
            if original is None or original[0] is not draft.original:
                original = (draft.original, f"{sha256(draft.original).hexdigest()}.original")
                write_atomically(self.folder / original[1], draft.original, private=True)
            write_atomically(self._file(number), _to_json(draft, original[1]), private=True)
            self._originals[number] = original
            self._remove_if_unused(earlier)
        except OSError as error:
            raise InputError(f"Cannot keep a recovery copy in {self.folder}: {error.strerror}. Save soon.") from error

    def read(self, number: int = 0) -> Draft:
        try:
            stored = json.loads(self._file(number).read_bytes())
            is_newer = stored["version"] > FORMAT_VERSION
            draft = None if is_newer else self._from_json(stored)
        except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
            raise InputError(f"The recovery copy in {self.folder} is damaged. Look there for your text.") from error
        if draft is None:
            raise InputError(f"The recovery copy in {self.folder} is from a newer LexAssist. Open it with that one.")
        return draft

    def remove(self, number: int) -> None:
        """Forget one draft, and with the last one the whole folder."""
        if self._lock.is_locked:
            _remove(self._file(number))
            self._remove_if_unused(self._originals.pop(number, None))
            if not self.numbers:
                self.discard()

    def discard(self) -> None:
        """Forget the work: it was saved, or the writer gave it up. `write` may follow."""
        if self._lock.is_locked:
            for number in self.numbers:
                _remove(self._file(number))
            self.release()
            shutil.rmtree(self.folder, ignore_errors=True)

    def release(self) -> None:
        """Leave the work on disk, to be offered again."""
        self._lock.release(force=True)
        self._originals.clear()

    def _file(self, number: int) -> Path:
        return self.folder / (f"draft-{number}.json" if number else "draft.json")

    def _remove_if_unused(self, original: tuple[bytes, str] | None) -> None:
        if original and all(name != original[1] for _, name in self._originals.values()):
            _remove(self.folder / original[1])

    def _from_json(self, stored: dict[str, Any]) -> Draft:
        original = self.folder / Path(stored["original"]).name
        if not original.exists():
            return Draft.of_text(str(stored["text"]))
        return Draft(
            Path(stored["path"]) if stored["path"] else None,
            str(stored["suffix"]),
            original.read_bytes(),
            str(stored["text"]),
            tuple(Edit(int(start), int(end), str(text)) for start, end, text in stored["edits"]),
            tuple(EditReason(int(offset), str(words), str(text)) for offset, words, text in stored["reasons"]),
            str(stored["digest_on_disk"]),
            bool(stored["utf8"]),
            format=stored.get("format") and str(stored["format"]),
            encoding=stored.get("encoding") and str(stored["encoding"]),
            passages=parse_passages(stored.get("passages", ())),
            track_changes=None if stored.get("track_changes") is None else bool(stored["track_changes"]),
            earlier_edits=tuple(
                (Edit(int(start), int(end), str(text)), bool(is_tracked))
                for start, end, text, is_tracked in stored.get("earlier_edits", ())
            ),
            project=Path(stored["project"]) if stored.get("project") else None,
        )


def _root() -> Path:
    return data_folder() / "recovery"


def _remove(file: Path) -> None:
    patiently(lambda: file.unlink(missing_ok=True))


def _to_json(draft: Draft, original_name: str) -> bytes:
    stored = {
        "version": FORMAT_VERSION,
        "path": draft.path and str(draft.path),
        "project": draft.project and str(draft.project),
        "suffix": draft.suffix,
        "original": original_name,
        "digest_on_disk": draft.digest_on_disk,
        "utf8": draft.utf8,
        "format": draft.format,
        "encoding": draft.encoding,
        "edits": [(edit.start, edit.end, edit.text) for edit in draft.edits],
        "passages": draft.passages,
        "track_changes": draft.track_changes,
        "earlier_edits": [(*edit.span, edit.text, is_tracked) for edit, is_tracked in draft.earlier_edits],
        "reasons": draft.reasons,
        "text": draft.text,
    }
    return json.dumps(stored).encode()
