"""Keeps a document's own marks and ignores in step with the stored ones, which other windows and servers share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from lexassist.errors import InputError
from lexassist.formats import Document
from lexassist.session.events import Event
from lexassist.session.marks import Marks, ignore_key
from lexassist.storage.fingerprints import Fingerprint, fingerprint
from lexassist.storage.marks import (
    DocumentMarks,
    DocumentStyle,
    Orphans,
    follow_move,
    load_always_ignored,
    load_marks,
    merged_choices,
    save_marks,
    set_always_ignored,
)


class MarkStore:
    """Each choice is stored as soon as it is made. `style`, and the `caret` where work stopped, go with them."""

    def __init__(self, marks: Marks, document: Callable[[], Document]) -> None:
        self.failed: Event[[str]] = Event()
        self.caret, self.style = 0, DocumentStyle()
        self._marks, self._document = marks, document
        self._fingerprint: Fingerprint = ()  # of the text as it was last opened or saved
        self._path: Path | None = None
        self._stored = DocumentMarks()  # what was last read or written for that path
        self._always_ignored: frozenset[str] = frozenset()  # as last read
        marks.chosen.connect(self._save)

    def restore(self, orphans: Callable[[], Orphans]) -> None:
        """Load the choices for a document that has just been opened. `orphans` is as for `follow_move`."""
        document = self._document()
        self._path, self._stored = document.path, DocumentMarks()
        self._fingerprint = fingerprint(document.text)
        if self._path:
            with self._reporting():
                follow_move(self._path, self._fingerprint, orphans)
                self._stored = load_marks(self._path)
        self.caret = min(max(self._stored.caret, 0), len(document.text))
        self.style = self._stored.style
        self._marks.restore(self._stored)
        self._merge_always_ignored()

    def text_saved(self) -> None:
        """The file now holds the current text, so store the choices by their places in it."""
        self._merge_marks()  # first, or a mark that another window removed would be stored under its new place
        self._fingerprint = fingerprint(self._document().text)
        self._marks.rebase()
        self._save()

    def save_caret(self, offset: int) -> None:
        self.caret = offset
        with suppress(InputError):
            self._write()

    def set_style(self, style: DocumentStyle) -> None:
        self.style = style
        self._save()

    def catch_up(self) -> None:
        """Merge in the choices that were made in other windows and servers."""
        self._merge_marks()
        self._merge_always_ignored()

    def set_always_ignored(self, word: str, ignored: bool) -> None:
        words, key = self._marks.always_ignored, ignore_key(word)
        self._marks.set_always_ignored(words | {key} if ignored else words - {key})
        with self._reporting():
            set_always_ignored(key, ignored)
            self._merge_always_ignored()

    def _save(self) -> None:
        with self._reporting():
            self._write()

    def _write(self) -> None:
        if path := self._document().path:
            marks = replace(self._marks.stored(), caret=self.caret, style=self.style)
            earlier = self._stored if path == self._path else None  # Save As overwrites the target's marks too
            self._path, self._stored = path, save_marks(path, marks, self._fingerprint, earlier)
            self._adopt(self._stored)

    def _merge_marks(self) -> None:
        with self._reporting():
            if self._path and (theirs := load_marks(self._path, self._stored)) != self._stored:
                earlier, self._stored = self._stored, theirs
                self._adopt(replace(self._marks.stored(), style=self.style).merged(earlier, theirs))

    def _adopt(self, marks: DocumentMarks) -> None:
        self.style = marks.style
        if replace(marks, caret=0, style=DocumentStyle()) != self._marks.stored():
            self._marks.adopt(marks)

    def _merge_always_ignored(self) -> None:
        marks = self._marks
        with self._reporting():
            earlier, self._always_ignored = self._always_ignored, load_always_ignored()
            if (words := merged_choices(earlier, marks.always_ignored, self._always_ignored)) != marks.always_ignored:
                marks.set_always_ignored(words)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.failed.emit(str(error))
