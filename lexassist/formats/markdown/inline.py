"""What a CommonMark parser takes for text, but is not: citations, attributes, LaTeX, templates and the like."""

import html
import re
from collections.abc import Callable, Iterable

from lexassist.formats.blocks import BlockBuilder
from lexassist.formats.latex import names
from lexassist.formats.latex.groups import NESTED_GROUP
from lexassist.formats.latex.macros import Macros
from lexassist.formats.latex.reader import LatexReader
from lexassist.formats.markdown.embedded import assigned_strings
from lexassist.formats.markdown.links import normalised
from lexassist.text.prose import Embedding
from lexassist.text.spans import Span

_KEY = r"@(?:\{[^{}\s]*\}|\w(?:\w|[:./+-](?=\w))*)"
_EXTENSION = re.compile(
    rf"""(?P<object>\\{{1,2}}@ref\([^()\s]*\) | \\\\?\((?:(?!\\\().){{1,2000}}?\\\)
        | \\\\\[(?:(?!\\\[).){{1,2000}}?\\\] | \\\[\s(?:(?!\\\[).){{1,2000}}?\\\]
        | \{{\{{[^{{}}]*\}}\}} | !?\[\[[^\[\]\n]*\]\] | (?<![\w.+-]){_KEY}(?:[ ]\[(?:pp?|ch|chap|sec)\b[^\[\]]*\])?
        | (?<!\S):[a-z][a-z_\d+-]*:(?!\w) | (?<![\w{{])\+\+\w[\w+-]*\w\+\+ | (?<=\w)~[\w+.-]{{1,20}}~ )
    | (?P<citation>\[[^\[\]@]{{0,40}}(?<![\w\\])@[^\[\]]*\] | \{{(?:foot)?cite(?::p\w*)?\}}`[^`]*`)
    | (?P<environment>\\begin\{{(?P<name>[\w*]+)\}})
    | (?P<markup>\[\^[^\[\]\s]+\]:? | \[![\w-]+\][-+]? | \{{%[^{{}}]*%\}} | \{{[\w:.+-]+\}}(?=`) | \(ref:[\w-]+\)
        | \{{--[^{{}}]*--\}} | \{{>>[^{{}}]*<<\}} | \{{~~[^{{}}]*~> | (?<=~~)\}} | \{{(?:\+\+|==) | (?:\+\+|==)\}}
        | (?<!\d)%%[^%]{{0,2000}}%% | \^[^\s^\[]{{1,20}}\^ | (?<![\w=])==(?=\w[^=]{{0,500}}==) | (?<=[^\s=])==(?![\w=])
        | \\(?=\\[A-Za-z]+[{{\[]) | ^Table:(?=[ ]) | ^(?:\#|//|%%|--)?\|(?=\s)
        | (?<=\$\$)[ ]*\([\w:-]+\)$ | !\[[^\[\]]*+\]\[[^\[\]]*+\] )
    | (?P<cell>\|(?!\S))
    | (?P<attributes>\{{[ ]*(?:[:\#.=-]|[\w.-]+=)(?:"[^"]{{0,2000}}"|[^{{}}]){{0,500}}+\}})
    | (?P<command>\\[A-Za-z]+\*?(?:[ ]?(?:\[[^\[\]]*+\])*+(?:{NESTED_GROUP})+)?)
    | (?P<escape>\\[!-/:-@\[-`{{-~ ])
    | (?P<entity>&\#?\w{{1,32}};)
    | (?P<opening>\^?\[(?=(?P<label>(?:[^\[\]]|\[[^\[\]]*+\]){{1,2000}}+)\](?P<target>\[[^\[\]]*+\]|(?=\{{))?))
    | (?P<closing>\])
    | (?P<doubled>'')""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)

ReadEmbedded = Callable[[Iterable[tuple[Span, Embedding]]], None]


class InlineReader:
    """Is given the parser's text in order, up to `end`. `labels` are those of the links that the whole file defines."""

    def __init__(
        self, builder: BlockBuilder, view: str, end: int, labels: frozenset[str], read_embedded: ReadEmbedded
    ) -> None:
        self._builder, self._view, self._end = builder, view, end
        self._labels, self._read_embedded = labels, read_embedded
        self._next: re.Match[str] | None = None
        self._is_exhausted = False
        self._closings: dict[int, int] = {}  # from the closing bracket of a link or a span to its end
        self._note_ends: set[int] = set()
        self._unclosed: set[str] = set()

    @property
    def is_open(self) -> bool:
        return bool(self._unclosed)

    def text(self, start: int, end: int) -> None:
        """Prose, apart from the extensions that start in it. The parser leaves an escape's backslash out."""
        position = start - (self._view[start - 1 : start] == "\\")
        while (match := self._first_from(max(position, self._builder.position))) and match.start() < end:
            self._builder.prose(start, match.start())
            self._read(match)
            self._builder.skip_to(position := match.end())
        self._builder.prose(start, end)

    def _first_from(self, position: int) -> re.Match[str] | None:
        if not self._is_exhausted and (self._next is None or self._next.start() < position):
            self._next = _EXTENSION.search(self._view, position, self._end)
            self._is_exhausted = self._next is None
        return self._next

    def _read(self, match: re.Match[str]) -> None:
        kind, (start, end), builder = match.lastgroup, match.span(), self._builder
        if match[0].startswith(("{{<", "{%")):  # a shortcode or a template's tag, such as that of a figure
            self._read_embedded(assigned_strings(self._view, start, end))
        if kind == "escape" or (kind == "doubled" and self._view[self._end : self._end + 1] == "'"):
            builder.character(start, end, match[0][1])
        elif kind == "entity" and len(reading := html.unescape(match[0])) == 1:
            builder.character(start, end, reading)
        elif kind in ("object", "entity"):
            builder.object(start, end)
        elif kind == "citation":
            builder.citation(start, end)
        elif kind == "attributes":
            self._read_embedded(assigned_strings(self._view, start, end))
        elif kind == "command":
            LatexReader(builder, Macros(), start, end).read()
        elif kind == "environment":
            self._environment(match)
        elif kind == "opening":
            self._opening(match)
        elif start in self._note_ends or (kind == "cell" and self._is_in_row(start)):
            builder.end_block()
        elif kind == "closing" and start in self._closings:
            builder.skip_to(self._closings[start])
        elif kind != "markup":
            builder.prose(start, end)

    def _is_in_row(self, offset: int) -> bool:
        """Of a grid table, which the parser does not know."""
        return self._view.startswith("|", self._view.rfind("\n", max(0, offset - 1000), offset) + 1)

    def _opening(self, match: re.Match[str]) -> None:
        closing = match.end("label")
        if match[0] == "^[":
            self._builder.end_block()
            self._note_ends.add(closing)
        elif match["target"] is not None or normalised(match["label"]) in self._labels:
            self._closings[closing] = max(closing + 1, match.end("target"))
        else:
            self._builder.prose(*match.span())

    def _environment(self, opening: re.Match[str]) -> None:
        name, closing = opening["name"], f"\\end{{{opening['name']}}}"
        found = -1 if name in self._unclosed else self._view.find(closing, opening.end(), self._end)
        if found < 0:
            self._unclosed.add(name)
            return
        start, end = opening.start(), found + len(closing)
        if re.fullmatch(rf"(?:{names.MATHS}|\w*matrix|cases|aligned|split)\*?", name):
            self._builder.object(start, end)
        else:
            with self._builder.apart(Embedding.LATEX):
                LatexReader(self._builder, Macros(), start, end).read()
        self._builder.skip_to(end)
