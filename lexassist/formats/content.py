"""What a format makes of a file."""

from enum import StrEnum
from typing import NamedTuple, Protocol

from lexassist.formats.revision import Revision
from lexassist.formats.tracking import ChangePolicy, Tracking
from lexassist.text.edits import Edit
from lexassist.text.prose import Prose
from lexassist.text.spans import Span


class StyleKind(StrEnum):
    HEADING = "heading"
    BOLD = "bold"
    ITALIC = "italic"
    SUPERSCRIPT = "superscript"
    SUBSCRIPT = "subscript"
    PROTECTED = "protected"  # not prose: markup, code, maths or a placeholder


class Style(NamedTuple):
    span: Span
    kind: StyleKind


class Content(Protocol):
    """A file as it was opened. It never changes, so any thread may ask it about any revision."""

    @property
    def text(self) -> str: ...

    @property
    def policy(self) -> ChangePolicy: ...

    def permit(self, revision: Revision, edit: Edit) -> list[Edit]:
        """The edit, in pieces that go round whatever is protected; an `InputError` if it cannot be made."""

    def prose(self, revision: Revision) -> Prose: ...

    def styles(self, revision: Revision) -> list[Style]: ...

    def escape(self, words: str, starts_line: bool) -> str:
        """The source that reads as these words."""

    def write(self, revision: Revision, tracking: Tracking, *, utf8: bool) -> bytes:
        """The file with the edits of a narrowed revision."""
