"""What DOCX and ODT have in common: a paragraph is a row of atoms, each inside a path of wrappers."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from lexassist.formats.office.archive import Part
from lexassist.formats.office.tree import Node
from lexassist.text.prose import OBJECT

LINE_BREAK = "\u2028"


class Trait(Enum):
    HEADING = auto()
    BOLD = auto()
    ITALIC = auto()
    LINK = auto()
    RAISED = auto()
    LOWERED = auto()
    MONOSPACED = auto()
    HIDDEN = auto()
    UNCHECKED = auto()  # its writer has turned proofing off
    NEW_PAGE = auto()  # of a paragraph style: it starts a page
    ENDS_PAGE = auto()
    TRACKABLE = auto()  # of a range's marker: it can be tracked as inserted or deleted
    NOUN = auto()  # not prose, but part of its sentence: maths, code, a cross-reference
    ASIDE = auto()  # not part of its sentence: a note's mark, a floating picture
    CITATION = auto()  # a noun or an aside, by the words round it
    BREAK = auto()  # no sentence runs over it

    __hash__ = object.__hash__  # members are unique, and Enum's own hash is slow


Traits = frozenset[Trait]
NOUN, ASIDE, CITATION, BREAK = (frozenset({trait}) for trait in (Trait.NOUN, Trait.ASIDE, Trait.CITATION, Trait.BREAK))


class Tie(Enum):
    """How an atom that shows no text behaves when the text round it is moved."""

    CONTENT = auto()  # is moved and copied with it, as hidden text is
    INNER = auto()  # the rest of a field, which follows the first atom with its key
    LINK_START = auto()  # of a link that is written as a field
    LINK_END = auto()
    RANGE_START = auto()  # of a comment or a bookmark, which is moved whole or stays, and is not in a pasted copy
    RANGE_END = auto()
    POINT = auto()  # a comment or a bookmark with no range
    DELETION = auto()  # a tracked deletion, which only an untracked move takes along
    FIXED = auto()


class Fate(Enum):
    """What a save does with an atom or the end of a paragraph."""

    KEPT = auto()
    ADDED = auto()  # new, and not tracked
    INSERTED = auto()  # new, and tracked
    MOVED = auto()  # in a new place, not tracked, and still the work of whoever wrote it
    DELETED = auto()  # gone, and tracked
    REMOVED = auto()  # gone, and not tracked


@dataclass(frozen=True, eq=False, slots=True)
class Wrapper:
    """An element round some of a paragraph's content, such as a run or a link. `opening` includes its properties."""

    name: str
    opening: bytes
    closing: bytes


class Insertion(NamedTuple):
    """A tracked insertion that the file has already. In ODT, `key` names its changed region."""

    author: str
    key: str = ""


class Atom(NamedTuple):
    """Text; or an element that is kept whole and shown as U+FFFC, or as nothing. It is written as `node`, if any."""

    text: str
    path: tuple[Wrapper, ...]
    node: Node | None = None
    traits: Traits = frozenset()
    unshown: str = ""  # text that is written but not shown, as inside a citation
    tie: Tie = Tie.CONTENT
    key: str = ""  # shared by the atoms of one field, link, range or deletion
    insertion: Insertion | None = None
    fate: Fate = Fate.KEPT
    copy: int = 0  # if the element is written more than once, the number of this copy
    xml: bytes = b""  # what a writer puts in the place of `node`

    @property
    def is_text(self) -> bool:
        return self.text not in ("", OBJECT)


# Shows that a paragraph starts inside a field. It has no XML of its own.
FIELD_GOES_ON = Atom(OBJECT, (), None, NOUN)


def signpost(key: str) -> Atom:
    """Stands in a paragraph for a marker or a deletion that lies outside it. It has no XML of its own."""
    return Atom("", (), tie=Tie.FIXED, key=key)


@dataclass(eq=False, slots=True)
class ParagraphElement:
    part: Part
    node: Node
    atoms: list[Atom]
    # The markers between it and the next paragraph, if the two may be joined.
    bridge: Sequence[Node] | None = None
    # A field that runs over several paragraphs leaves no room for text at their edges.
    sealed_start: bool = False
    sealed_end: bool = False
    in_body: bool = False  # and not in a note, text box, header or footer
    is_protected: bool = False
    is_drop_cap: bool = False  # it holds the first letter of the next paragraph
    insertion: Insertion | None = None  # of its end


@dataclass(eq=False, slots=True)
class TextLine:
    """A line of the text: one paragraph, after its drop cap and any whose ends are tracked as deleted."""

    paragraphs: list[ParagraphElement]
    twin: TextLine | None = None  # its copy for older programs, which takes the same edits
    is_hidden: bool = False

    @property
    def atoms(self) -> list[Atom]:
        return [atom for paragraph in self.paragraphs for atom in paragraph.atoms]

    @property
    def text(self) -> str:
        return "".join([atom.text for paragraph in self.paragraphs for atom in paragraph.atoms])


def placeholder_line(part: Part, node: Node) -> TextLine:
    """A paragraph that its program generates, and would write over."""
    return TextLine([ParagraphElement(part, node, [FIELD_GOES_ON], None, True, True)])


class ParagraphEnd(NamedTuple):
    """Its `text` is a line end, or nothing inside a line. A pasted one is the end of `source`, set in `paragraph`."""

    text: str
    paragraph: ParagraphElement
    fate: Fate = Fate.KEPT
    source: ParagraphElement | None = None


@dataclass(frozen=True, eq=False)
class PastedStart:
    """Comes before what was pasted from a paragraph. It gives its style to a paragraph with no text of its own."""

    source: ParagraphElement


Item = Atom | ParagraphEnd | PastedStart
