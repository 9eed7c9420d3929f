"""Joins the stored marks and ignores to the window: the caret, problems, and the dialog that lists the choices."""

from collections.abc import Iterator
from functools import partial
from weakref import WeakKeyDictionary

from lexassist.formats.project.work import start_of_body
from lexassist.gui.controllers.controller import Controller
from lexassist.gui.controls import surroundings
from lexassist.gui.dialogs.remembered import Remembered, RememberedDialog
from lexassist.gui.workspace import Workspace
from lexassist.session.open_document import OpenDocument
from lexassist.text.spans import Span


class MarkKeeper(Controller):
    def __init__(self, parts: Workspace) -> None:
        super().__init__(parts)
        self._tops: WeakKeyDictionary[OpenDocument, int] = WeakKeyDictionary()  # the first offset on screen
        parts.project.store_failed.connect(partial(parts.banners.post, "marks"))
        parts.buffer.opened.connect(self._restore_caret)
        parts.files.leaving.connect(self.store_caret)

    def store_with_saved_text(self, file: OpenDocument) -> None:
        if file is self.parts.current:
            file.store.caret = self.parts.page.selection().start
        file.store.text_saved()

    def store_caret(self) -> None:
        self._tops[self.parts.current] = self.parts.page.visible_span().start
        self.parts.current.store.save_caret(self.parts.page.selection().start)

    def review(self) -> None:
        project, current = self.parts.project, self.parts.current
        ignored = sorted({word for file in project.files for word in file.marks.ignored})
        entries = [
            *(entry for file in project.files for entry in self._placed_choices(file)),
            *(
                Remembered(word, "Ignored in this document", "", partial(project.set_ignored, current, word, False))
                for word in ignored
            ),
            *(
                Remembered(word, "Ignored always", "", partial(project.set_always_ignored, current, word, False))
                for word in sorted(current.marks.always_ignored)
            ),
        ]
        RememberedDialog(self.parts.window, entries).open()

    def _placed_choices(self, file: OpenDocument) -> Iterator[Remembered]:
        marks, text = file.marks, file.document.text
        name = f"{file.name}: " * self.parts.files.are_several
        own = [mark.span for mark in marks.all() if not mark.finding]
        for spans, kind, choose in (
            (own, "Marked by you", marks.set_own),
            (marks.kept(), "Ignored once", marks.set_kept),
        ):
            for span in spans:
                context = name + span.of(text).join(surroundings(text, span, 40))
                yield Remembered(span.of(text), kind, context, partial(choose, span, False))

    def _restore_caret(self) -> None:
        """A tab as it was left; otherwise where work stopped, or where the text begins."""
        file, page = self.parts.current, self.parts.page
        if file in self._tops:
            page.start_at(file.store.caret, min(self._tops[file], len(file.document.text)))
        elif caret := file.store.caret:
            page.select(Span(caret, caret))
        else:
            page.start_at(*[start_of_body(file.document)] * 2)
