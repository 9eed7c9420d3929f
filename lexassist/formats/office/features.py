"""Where things lie in a package's text as it was opened: formatting, what is not prose, and co-authors' work."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from lexassist.formats.office.atoms import Atom, TextLine, Tie, Trait
from lexassist.formats.office.protocol import RemarkText
from lexassist.formats.passages import moved_passages, placed, placed_range
from lexassist.formats.revision import Revision
from lexassist.formats.tracking import Remark, RemarkKind
from lexassist.text.prose import OBJECT
from lexassist.text.spans import Span

_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)", re.IGNORECASE)
_LONG_WORD = re.compile(r"[^\W\d_]{4}")
_WORD_START, _WORD_END = re.compile(r"\w{0,40}\Z"), re.compile(r"\w{0,40}")


class TextFeatures:
    """`stretches` has the text with each trait, `objects` each U+FFFC, and `ranges` the extent of each key."""

    def __init__(self, lines: Sequence[TextLine], starts: Sequence[int], text: str) -> None:
        self._text = text
        self.stretches: defaultdict[Trait, list[Span]] = defaultdict(list)
        self.objects: list[tuple[Span, Atom]] = []
        self.ranges: dict[str, Span] = {}
        self.links: set[str] = set()  # the keys of the links that are fields
        self.anchored: set[str] = set()  # the keys that have a marker which cannot move
        self._insertions: list[tuple[Span, str]] = []
        for line, start in zip(lines, starts, strict=False):
            self._index(line, start)
        self._find_symbols()

    def remarks(self, revision: Revision, texts: Mapping[str, RemarkText]) -> Iterator[Remark]:
        """Comments and earlier tracked changes, where they lie in a narrowed revision."""
        moved = moved_passages(revision)
        found = ((span, texts[key]) for key, span in self.ranges.items() if key in texts)
        for (span, kind, author), group in groupby(found, key=lambda pair: (pair[0], *pair[1][:2])):
            words = [remark.text for _, remark in group]
            for text in ["".join(words)] if kind is RemarkKind.DELETION else words:  # one deletion, stored in pieces
                yield Remark(placed_range(revision, moved, span), kind, author, text)
        for span, author in placed(revision, self._insertions, verbatim=True, copies=False):
            yield Remark(span, RemarkKind.INSERTION, author, span.of(revision.text))

    def _index(self, line: TextLine, start: int) -> None:
        atoms = line.atoms
        # A typewriter font means code where it is the exception.
        typed = sum(len(atom.text) for atom in atoms if Trait.MONOSPACED in atom.traits)
        has_code = typed and 2 * typed < sum(len(atom.text) for atom in atoms)
        for atom in atoms:
            span = Span(start, start + len(atom.text))
            if atom.key and atom.tie is not Tie.INNER:
                self._extend_range(atom, start)
            if atom.text == OBJECT:
                self.objects.append((span, atom))
            elif atom.text:
                is_noun = has_code and Trait.MONOSPACED in atom.traits
                for trait in atom.traits | {Trait.NOUN} if is_noun else atom.traits:
                    stretches = self.stretches[trait]
                    stretches.append(Span(stretches.pop().start, span.end) if _ends_at(stretches, start) else span)
            if atom.text and atom.insertion:
                self._add_insertion(span, atom.insertion.author)
            start = span.end
        if (insertion := line.paragraphs[-1].insertion) and start < len(self._text):
            self._add_insertion(Span(start, start + 1), insertion.author)

    def _extend_range(self, atom: Atom, offset: int) -> None:
        self.ranges[atom.key] = Span(self.ranges[atom.key].start if atom.key in self.ranges else offset, offset)
        if atom.tie is Tie.LINK_START:
            self.links.add(atom.key)
        elif atom.tie is Tie.FIXED:
            self.anchored.add(atom.key)

    def _add_insertion(self, span: Span, author: str) -> None:
        if self._insertions and (self._insertions[-1][0].end, self._insertions[-1][1]) == (span.start, author):
            span = Span(self._insertions.pop()[0].start, span.end)
        self._insertions.append((span, author))

    def _find_symbols(self) -> None:
        """What is raised marks a note or a citation, unless it ends an ordinal or holds a word.

        A word with letters for a subscript is a symbol, and so is any word that proofing is turned off in.
        """
        text = self._text
        self.stretches[Trait.ASIDE] += [
            span
            for span in self.stretches[Trait.RAISED]
            if not _ORDINAL.fullmatch(text, *span) and not _LONG_WORD.search(text, *span)
        ]
        subscripts = [span for span in self.stretches[Trait.LOWERED] if span.of(text).strip().isalpha()]
        self.stretches[Trait.NOUN] += map(self._whole_words, subscripts + self.stretches[Trait.UNCHECKED])

    def _whole_words(self, span: Span) -> Span:
        text, (start, end) = self._text, span
        head = text[start].isalnum() and _WORD_START.search(text, max(start - 40, 0), start)
        tail = text[end - 1].isalnum() and _WORD_END.match(text, end)
        return Span(head.start() if head else start, tail.end() if tail else end)


def _ends_at(stretches: list[Span], offset: int) -> bool:
    return bool(stretches) and stretches[-1].end == offset
