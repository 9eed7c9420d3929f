"""Comments, tracked deletions and marked ranges in WordprocessingML."""

from collections.abc import Iterable

from lexassist.formats.office.atoms import Tie
from lexassist.formats.office.protocol import RemarkText
from lexassist.formats.office.tree import Node
from lexassist.formats.tracking import RemarkKind
from lexassist.text.prose import OBJECT

INSERTIONS = ("w:ins", "w:moveTo")
REMOVALS = ("w:del", "w:moveFrom")
_NOTE_MARKS = ("w:footnoteReference", "w:endnoteReference")
_RANGES = {
    "w:bookmarkStart": (Tie.RANGE_START, "bookmark"),
    "w:bookmarkEnd": (Tie.RANGE_END, "bookmark"),
    "w:commentRangeStart": (Tie.RANGE_START, "comment"),
    "w:commentRangeEnd": (Tie.RANGE_END, "comment"),
    "w:commentReference": (Tie.RANGE_END, "comment"),
}
_STAND_INS = {"w:tab": "\t", "w:br": " ", **dict.fromkeys((*_NOTE_MARKS, "w:drawing", "w:pict", ":oMath"), OBJECT)}


def range_of(marker: Node) -> tuple[Tie, str]:
    """The tie and the key of a marker."""
    tie, kind = _RANGES.get(marker.name, (Tie.FIXED, ""))
    return tie, kind and f"{kind} {marker.attribute('id')}"


class WordRemarks:
    """`texts` has the comments, and the deletions met so far, by their keys."""

    def __init__(self, comment_roots: Iterable[Node]) -> None:
        self.texts = {
            f"comment {comment.attribute('id')}": _remark(RemarkKind.COMMENT, comment, _words(comment))
            for root in comment_roots
            for comment in root.find("w:comment")
        }
        self._deleted_notes: set[tuple[str, str | None]] = set()

    def deletion(self, change: Node, content: Node | None) -> str:
        """Notes a deletion, which without `content` is of a paragraph's end, and returns its key."""
        key = f"deletion {len(self.texts)}"
        self.texts[key] = _remark(RemarkKind.DELETION, change, _words(content) if content else "\n")
        marks = content.find(*_NOTE_MARKS) if content else ()
        self._deleted_notes |= {(mark.name.removesuffix("Reference"), mark.attribute("id")) for mark in marks}
        return key

    def is_deleted(self, note: Node) -> bool:
        return (note.name, note.attribute("id")) in self._deleted_notes


def _remark(kind: RemarkKind, node: Node, text: str) -> RemarkText:
    return RemarkText(kind, node.attribute("author") or "", text)


def _words(node: Node) -> str:
    found = node.find("w:p", "w:pPr", "w:t", "w:delText", *_STAND_INS)
    pieces = (_words(each) + "\n" if each.name == "w:p" else _STAND_INS.get(each.name, each.text) for each in found)
    return "".join(pieces).removesuffix("\n")
