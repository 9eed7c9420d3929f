"""A file whose text is its source: plain text, Markdown or LaTeX, in its own encoding and line ends."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from lexassist.errors import InputError
from lexassist.formats.content import Style
from lexassist.formats.decoding import STRAY_BYTE, decode
from lexassist.formats.errors import CannotEncode
from lexassist.formats.limits import MAX_TEXT, check_limit
from lexassist.formats.revision import Revision
from lexassist.formats.syntax import Scanner, Syntax
from lexassist.formats.tracking import ChangePolicy, Tracking
from lexassist.text.edits import Edit
from lexassist.text.prose import Prose

_LINE_END = re.compile(r"\r\n?|\n")
_UNSTORABLE = re.compile(r"[\0\r\ud800-\udfff]")


def unify_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def refuse_characters(pattern: re.Pattern[str], text: str) -> None:
    if match := pattern.search(text):
        raise InputError(f"This file cannot hold the character U+{ord(match[0]):04X}. Leave it out.")


class Source:
    policy = ChangePolicy()

    def __init__(self, data: bytes, syntax: Syntax, encoding: str | None = None) -> None:
        check_limit(len(data), MAX_TEXT, "bytes for a text file")
        self._byte_order_mark, self._raw, self.encoding = decode(data, encoding)
        self.text = STRAY_BYTE.sub("\ufffd", unify_line_ends(self._raw))
        self._scanner = Scanner(syntax)
        self.syntax = syntax

    def permit(self, revision: Revision, edit: Edit) -> list[Edit]:
        refuse_characters(_UNSTORABLE, edit.text)
        return [edit]

    def prose(self, revision: Revision) -> Prose:
        return self._scanner.prose(revision.text)

    def styles(self, revision: Revision) -> list[Style]:
        return self._scanner.styles(revision.text)

    def escape(self, words: str, starts_line: bool) -> str:
        return self.syntax.escape(words, starts_line)

    def write(self, revision: Revision, tracking: Tracking, *, utf8: bool) -> bytes:
        raw = self._patch(revision.as_typed()) if revision.hunks else self._raw
        if utf8 and self.encoding != "utf-8":
            return raw.encode()
        try:
            return self._byte_order_mark + raw.encode(self.encoding, "surrogateescape")
        except UnicodeEncodeError as error:
            character = raw[error.start]
            raise CannotEncode(
                f"The file's encoding, {self.encoding}, cannot hold {character} (U+{ord(character):04X}). "
                "Save it as UTF-8."
            ) from None

    def _patch(self, edits: Sequence[Edit]) -> str:
        """The decoded file with the edits. A new line ends as the line that it was typed in does."""
        ends = list(_LINE_END.finditer(self._raw))
        pairs = [start - index for index, start in enumerate(end.start() for end in ends if end[0] == "\r\n")]
        pieces, position = [], 0
        for edit in edits:
            start, end = (offset + bisect_left(pairs, offset) for offset in edit.span)
            line = min(bisect_left(ends, start, key=lambda match: match.start()), len(ends) - 1)
            pieces += [self._raw[position:start], edit.text.replace("\n", ends[line][0] if ends else "\n")]
            position = end
        joined = [""]
        for piece in filter(None, [*pieces, self._raw[position:]]):
            # A lone CR that comes to stand before an LF would read as one line end with it.
            joined.append("\n" + piece if joined[-1].endswith("\r") and piece[0] == "\n" else piece)
        return "".join(joined)
