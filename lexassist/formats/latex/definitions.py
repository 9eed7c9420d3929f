"""Reading the definitions of commands and environments. No use of one is ever expanded."""

import re
from functools import lru_cache

from lexassist.formats.blocks import BlockBuilder
from lexassist.formats.latex import names
from lexassist.formats.latex.groups import NESTED_GROUP
from lexassist.formats.latex.macros import Macros
from lexassist.formats.latex.reader import LatexReader
from lexassist.text.paragraphs import read_block

_ALIAS = re.compile(
    rf"\\(?:newcommand|renewcommand|def)\*?\s*\{{?(\\[A-Za-z]+)\}}?\s*\{{\s*\\(?:(begin|end)\{{(?:{names.MATHS})\*?\}}|([\[\]]))"
)
_WITH_ONE_ARGUMENT = re.compile(
    r"\\(?:(?:new|renew|provide)command|DeclareRobustCommand|(?:New|Renew|Provide)DocumentCommand|def)\*?"
    rf"\s*\{{?\\([A-Za-z]+)\}}?\s*(?:\[1\]|#1|\{{\s*\+?m\s*\}})\s*({NESTED_GROUP})"
)
_LISTING = re.compile(r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|newtcblisting|excludecomment)\s*\{(\w+)\}")
_BEFORE, _PROBE = "beforehand", "probeword"


def find_macros(*texts: str) -> Macros:
    aliases = [(name, side or bracket) for text in texts for name, side, bracket in _ALIAS.findall(text)]
    definitions = [definition for text in texts for definition in _WITH_ONE_ARGUMENT.findall(text)]
    printed = [(name, _paragraph_with(_PROBE, body)) for name, body in definitions]
    return Macros(
        frozenset(name for name, side in aliases if side in ("begin", "[")),
        frozenset(name for name, side in aliases if side in ("end", "]")),
        frozenset(name for name, prose in printed if prose.startswith(_BEFORE)),
        frozenset(name for name, prose in printed if prose and not prose.startswith(_BEFORE)),
        frozenset(name for name, body in definitions if not _paragraph_with(f"{_PROBE} {_PROBE}", body)),
        frozenset(name for text in texts for name in _LISTING.findall(text)),
    )


@lru_cache(4096)
def _paragraph_with(words: str, body: str) -> str:
    """The prose that holds these words when they are the argument of a definition, used in mid-sentence. Or none."""
    source = f"{_BEFORE} {body.replace('#1', f' {words} ')}"
    reader = LatexReader(BlockBuilder(source), Macros(), 0, len(source))
    reader.read()
    texts = (paragraph.text for _, block in reader.builder.finish().blocks for paragraph in read_block(block))
    return next((text for text in texts if words in text), "")
