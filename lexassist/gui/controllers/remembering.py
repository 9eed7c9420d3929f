"""Stores the writer's own marks, ignore lists and place in the text, and brings them back with the document."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from lexassist.errors import InputError
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controls import surroundings
from lexassist.gui.dialogs.remembered import Remembered, RememberedDialog
from lexassist.gui.editing.marks import ignore_key
from lexassist.gui.workspace import Workspace
from lexassist.storage.fingerprints import Fingerprint, fingerprint
from lexassist.storage.marks import (
    DocumentMarks,
    follow_move,
    load_always_ignored,
    load_marks,
    merged_choices,
    save_marks,
    set_always_ignored,
)
from lexassist.text.spans import Span


class MarkKeeper(Controller):
    def __init__(self, parts: Workspace) -> None:
        super().__init__(parts)
        self._fingerprint: Fingerprint = ()  # of the text as it was last opened or saved
        self._path: Path | None = None
        self._stored = DocumentMarks()  # what was last read or written for that path
        self._always_ignored: frozenset[str] = frozenset()  # as last read
        parts.buffer.opened.connect(self._restore)
        parts.buffer.leaving.connect(self.store_caret)
        parts.marks.chosen.connect(self._store)

    def store_with_saved_text(self) -> None:
        self._take_in_marks()  # first, or a mark that another window removed would be stored under its new place
        self._fingerprint = fingerprint(self.parts.buffer.text)
        self.parts.marks.rebase()
        self._store()

    def store_caret(self) -> None:
        with suppress(InputError):
            self._write()

    def catch_up(self) -> None:
        """Take in the choices that were made in other windows."""
        self._take_in_marks()
        self._take_in_always_ignored()

    def set_always_ignored(self, word: str, ignored: bool) -> None:
        words, key = self.parts.marks.always_ignored, ignore_key(word)
        self.parts.marks.set_always_ignored(words | {key} if ignored else words - {key})
        with self._reporting():
            set_always_ignored(key, ignored)
            self._take_in_always_ignored()

    def review(self) -> None:
        marks, text = self.parts.marks, self.parts.buffer.text

        def context(span: Span) -> str:
            return span.of(text).join(surroundings(text, span, 40))

        own = [mark.span for mark in marks.all() if not mark.finding]
        entries = [
            *(Remembered(s.of(text), "Marked by you", context(s), partial(marks.set_own, s, False)) for s in own),
            *(
                Remembered(s.of(text), "Ignored once", context(s), partial(marks.set_kept, s, False))
                for s in marks.kept()
            ),
            *(
                Remembered(w, "Ignored in this document", "", partial(marks.set_ignored, w, False))
                for w in sorted(marks.ignored)
            ),
            *(
                Remembered(w, "Ignored always", "", partial(self.set_always_ignored, w, False))
                for w in sorted(marks.always_ignored)
            ),
        ]
        RememberedDialog(self.parts.window, entries).open()

    def _store(self) -> None:
        with self._reporting():
            self._write()

    def _write(self) -> None:
        if path := self.parts.buffer.document.path:
            marks = replace(self.parts.marks.stored(), caret=self.parts.page.selection().start)
            earlier = self._stored if path == self._path else None  # Save As replaces that file's marks with its text
            self._path, self._stored = path, save_marks(path, marks, self._fingerprint, earlier)
            self._show(self._stored)

    def _take_in_marks(self) -> None:
        with self._reporting():
            if self._path and (theirs := load_marks(self._path, self._stored)) != self._stored:
                earlier, self._stored = self._stored, theirs
                self._show(self.parts.marks.stored().merged(earlier, theirs))

    def _show(self, marks: DocumentMarks) -> None:
        if replace(marks, caret=0) != self.parts.marks.stored():
            self.parts.marks.adopt(marks)

    def _take_in_always_ignored(self) -> None:
        marks = self.parts.marks
        with self._reporting():
            earlier, self._always_ignored = self._always_ignored, load_always_ignored()
            if (words := merged_choices(earlier, marks.always_ignored, self._always_ignored)) != marks.always_ignored:
                marks.set_always_ignored(words)

    def _restore(self) -> None:
        self._path, self._stored = self.parts.buffer.document.path, DocumentMarks()
        self._fingerprint = fingerprint(self.parts.buffer.text)
        if self._path:
            with self._reporting():
                follow_move(self._path, self._fingerprint)
                self._stored = load_marks(self._path)
        self.parts.marks.restore(self._stored)
        caret = min(max(self._stored.caret, 0), len(self.parts.buffer.text))
        self.parts.page.select(Span(caret, caret))
        self._take_in_always_ignored()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.parts.banners.post("marks", str(error))
