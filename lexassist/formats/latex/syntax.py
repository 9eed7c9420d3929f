"""A LaTeX file as a whole: its preamble, the paragraphs of its body, and its escapes."""

import re
from functools import partial
from operator import or_

from lexassist.formats.blocks import BlockBuilder, Scan
from lexassist.formats.escaping import escape_latex
from lexassist.formats.latex import names
from lexassist.formats.latex.definitions import find_macros
from lexassist.formats.latex.includes import INCLUDE_COMMAND, Include
from lexassist.formats.latex.macros import Macros
from lexassist.formats.latex.reader import LatexReader
from lexassist.formats.syntax import Outline, Syntax
from lexassist.text.edits import Edit
from lexassist.text.spans import Span

_SUFFIXES = (".tex", ".latex", ".ltx", ".rnw", ".snw", ".rtex")
_BEGIN = re.compile(r"\\begin\s*\{document\}")
_END = re.compile(r"\\end\s*\{document\}")
_NOT_IN_FORCE = re.compile(r"(?<!\\)%|\\(?:verb|lstinline|mintinline|(?:re)?newcommand|def\b)")
_CUT = re.compile(r"\n[ \t]*\n\s*")
_CONTROL_WORD = re.compile(r"(?<!\\)\\[A-Za-z]+\Z")


def latex_with(macros: Macros) -> Syntax:
    """LaTeX in which these macros are known, besides those that the text defines."""
    return Syntax("latex", _SUFFIXES, partial(_outline, macros), _scan, escape_latex, _mend)


def body_of(text: str) -> Span:
    """What lies between the preamble and the end of the document. A chapter has neither, and is all body."""
    begin = _first_in_force(_BEGIN, text, 0)
    start = begin.end() if begin else 0
    end = _first_in_force(_END, text, start)
    return Span(start, end.start() if end else len(text))


def find_includes(text: str) -> list[Include]:
    """In order. Those in comments, listings and definitions do not count."""
    if not re.search(INCLUDE_COMMAND, text):
        return []
    reader = LatexReader(BlockBuilder(text), find_macros(text), 0, body_of(text).end)
    reader.read()
    return reader.includes


def _outline(inherited: Macros, text: str) -> Outline:
    start, stop = body_of(text)
    cuts = [start, *(cut.end() for cut in _CUT.finditer(text, start, stop)), stop]
    return Outline([0, *cuts] if start else cuts, Macros(*map(or_, inherited, find_macros(text), strict=True)))


def _first_in_force(pattern: re.Pattern[str], text: str, start: int) -> re.Match[str] | None:
    """The first match that is not in a comment, an example or a definition."""
    for match in pattern.finditer(text, start):
        before = text[max(0, match.start() - 2000) : match.start()]
        is_example = re.search(rf"\\begin\{{({names.OPAQUE})\*?\}}(?!.*\\end\{{\1)", before, re.DOTALL)
        line = before.rpartition("\n")[2]
        aside = _NOT_IN_FORCE.search(line)
        is_past_definition = aside and aside[0].endswith(("command", "def")) and line.count("{") == line.count("}")
        if not is_example and (not aside or (is_past_definition and "%" not in line)):
            return match
    return None


def _scan(chunk: str, macros: Macros) -> Scan:
    reader = LatexReader(BlockBuilder(chunk), macros, 0, len(chunk))
    if chunk.endswith("{document}") and _BEGIN.fullmatch(chunk, chunk.rfind("\\")):
        reader.read_preamble()
        return reader.builder.finish()
    reader.read()
    return reader.builder.finish(reader.is_open)


def _mend(text: str, edit: Edit) -> Edit:
    """A command would swallow a space or letters that come to stand right after its name."""
    command = _CONTROL_WORD.search(text, max(0, edit.start - 60), edit.start)
    old, new = text[edit.start : edit.start + 1], (edit.text + text[edit.end : edit.end + 1])[:1]
    if command and (new.isalpha() or (new.isspace() and not old.isspace())):
        return Edit(command.start(), edit.end, f"{command[0]}{{}}{edit.text}")
    return edit


LATEX = latex_with(Macros())
