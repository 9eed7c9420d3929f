"""What an unknown LaTeX command means for prose. It reads as a noun, unless an argument of it holds words."""

import re

from lexassist.formats.latex import names
from lexassist.formats.latex.groups import Groups
from lexassist.formats.latex.includes import INCLUDE_COMMAND
from lexassist.formats.latex.macros import Macros
from lexassist.formats.latex.names import Role
from lexassist.text.spans import Span

_LENGTH = r"\s*+-?[\d.]++\s*+(?:pt|cm|mm|in|em|ex|fil+)\b"
DIMENSION = re.compile(rf"\s*+=?{_LENGTH}(?:\s*(?:plus|minus){_LENGTH})*")
_SENTENCE = re.compile(rf"(?<![\w\\=-])(?:[^\W\d_]+[,;:.]?\s+){{3}}[^\W\d_]+|{INCLUDE_COMMAND}")
_TWO_WORDS = re.compile(r"(?<![\w\\])(?=[^\W\d_]*[aeiouyAI])[^\W\d_]+[\s~]+(?=[^\W\d_]*[aeiouy])[^\W\d_]{2}")
_CODE = re.compile(r"[=_^/]|\w[.:,][^\W\d]|\s--?\w")


class Guesser:
    def __init__(self, source: str, macros: Macros, groups: Groups) -> None:
        self._source, self._macros, self._groups = source, macros, groups

    def role(self, name: str, position: int) -> tuple[Role, int | None]:
        """As an entry of `names.COMMANDS`, for the command whose name ends at this position."""
        if name in self._macros.wrappers:
            return Role.INLINE, 0
        if name in self._macros.headings:
            return Role.BLOCK, 0
        if "cite" in name.lower():
            return Role.CITATION, None
        if name.endswith("label") or name == "fi" or DIMENSION.match(self._source, position):
            return Role.SILENT, None
        if name.startswith("if") and not self._source.startswith("{", position):
            return Role.SILENT, 0
        if re.fullmatch(names.SETTINGS, name):
            return Role.BREAK, None
        arguments = self._groups.arguments(position, None, spaced=False)
        braced = [span for span in arguments if self._source[span.start] == "{"]
        for count, span in enumerate(() if re.fullmatch(names.WITH_KEYS, name) else braced, 1):
            if self.is_prose(name, span):
                is_inline = count == len(braced) and not re.fullmatch(names.HEADING, name)
                return (Role.INLINE, count - 1) if is_inline else (Role.SEVERAL, None)
        position = arguments[-1].end if arguments else position
        is_unclosed = self._source.startswith("{", position) and position not in self._groups.ends
        return (Role.INLINE, len(braced)) if is_unclosed else (Role.NOUN, None)

    def is_prose(self, name: str, argument: Span) -> bool:
        """For an argument of the command with this name."""
        start, end = argument.start, min(argument.end, argument.start + 200)
        if _SENTENCE.search(self._source, start, end):
            return True
        if name in self._macros.keyed or _CODE.search(self._source, start, end):
            return False
        return self.has_words(argument) or bool(re.fullmatch(f"{names.STYLING}|{names.HEADING}", name))

    def has_words(self, argument: Span) -> bool:
        """Whether an argument holds words, and not options or keys."""
        text = self._source[argument.start : min(argument.end, argument.start + 200)]
        return bool(_TWO_WORDS.search(text)) and not re.match(r".[\w\s,-]*=", text)
