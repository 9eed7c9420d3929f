"""A document's marks: the engine's findings that the writer has not ignored, and the writer's own."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lexassist.engine.results import Finding, FindingKind
from lexassist.session.choices import PlacedChoices
from lexassist.session.events import Event
from lexassist.storage.marks import DocumentMarks, StoredPlace
from lexassist.text.anchors import Anchors
from lexassist.text.patch import Patch
from lexassist.text.spans import Span


class Mark(NamedTuple):
    """`span` is where the word is now. A writer's own mark has no finding."""

    span: Span
    finding: Finding | None

    @property
    def kind(self) -> FindingKind | None:
        return self.finding.kind if self.finding else None


def ignore_key(word: str) -> str:
    return " ".join(word.replace("’", "'").lower().split())


class Marks:
    """`text` gives the document's current text."""

    def __init__(self, text: Callable[[], str]) -> None:
        self.changed: Event[[]] = Event()
        self.chosen: Event[[]] = Event()  # the writer made a choice that must be stored
        self._text = text
        self.always_ignored: frozenset[str] = frozenset()
        self._ignored_elsewhere: frozenset[str] = frozenset()  # in the other files of the work
        self.restore(DocumentMarks())

    def restore(self, stored: DocumentMarks) -> None:
        """Start again on a document that has just been opened."""
        self._own, self._kept = PlacedChoices(elastic=True), PlacedChoices(elastic=False)
        self._own_before: dict[Patch, list[tuple[Span, frozenset[StoredPlace]]]] = {}
        self._findings: Anchors[Finding] = Anchors()
        self.rebase()
        self.adopt(stored)

    def adopt(self, stored: DocumentMarks) -> None:
        """Take these choices, which may include another window's, in place of `stored()`."""
        self._own.adopt(stored.own, self._text())
        self._kept.adopt(stored.kept, self._text())
        self.ignored = frozenset(stored.ignored)
        self._filter()

    def rebase(self) -> None:
        """The current text is now the one in the file."""
        self._saved_text = self._text()
        self._unsaved: list[Patch] = []
        self._own.rebase(self._saved_text)
        self._kept.rebase(self._saved_text)

    def stored(self) -> DocumentMarks:
        """It includes the choices about words that unsaved edits have removed."""
        own, kept = (tuple(sorted(each.places)) for each in (self._own, self._kept))
        return DocumentMarks(own, kept, tuple(sorted(self.ignored)))

    def set_findings(self, findings: Sequence[Finding]) -> None:
        self._findings = Anchors((finding.span, finding) for finding in findings)
        self._filter()

    def count(self) -> int:
        return len(self._shown) + len(self._own.anchors)

    def all(self) -> list[Mark]:
        own = (Mark(span, None) for span in self._own.spans())
        return sorted([*(Mark(*entry) for entry in self._shown), *own], key=lambda mark: mark.span)

    def touching(self, span: Span) -> list[Mark]:
        """Findings come before the writer's own marks."""
        own = (Mark(marked, None) for marked, _ in self._own.anchors.touching(span))
        return [*(Mark(*entry) for entry in self._shown.touching(span)), *own]

    def at(self, span: Span) -> list[Mark]:
        """The marks that hold a selection or a caret."""
        return [mark for mark in self.touching(span) if mark.span.contains(span)]

    def kept(self) -> list[Span]:
        return self._kept.spans()

    def own_over(self, span: Span) -> list[Span]:
        return [own for own, _ in self._own.anchors.touching(span) if own.overlaps(span)]

    def set_own(self, span: Span, marked: bool) -> None:
        self._own.choose(span, self._places(span) if marked else frozenset())
        self._choose()

    def set_kept(self, span: Span, kept: bool) -> None:
        """Ignore the finding at this span, once."""
        self._kept.choose(span, self._places(span) if kept else frozenset())
        self._choose()

    def ignores(self, word: str) -> bool:
        return ignore_key(word) in self.ignored

    def set_ignored(self, word: str, ignored: bool) -> None:
        self.ignored = self.ignored | {ignore_key(word)} if ignored else self.ignored - {ignore_key(word)}
        self._choose()

    def set_ignored_elsewhere(self, words: frozenset[str]) -> None:
        if words != self._ignored_elsewhere:
            self._ignored_elsewhere = words
            self._filter()

    def set_always_ignored(self, words: frozenset[str]) -> None:
        self.always_ignored = words
        self._filter()

    def _choose(self) -> None:
        self._filter()
        self.chosen.emit()

    def _filter(self) -> None:
        kept, ignored = set(self.kept()), self.ignored | self._ignored_elsewhere | self.always_ignored
        self._shown = Anchors(
            (span, finding)
            for span, finding in self._findings
            if span not in kept and not (ignored and ignore_key(finding.word) in ignored)
        )
        self.changed.emit()

    def _places(self, span: Span) -> frozenset[StoredPlace]:
        """Its place in this text and in the file's, so that it is found whether the edits are kept or given up."""
        traced = Anchors([(span, None)])
        for patch in reversed(self._unsaved):
            traced.follow(patch.undoing)
        return frozenset(
            {StoredPlace.of(span, self._text()), *(StoredPlace.of(old, self._saved_text) for old, _ in traced)}
        )

    def follow(self, patch: Patch) -> None:
        """Move the marks with an edit that has just been made."""
        self._unsaved.append(patch)
        own = [*self._own.anchors]
        for anchors in (self._findings, self._shown, self._own.anchors, self._kept.anchors):
            anchors.follow(patch.edits)
        for span, places in self._own_before.pop(patch, []):  # an undo brings a mark back with its word
            self._own.anchors.add(span, places)
        if len(self._own.anchors) < len(own):
            removed = [mark for mark in own if any(edit.span.contains(mark[0]) for edit in patch.edits)]
            self._own_before[patch.inverse] = removed
