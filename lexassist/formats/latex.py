"""LaTeX. A command that is not known here reads as a noun, unless an argument of it is plainly a sentence."""

import re
from typing import NamedTuple

from lexassist.formats import latex_names as names
from lexassist.formats.blocks import BlockBuilder, Scan
from lexassist.formats.latex_names import Role
from lexassist.formats.syntax import Outline, Syntax

_BEGIN = re.compile(r"\\begin\s*\{document\}")
_END = re.compile(r"\\end\s*\{document\}")
_COMMENTED = re.compile(r"(?<!\\)%|\\verb")
_CUT = re.compile(r"\n[ \t]*\n\s*")
_ALIAS = re.compile(
    rf"\\(?:newcommand|renewcommand|def)\*?\s*\{{?(\\[A-Za-z]+)\}}?\s*\{{\s*\\(?:(begin|end)\{{(?:{names.MATHS})\*?\}}|([\[\]]))"
)
_ACCENT = r"""\\['`^"~=.](?:\{\\?[A-Za-z]\}|\\?[A-Za-z])|\\[Hbcdkruv](?:\{\\?[A-Za-z]\}|[ ][A-Za-z])"""
_SPECIAL_LETTER = rf"{_ACCENT}|\\(?:ss|ae|AE|oe|OE|aa|AA|[oOlLi])(?![A-Za-z])(?:\{{\}})?"
_TOKEN = re.compile(
    rf"""(?P<comment>%[^\n]*(?:\n[ \t]*+(?!\n))?)
    | (?P<accented>(?:\{{(?:{_SPECIAL_LETTER})\}}|{_SPECIAL_LETTER})[^\W\d_]*)
    | (?P<verbatim>\\(?:verb\*?|lstinline(?:\[[^\]\n]{{0,200}}\])?)(?P<fence>[^\w\s{{]).*?(?:(?P=fence)|$)
        | \\(?:url|path|doi|nolinkurl)\{{[^}}\n]*\}}?)
    | (?P<environment>\\(?P<side>begin|end)\s*\{{(?P<name>[^{{}}\n]{{1,60}})\}})
    | (?P<maths>\$\$?|\\[(\[])
    | (?P<command>\\[A-Za-z@]+\*?)
    | (?P<line>\\\\\*?(?:\[[^\]\n]{{0,30}}\])?)
    | (?P<symbol>\\[\s\S]|``|''|[~`])
    | (?P<paragraph>\n[ \t]*\n|&)
    | (?P<brace>[{{}}])""",
    re.VERBOSE | re.MULTILINE,
)
_BRACKETS = re.compile(r"\\(?:url|href)\{[^{}\n]*\}|\\verb(\W).*?(?:\1|$)|\\.|%.*|[{}\[\]]", re.MULTILINE)
_MATHS_PART = re.compile(r"\\[\s\S]|%.*|\$\$?|[{}]|\n[ \t]*\n")
_MATHS_END = {"$": "$", "$$": "$$", "\\(": "\\)", "\\[": "\\]"}
_BEFORE_ARGUMENT = re.compile(r"[ \t]*+(?:%.*+)?\n?[ \t]*+(?=[{\[])")
_DEFINED = re.compile(r"\s*\\(?:[A-Za-z@]+|.)(?:\s*+=?\s*+\\[A-Za-z@]+|[#\d ]*)")
_DIMENSION = re.compile(r"\s*+=?\s*+-?[\d.]++\s*+(?:pt|cm|mm|in|em|ex)\b")
_SENTENCE = re.compile(r"(?<![\w\\=-])(?:[^\W\d_]+[,;:.]?\s+){3}[^\W\d_]+")
_ONE_COMMAND = re.compile(r"\{\s*\\(?:url|cite\w*)\{[^{}]*\}\.?\s*\}")
_TYPEWRITER = re.compile(r"\{\s*\\(?:tt|ttfamily)\b")
_READINGS = {"~": " ", "`": "‘", "``": "“", "''": "”", "\\-": "\u00ad", **{f"\\{space}": " " for space in " \n\t,;:"}}
_READINGS |= {f"\\{character}": character for character in "&%$#_{}"}
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {reading: f"\\{name}{{}}" for name, reading in names.CHARACTERS.items() if reading in "\\~^<>|"}
)


class _Aliases(NamedTuple):
    """The document's own short commands for the start and the end of displayed maths."""

    starts: frozenset[str]
    ends: frozenset[str]


def _outline(text: str) -> Outline:
    begin = _first_in_force(_BEGIN, text, 0)
    start = begin.end() if begin else 0
    end = _first_in_force(_END, text, start)
    stop = end.start() if end else len(text)
    found = [(name, side or bracket) for name, side, bracket in _ALIAS.findall(text)]
    starts, ends = (
        frozenset(name for name, side in found if side in sides) for sides in (("begin", "["), ("end", "]"))
    )
    return Outline([start, *(cut.end() for cut in _CUT.finditer(text, start, stop)), stop], _Aliases(starts, ends))


def _first_in_force(pattern: re.Pattern[str], text: str, start: int) -> re.Match[str] | None:
    """The first match that is neither in a comment nor in an example."""
    for match in pattern.finditer(text, start):
        before = text[max(0, match.start() - 2000) : match.start()]
        is_example = re.search(rf"\\begin\{{({names.OPAQUE})\*?\}}(?!.*\\end\{{\1)", before, re.DOTALL)
        if not is_example and not _COMMENTED.search(before.rpartition("\n")[2]):
            return match
    return None


def _pair_brackets(chunk: str) -> dict[int, int]:
    """The end of each group and optional argument that is closed, by its start."""
    ends: dict[int, int] = {}
    braces: list[int] = []
    brackets: dict[int, int] = {}  # the open one at each depth of braces
    for match in _BRACKETS.finditer(chunk):
        if match[0] == "{":
            braces.append(match.start())
        elif match[0] == "[":
            brackets[len(braces)] = match.start()
        elif match[0] == "]" and len(braces) in brackets:
            ends[brackets.pop(len(braces))] = match.end()
        elif match[0] == "}" and braces:
            brackets.pop(len(braces), None)
            ends[braces.pop()] = match.end()
        elif match[0].startswith("\\href"):
            ends[match.start() + len("\\href")] = match.end()
    return ends


class _Reader:
    """Each step is given a token, and returns where reading goes on."""

    def __init__(self, chunk: str, aliases: _Aliases) -> None:
        self._chunk, self._aliases = chunk, aliases
        self._builder = BlockBuilder(chunk)
        self._ends = _pair_brackets(chunk)
        self._block_ends: set[int] = set()
        self._is_open = False
        self._in_table = "&" in chunk.replace("\\&", "")

    def read(self) -> Scan:
        position = 0
        while token := _TOKEN.search(self._chunk, position):
            start = token.start()
            if token.lastgroup == "accented":  # the whole word is kept from the analysis, which could not spell it
                while start > position and self._chunk[start - 1].isalpha():
                    start -= 1
            self._builder.prose(position, start)
            position = self._step(token, start)
        self._builder.prose(position, len(self._chunk))
        return self._builder.finish(self._is_open)

    def _step(self, token: re.Match[str], start: int) -> int:
        kind, end = token.lastgroup, token.end()
        if kind == "command":
            return self._command(token)
        if kind == "environment":
            return self._environment(token)
        if kind == "maths":
            return self._noun(start, self._maths_end(token))
        if kind in ("accented", "verbatim"):
            return self._noun(start, end)
        if kind == "brace" and start in self._ends and _TYPEWRITER.match(self._chunk, start):
            return self._noun(start, self._ends[start])
        if kind == "paragraph" or (kind == "line" and self._in_table) or (kind == "brace" and end in self._block_ends):
            self._builder.end_block()
        elif kind == "line" or token[0] in _READINGS:
            self._builder.character(start, end, _READINGS.get(token[0], " "))
        return end

    def _noun(self, start: int, end: int) -> int:
        self._builder.object(start, end)
        return end

    def _maths_end(self, opening: re.Match[str]) -> int:
        closing, depth = _MATHS_END[opening[0]], 0
        for part in _MATHS_PART.finditer(self._chunk, opening.end()):
            depth += (part[0] == "{") - (part[0] == "}")
            if part[0].startswith(closing) and depth <= 0:
                return part.start() + len(closing)
            if part[0].startswith("\n"):  # maths never runs over a blank line
                return part.start()
        return len(self._chunk)

    def _skip_past(self, closing: str, start: int) -> int:
        found = re.compile(closing).search(self._chunk, start)
        self._is_open = found is None
        return found.end() if found else len(self._chunk)

    def _environment(self, token: re.Match[str]) -> int:
        name, closing = token["name"].rstrip("*"), rf"\\end\s*\{{{re.escape(token['name'])}\}}"
        if token["side"] == "begin" and re.fullmatch(names.MATHS, name):
            return self._noun(token.start(), self._skip_past(closing, token.end()))
        self._builder.end_block()
        if token["side"] == "end":
            return token.end()
        if re.fullmatch(names.OPAQUE, name):
            return self._skip_past(closing, token.end())
        return self._after_arguments(token.end(), None, spaced=bool(re.fullmatch(names.TABLES, name)))

    def _command(self, token: re.Match[str]) -> int:
        start, end = token.span()
        name = token[0][1:].rstrip("*")
        if token[0] in self._aliases.starts:
            closings = [rf"{re.escape(alias)}(?![A-Za-z])" for alias in sorted(self._aliases.ends)]
            closing = "|".join([*closings, rf"\\end\{{(?:{names.MATHS})\*?\}}"])
            return self._noun(start, self._skip_past(closing, end))
        if name == "iffalse":
            return self._skip_past(r"\\(?:fi|else)(?![A-Za-z])", end)
        if name in names.CHARACTERS:
            end += 2 * self._chunk.startswith("{}", end)
            self._builder.character(start, end, names.CHARACTERS[name])
            return end
        role, count = names.COMMANDS.get(name) or self._guess(name, end)
        if role is Role.DEFINITION and (defined := _DEFINED.match(self._chunk, end)):
            end = defined.end()
        is_known = name in names.COMMANDS
        end = self._after_arguments(end, count, spaced=is_known and role is not Role.NOUN)
        if role is Role.BLOCK and (bare := _ONE_COMMAND.match(self._chunk, end)) and "note" in name:
            return bare.end()  # a note that is only an address need not cut its sentence in two
        if role in (Role.BLOCK, Role.BREAK, Role.DEFINITION):
            self._builder.end_block()
        if role in (Role.BLOCK, Role.INLINE):
            self._open_argument(name, role, start, end)
        elif role is Role.NOUN:
            self._builder.object(start, end)
        elif role is Role.CITATION:
            self._builder.citation(start, end)
        elif role is Role.SILENT and self._chunk[start - 1 : start] == "{" and self._chunk.startswith(" ", end):
            return end + 1  # the space in `{\em word}` only ends the command's name
        elif role is Role.SPACE:
            self._builder.character(start, end, " ")
        elif role is Role.DEFINITION and self._chunk.startswith("{", end):  # its body goes on after a blank line
            self._is_open = True
            return len(self._chunk)
        dimension = None if is_known else _DIMENSION.match(self._chunk, end)
        return dimension.end() if dimension else end

    def _guess(self, name: str, position: int) -> tuple[Role, int | None]:
        if "cite" in name.lower():
            return Role.CITATION, None
        if name.endswith("label") or name == "fi" or _DIMENSION.match(self._chunk, position):
            return Role.SILENT, None
        count = 0
        while position in self._ends:
            end = self._ends[position]
            if self._chunk[position] == "{":
                if _SENTENCE.search(self._chunk, position, min(end, position + 200)):
                    return Role.INLINE, count
                count += 1
            position = end
        return (Role.INLINE, count) if self._chunk.startswith("{", position) else (Role.NOUN, None)

    def _after_arguments(self, position: int, count: int | None, *, spaced: bool) -> int:
        """Past `count` arguments in braces, or all, and the optional ones among them. Space may precede if `spaced`."""
        is_first = True
        while True:
            gap = _BEFORE_ARGUMENT.match(self._chunk, position) if spaced and (is_first or count) else None
            start = gap.end() if gap else position
            if start not in self._ends or (count == 0 and self._chunk[start] == "{"):
                return position
            if count and self._chunk[start] == "{":
                count -= 1
            position, is_first = self._ends[start], False

    def _open_argument(self, name: str, role: Role, start: int, position: int) -> None:
        gap = _BEFORE_ARGUMENT.match(self._chunk, position)
        if gap and (end := self._ends.get(gap.end())):
            if role is Role.BLOCK:
                self._block_ends.add(end)
            if name in names.STYLES:
                self._builder.style(start, end, names.STYLES[name])


LATEX = Syntax(
    "latex",
    (".tex", ".latex", ".ltx"),
    _outline,
    lambda chunk, aliases: _Reader(chunk, aliases).read(),
    lambda words, starts_line: words.translate(_ESCAPES),
)
