"""What definitions tell about commands and environments. Nothing is expanded."""

import re
from typing import NamedTuple

from lexassist.formats.latex import names

_ALIAS = re.compile(
    rf"\\(?:newcommand|renewcommand|def)\*?\s*\{{?(\\[A-Za-z]+)\}}?\s*\{{\s*\\(?:(begin|end)\{{(?:{names.MATHS})\*?\}}|([\[\]]))"
)
# A command that only sets the colour or the font of its argument.
_WRAPPER = re.compile(
    r"\\(?:new|renew|provide)command\*?\s*\{?\\([A-Za-z]+)\}?\s*\[1\]\s*\{"
    r"(?:[{ ]|\\(?:text)?color\{[^{}]*\}|\\(?:emph|text(?:bf|it|sl)|underline|uline|hl|em|bf|it)\b)*+#1\s*\}"
)
_LISTING = re.compile(r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|newtcblisting|excludecomment)\s*\{(\w+)\}")


class Macros(NamedTuple):
    maths_starts: frozenset[str] = frozenset()  # short commands for the start and the end of displayed maths
    maths_ends: frozenset[str] = frozenset()
    wrappers: frozenset[str] = frozenset()  # commands whose argument is prose
    listings: frozenset[str] = frozenset()  # environments that hold none


def find_macros(*texts: str) -> Macros:
    aliases = [(name, side or bracket) for text in texts for name, side, bracket in _ALIAS.findall(text)]
    return Macros(
        frozenset(name for name, side in aliases if side in ("begin", "[")),
        frozenset(name for name, side in aliases if side in ("end", "]")),
        frozenset(name for text in texts for name in _WRAPPER.findall(text)),
        frozenset(name for text in texts for name in _LISTING.findall(text)),
    )
