"""What DOCX and ODT have in common: a paragraph is a row of atoms, each inside a path of wrappers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol

from lexassist.formats.office.archive import Archive, Part
from lexassist.formats.office.tree import Node
from lexassist.text.prose import OBJECT

LINE_BREAK = "\u2028"
_IDENTIFIER = re.compile(rb"""\s\w+:(?:id|paraId|textId|restart-numbering|start-value)\s*=\s*(?:"[^"]*"|'[^']*')""")


class Trait(Enum):
    HEADING = auto()
    BOLD = auto()
    ITALIC = auto()
    LINK = auto()
    RAISED = auto()
    MONOSPACED = auto()
    NOUN = auto()  # not prose, but part of its sentence: maths, code, a cross-reference
    ASIDE = auto()  # not part of its sentence: a note's mark, a floating picture
    CITATION = auto()  # a noun or an aside, by the words round it
    BREAK = auto()  # no sentence runs over it

    __hash__ = object.__hash__  # members are unique, and Enum's own hash is slow


Traits = frozenset[Trait]
NOUN, ASIDE, CITATION, BREAK = (frozenset({trait}) for trait in (Trait.NOUN, Trait.ASIDE, Trait.CITATION, Trait.BREAK))


@dataclass(frozen=True, eq=False, slots=True)
class Wrapper:
    """An element round some of a paragraph's content, such as a run or a link. `opening` includes its properties."""

    name: str
    opening: bytes
    closing: bytes


class Atom(NamedTuple):
    """Text; or an element that is kept whole and shown as U+FFFC, or as nothing. It is written as `node`, if any."""

    text: str
    path: tuple[Wrapper, ...]
    node: Node | None = None
    traits: Traits = frozenset()
    unshown: str = ""  # text that is written but not shown, as inside a citation

    @property
    def is_text(self) -> bool:
        return self.text not in ("", OBJECT)


# Shows that a paragraph starts inside a field. It has no XML of its own.
FIELD_GOES_ON = Atom(OBJECT, (), None, NOUN)


@dataclass(eq=False, slots=True)
class Paragraph:
    part: Part
    node: Node
    atoms: list[Atom]
    # The markers between it and the next paragraph, if the two may be joined.
    bridge: Sequence[Node] | None = None
    # A field that runs over several paragraphs leaves no room for text at their edges.
    sealed_start: bool = False
    sealed_end: bool = False


@dataclass(eq=False, slots=True)
class Line:
    """A line of the text: one paragraph, after any whose ends are tracked as deleted."""

    paragraphs: list[Paragraph]
    twin: "Line | None" = None  # its copy for older programs, which takes the same edits

    @property
    def text(self) -> str:
        return "".join([atom.text for paragraph in self.paragraphs for atom in paragraph.atoms])


def placeholder_line(part: Part, node: Node) -> Line:
    """A paragraph that its program generates, and would write over."""
    return Line([Paragraph(part, node, [FIELD_GOES_ON], None, True, True)])


def without_identifiers(start_tag: bytes) -> bytes:
    """The tag for a second piece of an element, which must not claim to be the first."""
    return _IDENTIFIER.sub(b"", start_tag)


class Ending(Enum):
    """How a paragraph that is written came by its end."""

    KEPT = auto()
    INSERTED = auto()
    DELETED = auto()


class Writer(Protocol):
    """A format's XML for rewritten paragraphs, written with `prefix`. One writer serves one save."""

    prefix: str
    tracked: bool

    def head(self, owner: Paragraph, last: Paragraph, ending: Ending) -> bytes:
        """What follows the start tag: the formatting of `owner`, with the paragraph mark of `last`."""

    def text(self, text: str, path: tuple[Wrapper, ...], before: str, is_last: bool) -> bytes:
        """`before` is the character of text that comes before it in its paragraph, if there is one."""

    def opening(self, wrapper: Wrapper, again: bool) -> bytes:
        """The wrapper's opening; `again` if it was cut in two, so that its identifiers are taken."""

    def bare_path(self, paragraph: Paragraph, like: Atom | None) -> tuple[Wrapper, ...]:
        """A path for new text that has the formatting of `like`, but lies in no link or control."""

    def inserted(self, path: tuple[Wrapper, ...]) -> tuple[Wrapper, ...]:
        """The path for text that is typed into this one."""

    def deleted(self, atoms: list[Atom]) -> list[Atom]:
        """What is left of neighbouring atoms that are deleted."""


@dataclass(frozen=True)
class PackageFormat:
    suffixes: tuple[str, ...]
    recognises: Callable[[Archive], bool]
    read: Callable[[Archive], list[Line]]
    writer: Callable[[Sequence[Part], bool], Writer]  # for the parts with text, and whether to track changes
    tracks_changes: bool = False
