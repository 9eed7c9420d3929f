"""Where LaTeX's groups, arguments, maths and skipped passages end."""

import re

from lexassist.text.spans import Span

# Code or an address in a line, in which a per cent sign or a brace means nothing.
VERBATIM = r"""\\(?:[vV]erb\*?|lstinline|path|url|mint(?:inline)?(?:\[[^\]\n]{0,200}\])?\{\w+\})(?![A-Za-z])
        (?:\[[^\]\n]{0,200}\])?(?:[ ]*\{(?:[^{}\n]|\{[^{}\n]*\})*+\}?|(?P<fence>[^\w\s{]).*?(?:(?P=fence)|$))
    | \\(?:doi|nolinkurl)[ ]*\{[^}\n]*\}? | \\tikz(?![A-Za-z])[^;\n]{0,500};"""
NESTED_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+\}"
_BRACKETS = re.compile(rf"{VERBATIM} | \\href[ ]*\{{[^{{}}\n]*\}} | \\. | %.* | [{{}}\[\]]", re.VERBOSE | re.MULTILINE)
_MATHS_PART = re.compile(r"\\[\s\S]|%.*|\$\$?|[{}]|\n[ \t]*\n")
_MATHS_END = {"$": "$", "$$": "$$", "\\(": "\\)", "\\[": "\\]"}
_CONDITIONAL = re.compile(r"%.*|\\(?:(?P<opening>if(?!f\b)[A-Za-z@]*+(?!\{))|(?P<closing>fi|else)(?![A-Za-z])|.)")
_BEFORE_ARGUMENT = re.compile(r"[ \t]*+(?:%.*+)?\n?[ \t]*+(?=[{\[])")
_OVERLAY = re.compile(r"<(?:[-+.,()\d|:@ ]|alert|beamer|handout|presentation|article){1,40}>")  # Beamer's
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


class Groups:
    """For a stretch of source. `is_open` is set when something starts in it and does not end."""

    def __init__(self, source: str, start: int, end: int) -> None:
        self._source, self._end = source, end
        self._absent: set[str] = set()
        self.ends = _pair_brackets(source, start, end)
        self.is_open = False

    def next_argument(self, position: int, *, spaced: bool) -> Span | None:
        """The closed group or optional argument at this place, or after a space if `spaced`."""
        position = self.after_overlay(position)
        gap = _BEFORE_ARGUMENT.match(self._source, position, self._end) if spaced else None
        start = gap.end() if gap else position
        return Span(start, self.ends[start]) if start in self.ends else None

    def arguments(self, position: int, count: int | None, *, spaced: bool) -> list[Span]:
        """`count` arguments in braces, or all, and the optional ones among them.

        If `spaced`, a space may come before any that the command still needs.
        """
        found: list[Span] = []
        needed = 1 if count is None else count
        while argument := self.next_argument(position, spaced=spaced and (needed > 0 or not found)):
            if self._source[argument.start] == "{":
                if count is not None and needed == 0:
                    break
                needed -= 1
            elif count and needed == 0:
                break
            found.append(argument)
            position = argument.end
        return found

    def after_overlay(self, position: int) -> int:
        overlay = _OVERLAY.match(self._source, position)
        return overlay.end() if overlay else position

    def after_maths(self, opening: re.Match[str]) -> int:
        closing, depth = _MATHS_END[opening[0]], 0
        for part in _MATHS_PART.finditer(self._source, opening.end(), self._end):
            depth += (part[0] == "{") - (part[0] == "}")
            if part[0].startswith(closing) and depth <= 0:
                return part.start() + len(closing)
            if part[0].startswith("\n"):  # maths never runs over a blank line
                return part.start()
        return self._end

    def after(self, closing: str, start: int, *, unless: str = "(?!)") -> int:
        """Past the pattern `closing`. If that is missing, or `unless` comes first, only to the end of the paragraph."""
        pattern = re.compile(f"(?P<closing>{closing})|{unless}", re.MULTILINE)
        found = None if closing in self._absent else pattern.search(self._source, start, self._end)
        if found is None:
            self._absent.add(closing)
            return self.after_unclosed(start)
        return found.end() if found["closing"] else min(found.start(), self._paragraph_end(start))

    def after_false_branch(self, start: int) -> int:
        depth = 0
        for part in () if "fi" in self._absent else _CONDITIONAL.finditer(self._source, start, self._end):
            if part["closing"] and not depth:
                return part.end()
            depth += bool(part["opening"]) - (part["closing"] == "fi")
        self._absent.add("fi")
        return self.after_unclosed(start)

    def after_unclosed(self, start: int) -> int:
        """The end may lie in a later paragraph. Should there be none, the rest of the file must still be read."""
        self.is_open = True
        return self._paragraph_end(start)

    def _paragraph_end(self, start: int) -> int:
        blank = _BLANK_LINE.search(self._source, start, self._end)
        return blank.start() if blank else self._end


def _pair_brackets(source: str, start: int, end: int) -> dict[int, int]:
    """The end of each group and optional argument that is closed, by its start."""
    ends: dict[int, int] = {}
    braces: list[int] = []
    brackets: dict[int, int] = {}  # the open one at each depth of braces
    for match in _BRACKETS.finditer(source, start, end):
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
            ends[match.start() + match[0].index("{")] = match.end()
    return ends
