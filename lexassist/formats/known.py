"""The formats that LexAssist reads, and what it says about those that it does not."""

from lexassist.errors import InputError
from lexassist.formats.content import Content
from lexassist.formats.markdown import MARKDOWN
from lexassist.formats.plain import PLAIN
from lexassist.formats.source import Source
from lexassist.formats.syntax import Syntax

SYNTAXES = [PLAIN, MARKDOWN]
SUFFIXES = tuple(suffix for syntax in SYNTAXES for suffix in syntax.suffixes)


def syntax_for(suffix: str) -> Syntax:
    return next((syntax for syntax in SYNTAXES if suffix.lower() in syntax.suffixes), PLAIN)


def is_package(suffix: str) -> bool:
    return suffix.lower() in (".docx", ".odt")


def read_content(data: bytes, suffix: str) -> tuple[Content, str]:
    if is_package(suffix):
        raise InputError("It is not a text file.")
    return Source(data, syntax_for(suffix)), suffix
