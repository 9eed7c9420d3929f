"""What a package format supplies: a reading of the file, and a writer for each save."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from lexassist.formats.office.archive import Archive, Part
from lexassist.formats.office.atoms import Atom, Fate, Item, ParagraphElement, TextLine, Wrapper
from lexassist.formats.office.tree import Node
from lexassist.formats.tracking import ChangePolicy, RemarkKind

_IDENTIFIER = re.compile(rb"""\s\w+:(?:id|paraId|textId|restart-numbering|start-value)\s*=\s*(?:"[^"]*"|'[^']*')""")


def without_identifiers(start_tag: bytes) -> bytes:
    """The tag for a second piece of an element, which must not claim to be the first."""
    return _IDENTIFIER.sub(b"", start_tag)


class ParagraphPiece(NamedTuple):
    """A paragraph that is written: it has the formatting of `owner`, and the end of `last` with its `fate`."""

    owner: ParagraphElement
    last: ParagraphElement
    fate: Fate
    is_first: bool  # of the pieces that the owner was split into
    is_last: bool
    is_tracked: bool


class Renderer(Protocol):
    """Writes XML for one part."""

    part: Part

    def paragraphs(self, items: Sequence[Item]) -> bytes: ...

    def element(self, node: Node) -> bytes:
        """With the edits to any paragraphs inside it."""


class Writer(Protocol):
    """A format's XML for rewritten paragraphs, written with `prefix`. One writer serves one save."""

    prefix: str
    author: str

    def recorded(self, items: list[Item], renderer: Renderer) -> list[Item]:
        """The items with the markup that their fates call for."""

    def start(self, tag: bytes, piece: ParagraphPiece) -> bytes:
        """A paragraph's start tag and properties."""

    def text(self, text: str, path: tuple[Wrapper, ...], before: str, is_last: bool) -> bytes:
        """`before` is the character of text that comes before it in its paragraph, if there is one."""

    def opening(self, wrapper: Wrapper, again: bool) -> bytes:
        """The wrapper's opening; `again` if it was cut in two, so that its identifiers are taken."""

    def bare_path(self, paragraph: ParagraphElement, like: Atom | None) -> tuple[Wrapper, ...]:
        """A path for new text that has the formatting of `like`, but lies in no link or control."""

    def finish(self, parts: dict[Part, bytes], switch: bool | None) -> dict[Part, bytes]:
        """All that changes in the package, given the rewritten parts. `switch` turns tracking on or off in it."""


class RemarkText(NamedTuple):
    kind: RemarkKind
    author: str
    text: str


@dataclass(frozen=True)
class PackageReading:
    """`remarks` has the comments and deletions by the keys of their atoms. `writer` takes the author's name."""

    lines: list[TextLine]
    remarks: Mapping[str, RemarkText]
    policy: ChangePolicy
    writer: Callable[[str], Writer]


@dataclass(frozen=True)
class PackageFormat:
    suffixes: tuple[str, ...]
    recognises: Callable[[Archive], bool]
    read: Callable[[Archive], PackageReading]
