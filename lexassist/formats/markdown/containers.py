"""Directives, admonitions and the like, rewritten at the same length as the CommonMark that holds the same prose.

Their own lines become blank, a title becomes a heading, and an indented body becomes the body of a list item.
"""

import re
from typing import NamedTuple

_FENCE = re.compile(r"(?:[ \t>]|(?:[-*+]|\d{1,9}[.)])[ \t])*+(?P<fence>`{3,}(?!.*`)|~{3,}|:{3,}|/{3,})[ \t]*")
_DIRECTIVE = re.compile(r"\{(?P<name>[\w:-]+)(?:[ ,][^\n]*)?\}[ \t]*")
# MyST's and bookdown's directives that hold prose. Any other between backticks holds code, as {r} does, unless
# its body starts with a sentence.
_TITLED = re.compile(
    r"note|warning|tip|hint|important|caution|attention|danger|error|seealso|todo|admonition|margin|sidebar|topic"
    r"|aside|dropdown|toggle|(?:grid-item-)?card|tab-item|tabbed|(?:list-)?table|rubric|prf:\w+|exercise"
)
_UNTITLED = re.compile(
    r"figure(?:-md)?|epigraph|highlights|pull-quote|blockquote|glossary|div|container|only|grid(?:-item)?|tab-set"
    r"|version\w+|deprecated|solution|theorem|lemma|corollary|proposition|conjecture|definition|example|remark|proof"
    r"|hypothesis|block2?|asis"
)
_CODE = re.compile(
    r"code[\w-]*|sourcecode|math|toctree|bibliography|mermaid|\w*include|raw|eval-rst|csv-table|image|comment|verbatim"
)
_STARTS_WITH_SENTENCE = re.compile(
    r"""(?:\n[ \t>]*+(?::[\w-]+:.*+)?(?=\n)){0,20}+\n[ \t>]*+(?:[-*][ ])?[*_"“]*+[A-Z][a-z’']*+\b
    (?!.{0,200}(?:=|<-|[;{]$)) .{0,200}?(?:[ ][a-z]++[,;:]?){2}""",
    re.VERBOSE | re.MULTILINE,
)
_OPTION = re.compile(r"[ \t>]*:[\w-]+:(?:[ \t]|$)")
_DIV_TITLE = re.compile(r'\{[^\n]*?\btitle="([^"]+)"|[\w-]+(?:[ \t]+\|?[ \t]*|\[)([^\W\d_][^{}\]]*)')
_ADMONITION = re.compile(r'([ \t>]*)(?:(?:!!!|\?\?\?\+?) ?[\w-]+(?: [A-Za-z-]+){0,2}|===[!+]?(?= "))(?: +"(.*)")?\s*$')
_DEFINITION = re.compile(r"[ \t>]*([:~])[ \t]+\S")
_LETTERED_ITEM = re.compile(r"[ \t>]*(\(?[a-z]\)|[a-z#]\.|\(@\w{0,6}\))[ \t]+\S")  # Pandoc's
_NO_PROSE = re.compile(
    r"""[ \t>]*(?: \([\w:./ -]+\)= | \+\+\+(?:[ ]\{.*)? | \[\[?_?TOC_?\]?\] | -+8<-+.* | \*\[[^\]]+\]:.*
    | \+[-=:+]+\+ )\s*$""",
    re.VERBOSE,
)


class CommonMarkText(NamedTuple):
    text: str
    is_open: bool  # a directive has not ended


def as_commonmark(chunk: str) -> CommonMarkText:
    rewriter = _Rewriter(chunk)
    return CommonMarkText("\n".join(map(rewriter.line, chunk.split("\n"))), bool(rewriter.directives))


class _Rewriter:
    def __init__(self, chunk: str) -> None:
        self._chunk, self._line_end = chunk, -1
        self.directives: list[str] = []  # the fences of those that are open
        self._code_fence = ""
        self._may_have_options = self._in_options = self._in_lettered_list = False
        self._starts_paragraph = True

    def line(self, line: str) -> str:
        self._line_end += len(line) + 1
        rewritten = self._code_line(line) if self._code_fence else self._text_line(line)
        self._starts_paragraph = not rewritten.strip()
        self._in_lettered_list &= not self._starts_paragraph
        return rewritten

    def _code_line(self, line: str) -> str:
        fence = _FENCE.fullmatch(line)
        if not fence or not fence["fence"].startswith(self._code_fence):
            return line
        self._code_fence = ""
        return line.replace(":", "~")

    def _text_line(self, line: str) -> str:
        may_have_options, self._may_have_options = self._may_have_options, False
        if fence := _FENCE.match(line):
            self._in_options = False
            return self._fence_line(line, fence)
        if self._in_options or (may_have_options and line.strip() == "---"):
            self._in_options ^= line.strip() == "---"
            return _only(line, len(line) - len(line.lstrip(" \t>")))
        is_option = may_have_options and _OPTION.match(line)
        if is_option or _NO_PROSE.match(line) or (self._starts_paragraph and line.startswith("% ")):
            self._may_have_options = bool(is_option)
            return _only(line, len(line) - len(line.lstrip(" \t>")))
        if admonition := _ADMONITION.match(line):
            return _only(line, admonition.end(1), "-  #", *admonition.span(2))
        if (item := _LETTERED_ITEM.match(line)) and (self._starts_paragraph or self._in_lettered_list):
            self._in_lettered_list = True
            return f"{line[: item.start(1)]}{'1.'.zfill(len(item[1]))}{line[item.end(1) :]}"
        if definition := _DEFINITION.match(line):
            return f"{line[: definition.start(1)]}-{line[definition.end(1) :]}"
        return line

    def _fence_line(self, line: str, opening: re.Match[str]) -> str:
        fence, start = opening["fence"], opening.start("fence")
        if opening.end() == len(line) and self.directives and fence.startswith(self.directives[-1]):
            self.directives.pop()
            return _only(line, start)
        directive = _DIRECTIVE.match(line, opening.end())
        name, is_backticks = directive["name"] if directive else "", fence[0] in "`~"
        is_known = _TITLED.fullmatch(name) or _UNTITLED.fullmatch(name)
        holds_prose = (
            is_known or not is_backticks or (name and _STARTS_WITH_SENTENCE.match(self._chunk, self._line_end))
        )
        if _CODE.fullmatch(name) or not holds_prose:
            self._code_fence = fence
            return line.replace(":", "~", len(fence)) if fence[0] == ":" else line
        self.directives += [fence] * is_backticks
        self._may_have_options = bool(directive)
        if directive and (_TITLED.fullmatch(name) or (not is_known and line[directive.end() :][:1].isupper())):
            return _only(line, start, "#", directive.end(), len(line))
        title = None if directive else _DIV_TITLE.match(line, opening.end())
        return _only(line, start, "#", *title.span(title.lastindex or 0)) if title else _only(line, start)


def _only(line: str, indent: int, marker: str = "", start: int = -1, end: int = -1) -> str:
    """The line with its indent, then the marker, and otherwise only the title from `start` to `end`."""
    return ((line[:indent] + marker).ljust(start) + line[start:end]).ljust(len(line))
