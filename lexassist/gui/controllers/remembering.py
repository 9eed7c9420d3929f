"""Joins the stored marks and ignores to the window: the caret, problems, and the dialog that lists the choices."""

from functools import partial

from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controls import surroundings
from lexassist.gui.dialogs.remembered import Remembered, RememberedDialog
from lexassist.gui.workspace import Workspace
from lexassist.text.spans import Span


class MarkKeeper(Controller):
    def __init__(self, parts: Workspace) -> None:
        super().__init__(parts)
        self._store = parts.current.store
        self._store.failed.connect(partial(parts.banners.post, "marks"))
        parts.buffer.opened.connect(lambda: parts.page.select(Span(self._store.caret, self._store.caret)))
        parts.buffer.leaving.connect(self.store_caret)

    def store_with_saved_text(self) -> None:
        self._store.caret = self.parts.page.selection().start
        self._store.text_saved()

    def store_caret(self) -> None:
        self._store.save_caret(self.parts.page.selection().start)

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
                Remembered(w, "Ignored always", "", partial(self._store.set_always_ignored, w, False))
                for w in sorted(marks.always_ignored)
            ),
        ]
        RememberedDialog(self.parts.window, entries).open()
