"""A LaTeX file as a whole: its preamble, the paragraphs of its body, and its escapes."""

import re

from lexassist.formats.blocks import BlockBuilder, Scan
from lexassist.formats.escaping import escape_latex
from lexassist.formats.latex import names
from lexassist.formats.latex.macros import Macros, find_macros
from lexassist.formats.latex.reader import LatexReader
from lexassist.formats.syntax import Outline, Syntax
from lexassist.text.edits import Edit

_BEGIN = re.compile(r"\\begin\s*\{document\}")
_END = re.compile(r"\\end\s*\{document\}")
_NOT_IN_FORCE = re.compile(r"(?<!\\)%|\\(?:verb|lstinline|mintinline|(?:re)?newcommand|def\b)")
_CUT = re.compile(r"\n[ \t]*\n\s*")
_CONTROL_WORD = re.compile(r"(?<!\\)\\[A-Za-z]+\Z")


def _outline(text: str) -> Outline:
    begin = _first_in_force(_BEGIN, text, 0)
    start = begin.end() if begin else 0
    end = _first_in_force(_END, text, start)
    stop = end.start() if end else len(text)
    cuts = [start, *(cut.end() for cut in _CUT.finditer(text, start, stop)), stop]
    return Outline([0, *cuts] if begin else cuts, find_macros(text))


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


LATEX = Syntax("latex", (".tex", ".latex", ".ltx", ".rnw"), _outline, _scan, escape_latex, _mend)
