"""Finding the prose in LaTeX."""

import re

from lexassist.formats.blocks import BlockBuilder
from lexassist.formats.latex import names
from lexassist.formats.latex.groups import VERBATIM, Groups
from lexassist.formats.latex.guessing import DIMENSION, Guesser
from lexassist.formats.latex.includes import Include, include_at
from lexassist.formats.latex.macros import Macros
from lexassist.formats.latex.names import Role
from lexassist.text.spans import Span

_ACCENT = r"""\\['`^"~=.](?:\{\\?[A-Za-z]\}|\\?[A-Za-z])|\\[Hbcdkruv](?:\{\\?[A-Za-z]\}|[ ][A-Za-z])"""
_SPECIAL_LETTER = rf"{_ACCENT}|\\(?:ss|ae|AE|oe|OE|aa|AA|[oOlLi])(?![A-Za-z])(?:\{{\}})?"
_TOKEN = re.compile(
    rf"""(?P<comment>%[^\n]*(?:\n[ \t]*+(?!\n))?)
    | (?P<accented>(?:\{{(?:{_SPECIAL_LETTER})\}}|{_SPECIAL_LETTER})[^\W\d_]*)
    | (?P<verbatim>{VERBATIM})
    | (?P<environment>\\(?P<side>begin|end)\s*\{{(?P<name>[^{{}}\n]{{1,60}})\}})
    | (?P<maths>\$\$?|\\[(\[])
    | (?P<line>\\\\\*?(?:(?:[ ]+(?=\[[-\d.]))?\[[^\]\n]{{0,30}}\])? | \\cmidrule(?:\[[^\]]*\])?\(\w+\)\{{[\d-]*\}})
    | (?P<command>\\[A-Za-z@]+\*?)
    | (?P<symbol>\\[\s\S]|``|''|[~`])
    | (?P<paragraph>\n[ \t]*\n|&)
    | (?P<sweave>^<<.*>>=)
    | (?P<brace>[{{}}])""",
    re.VERBOSE | re.MULTILINE,
)
_PREAMBLE_PART = re.compile(
    rf"%.*|(?P<definition>\\(?:(?:re)?newcommand\*?|[gex]?def|let)\s*\\[A-Za-z@]+)|(?P<false>\\iffalse\b)"
    rf"|\\begin\s*\{{(?P<environment>{names.FRONT_MATTER}|frontmatter|filecontents)\*?\}}"
    rf"|(?P<command>\\(?:{names.FRONT_MATTER}|author))(?![A-Za-z@])|\\.|\{{"
)
_NESTED_PROSE = re.compile(
    r"%.*|\\(?:thanks|footnote|(?:short)?intertext)\s*(?=\{)|\b(?:title|caption|description)\s*=\s*|\\."
)
_OPTION_VALUE = re.compile(r"[^,\]{}]*")
_DEFINED = re.compile(r"\s*\\(?:[A-Za-z@]+|.)(?:\s*+=?\s*+\\[A-Za-z@]+|[#\d ]*)")
_TERM = re.compile(r"(?<![\w\\])(?![ivx]+\b)[^\W\d_]{3}")
_TITLE = re.compile(r"[{\[]\s*(?:[A-Z][a-z]{2,}[.:]?[}\]]|\\(?:it|bf|em|sl|sc|\w+(?:shape|series))\s+\w)")
_KEY = re.compile(r"\{[\w.-]*[:_][\w:.-]*\}")
_ONE_COMMAND = re.compile(r"\{\s*\\(?:url|cite\w*)\{[^{}]*\}\.?\s*\}")
_TYPEWRITER = re.compile(r"\{\s*\\(?:tt|ttfamily)\b")
_READINGS = {"~": " ", "`": "‘", "``": "“", "''": "”", "\\-": "\u00ad", **{f"\\{space}": " " for space in " \n\t,;:"}}
_READINGS |= {f"\\{character}": character for character in "&%$#_{}"}
_DEEPEST = 4  # of titles and notes in arguments that are otherwise skipped


class LatexReader:
    """Reads a stretch of the builder's source. Each step is given a token, and returns where reading goes on."""

    def __init__(self, builder: BlockBuilder, macros: Macros, start: int, end: int) -> None:
        self.builder, self._source, self._macros = builder, builder.source, macros
        self._span, self._groups = Span(start, end), Groups(builder.source, start, end)
        self._guesser = Guesser(builder.source, macros, self._groups)
        self._block_ends: set[int] = set()
        self._jumps: dict[int, int] = {}  # from the end of an argument, past the next
        self._in_table = "&" in self._span.of(self._source).replace("\\&", "")
        self._depth = 0
        self.includes: list[Include] = []

    @property
    def is_open(self) -> bool:
        return self._groups.is_open

    def read(self, span: Span | None = None) -> None:
        position, end = span or self._span
        while position < end and (token := _TOKEN.search(self._source, position, end)):
            start = token.start()
            if token.lastgroup == "accented":  # the whole word is kept from the analysis, which could not spell it
                while start > position and self._source[start - 1].isalpha():
                    start -= 1
            self.builder.prose(position, start)
            position = self._step(token, start)
        self.builder.prose(position, end)

    def read_preamble(self) -> None:
        """Only the title, the abstract and the like are prose there."""
        position, groups = self._span.start, self._groups
        while part := _PREAMBLE_PART.search(self._source, position, self._span.end):
            position = groups.ends.get(part.start(), part.end())
            if part["false"]:
                position = groups.after_false_branch(position)
            elif part["environment"]:
                position = groups.after(rf"\\end\s*\{{{part['environment']}\*?\}}", position)
                self._read_apart(Span(part.start(), position))
            elif part["command"] and (arguments := groups.arguments(position, 1, spaced=True)):
                read = self._read_nested if part["command"] == "\\author" else self._read_argument
                read(arguments[-1])
                position = arguments[-1].end

    def _step(self, token: re.Match[str], start: int) -> int:
        kind, end = token.lastgroup, token.end()
        if kind == "command":
            return self._command(token)
        if kind == "environment":
            return self._environment(token)
        if kind == "maths":
            return self._noun(start, self._groups.after_maths(token))
        if kind in ("accented", "verbatim"):
            return self._noun(start, end)
        if kind == "brace" and start in self._groups.ends and _TYPEWRITER.match(self._source, start):
            return self._noun(start, self._groups.ends[start])
        if kind in ("paragraph", "sweave") or (kind == "line" and self._in_table) or end in self._block_ends:
            self.builder.end_block()
        elif kind == "line" or token[0] in _READINGS:
            self.builder.character(start, end, _READINGS.get(token[0], " "))
        return self._groups.after(r"^@", end) if kind == "sweave" else self._jumps.get(end, end)

    def _noun(self, start: int, end: int) -> int:
        self.builder.object(start, end)
        return end

    def _environment(self, token: re.Match[str]) -> int:
        name, braced = token["name"].rstrip("*"), rf"\s*\{{{re.escape(token['name'])}\}}"
        if token["side"] == "begin" and re.fullmatch(names.MATHS, name):
            end = self._groups.after(rf"\\end{braced}", token.end(), unless=rf"\\begin{braced}")
            if "intertext" not in self._source[token.end() : end]:
                return self._noun(token.start(), end)
            self.builder.end_block()
            self._read_nested(Span(token.end(), end))
            return end
        if name != "subequations":
            self.builder.end_block()
        if token["side"] == "end":
            return token.end()
        is_opaque = re.fullmatch(names.OPAQUE, name) or name in self._macros.listings
        is_titled, has_settings = (re.fullmatch(kind, name) for kind in (names.TITLED, names.WITH_SETTINGS))
        count = 0 if is_opaque or re.fullmatch(names.WITHOUT_ARGUMENTS, name) else None
        arguments = self._groups.arguments(token.end(), count, spaced=bool(is_titled or has_settings))
        for argument in arguments:
            is_title = (is_titled and self._source[argument.start] == "{") or _TITLE.match(self._source, argument.start)
            is_prose = not has_settings and not is_opaque and (is_title or self._guesser.has_words(argument))
            (self._read_argument if is_prose else self._read_nested)(argument)
        end = arguments[-1].end if arguments else self._groups.after_overlay(token.end())
        return self._groups.after(rf"\\end{braced}", end) if is_opaque else end

    def _command(self, token: re.Match[str]) -> int:
        start, end = token.span()
        name = token[0][1:].rstrip("*")
        if token[0] in self._macros.maths_starts:
            closings = [rf"{re.escape(alias)}(?![A-Za-z])" for alias in sorted(self._macros.maths_ends)]
            return self._noun(
                start, self._groups.after("|".join([*closings, rf"\\end\{{(?:{names.MATHS})\*?\}}"]), end)
            )
        if included := include_at(self._source, start):
            self.includes.append(included[0])
            self.builder.end_block()
            return included[1]
        if name == "iffalse":
            return self._groups.after_false_branch(end)
        if name in names.CHARACTERS:
            end += 2 * self._source.startswith("{}", end)
            self.builder.character(start, end, names.CHARACTERS[name])
            return end
        role, count = names.COMMANDS.get(name) or self._guesser.role(name, end)
        if role is Role.DEFINITION and (defined := _DEFINED.match(self._source, end)):
            end = defined.end()
        end = self._after_arguments(name, role, count, end)
        if role is Role.BLOCK and "note" in name and (address := _ONE_COMMAND.match(self._source, end)):
            return address.end()  # a note that is only an address need not cut its sentence in two
        if role in (Role.BLOCK, Role.SEVERAL, Role.BREAK, Role.DEFINITION):
            self.builder.end_block()
        if role in (Role.BLOCK, Role.INLINE):
            self._open_argument(name, role, start, end)
        elif role is Role.NOUN:
            self.builder.object(start, end)
        elif role is Role.CITATION:
            self.builder.citation(start, end)
        elif role is Role.SPACE:
            self.builder.character(start, end, " ")
        elif role is Role.SILENT and self._source[start - 1 : start] == "{" and self._source.startswith(" ", end):
            return end + 1  # the space in `{\em word}` only ends the command's name
        elif count != 0 and self._source.startswith("{", end) and end not in self._groups.ends:
            return self._groups.after_unclosed(end)  # its argument goes on after a blank line
        dimension = None if name in names.COMMANDS else DIMENSION.match(self._source, end)
        return dimension.end() if dimension else end

    def _after_arguments(self, name: str, role: Role, count: int | None, position: int) -> int:
        """Past the arguments that do not go on with the sentence. Titles and notes among them are read."""
        spaced = name in names.COMMANDS or role is Role.CITATION or name.endswith(("ref", "label"))
        if not spaced and (first := self._groups.next_argument(position, spaced=True)):
            spaced = bool(_KEY.fullmatch(self._source, *first))
        for argument in self._groups.arguments(position, count, spaced=spaced):
            is_optional = self._source[argument.start] == "["
            is_term = name == "item" and _TERM.search(self._source, *argument)
            is_title = (role is Role.BLOCK or name == "twocolumn") and self._guesser.has_words(argument)
            if (is_optional and (is_term or is_title)) or (
                role is Role.SEVERAL and self._guesser.is_prose(name, argument)
            ):
                self._read_argument(argument)
            elif is_optional and count == 0 and role is not Role.INLINE and self._guesser.has_words(argument):
                break  # no argument, but text in square brackets
            elif role is Role.BREAK and count is None:
                self._read_nested(argument)
            position = argument.end
        return self._groups.after_overlay(position)

    def _open_argument(self, name: str, role: Role, start: int, position: int) -> None:
        if argument := self._groups.next_argument(position, spaced=True):
            if role is Role.BLOCK:
                self._block_ends.add(argument.end)
            if name in names.STYLES:
                self.builder.style(start, argument.end, names.STYLES[name])
            if name in names.WITH_AFTERWORD and (unprinted := self._groups.next_argument(argument.end, spaced=True)):
                self._jumps[argument.end] = unprinted.end

    def _read_nested(self, skipped: Span) -> None:
        """The notes and titles in what is not prose itself, such as `\\thanks` in `\\author`."""
        for part in _NESTED_PROSE.finditer(self._source, *skipped):
            if len(part[0]) > 2 and part[0][0] != "%" and part.start() >= self.builder.position:
                if part.end() in self._groups.ends:
                    self._read_argument(Span(part.end(), self._groups.ends[part.end()]))
                elif value := _OPTION_VALUE.match(self._source, part.end(), skipped.end):
                    self._read_apart(Span(*value.span()))

    def _read_argument(self, argument: Span) -> None:
        self._read_apart(Span(argument.start + 1, argument.end - 1))

    def _read_apart(self, span: Span) -> None:
        if self._depth < _DEEPEST:
            self._depth += 1
            with self.builder.apart():
                self.read(span)
            self._depth -= 1
