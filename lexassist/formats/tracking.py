"""Whether the writer's changes are tracked and under what name, and what co-authors have left in a document."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from lexassist.errors import InputError
from lexassist.formats.revision import Revision
from lexassist.text.edits import Edit
from lexassist.text.spans import Span

DEFAULT_AUTHOR = "LexAssist"
NOT_TRACKABLE = "Only DOCX and ODT files can take tracked changes. Export a report of the changes instead."
_NOT_IN_NAME = re.compile(r"[\0-\x1f\ud800-\udfff\ufffe\uffff]")


class RemarkKind(StrEnum):
    COMMENT = "comment"
    INSERTION = "insertion"
    DELETION = "deletion"


class Remark(NamedTuple):
    """A comment or a tracked change, with the comment's words or the changed ones. A deletion's span is empty."""

    span: Span
    kind: RemarkKind
    author: str
    text: str


@dataclass(frozen=True)
class ChangePolicy:
    """What a file asks of those who edit it. `refusal` says why it may not be edited at all."""

    can_track: bool = False
    tracks: bool = False
    locks_tracking: bool = False
    refusal: str = ""


@dataclass(frozen=True)
class Tracking:
    """As in a word processor, the switch decides about later edits. `earlier` says which ones were tracked before."""

    is_on: bool = False
    author: str = DEFAULT_AUTHOR
    earlier: Mapping[Edit, bool] = field(default_factory=dict)
    covers_all: bool = False

    def switched(self, is_on: bool, revision: Revision, policy: ChangePolicy) -> Tracking:
        if is_on == self.is_on:
            return self
        if not policy.can_track or policy.refusal:
            raise InputError(policy.refusal or NOT_TRACKABLE)
        if policy.locks_tracking:
            raise InputError("This document is protected so that every change is tracked. Its owner can lift that.")
        return Tracking(is_on, self.author, {edit: self.covers(edit) for edit in revision.narrowed.as_typed()})

    def signed(self, author: str) -> Tracking:
        return replace(self, author=checked_author(author))

    def covers(self, edit: Edit) -> bool:
        """Whether an edit of the original is tracked. A tracked edit that is taken further stays tracked."""
        if self.covers_all:
            return True
        if edit in self.earlier:
            return self.earlier[edit]
        touched = (was for old, was in self.earlier.items() if old.start <= edit.end and edit.start <= old.end)
        return self.is_on or any(touched)

    def remarks(self, revision: Revision) -> Iterator[Remark]:
        """The writer's own tracked changes."""
        narrowed = revision.narrowed
        for (old, new), edit in zip(narrowed.hunks, narrowed.as_typed(), strict=True):
            if self.covers(edit):
                if removed := old.of(revision.original):
                    yield Remark(Span(new.start, new.start), RemarkKind.DELETION, self.author, removed)
                if edit.text:
                    yield Remark(new, RemarkKind.INSERTION, self.author, edit.text)


def checked_author(name: str) -> str:
    name = " ".join(name.split())
    if not name or _NOT_IN_NAME.search(name):
        raise InputError("The author's name is empty or holds a control character. Give the name to sign with.")
    return name
