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
    save_marks,
    set_always_ignored,
)
from lexassist.text.spans import Span


class MarkKeeper(Controller):
    def __init__(self, parts: Workspace) -> None:
        super().__init__(parts)
        self._fingerprint: Fingerprint = ()  # of the text as it was last opened or saved
        parts.buffer.opened.connect(self._restore)
        parts.buffer.leaving.connect(self.store_caret)
        parts.marks.chosen.connect(self._store)

    def store_with_saved_text(self) -> None:
        self._fingerprint = fingerprint(self.parts.buffer.text)
        self._store()

    def store_caret(self) -> None:
        """The marks stay as they were last stored, because the text may hold changes that are being given up."""
        if path := self.parts.buffer.document.path:
            with suppress(InputError):
                self._write(path, load_marks(path))

    def set_always_ignored(self, word: str, ignored: bool) -> None:
        words, key = self.parts.marks.always_ignored, ignore_key(word)
        self.parts.marks.set_always_ignored(words | {key} if ignored else words - {key})
        with self._reporting():
            set_always_ignored(key, ignored)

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
        if path := self.parts.buffer.document.path:
            with self._reporting():
                self._write(path, self.parts.marks.stored())

    def _write(self, path: Path, marks: DocumentMarks) -> None:
        save_marks(path, replace(marks, caret=self.parts.page.selection().start), self._fingerprint)

    def _restore(self) -> None:
        path, marks = self.parts.buffer.document.path, self.parts.marks
        stored, self._fingerprint = DocumentMarks(), fingerprint(self.parts.buffer.text)
        if path:
            with self._reporting():
                follow_move(path, self._fingerprint)
                stored = load_marks(path)
        marks.restore(stored)
        caret = min(max(stored.caret, 0), len(self.parts.buffer.text))
        self.parts.page.select(Span(caret, caret))
        with self._reporting():
            marks.set_always_ignored(load_always_ignored())

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.parts.banners.post("marks", str(error))
