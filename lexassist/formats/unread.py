"""Markups and programming languages that LexAssist does not read. Taken for prose, their keywords would be marked."""

import re
from functools import cache

from lexassist.formats.errors import UnreadMarkup

# Those that Pygments does not know, or knows by another meaning of the suffix.
_NAMES = {
    "AsciiDoc": ".adoc .asciidoc",
    "a Jupyter notebook": ".ipynb",
    "a LaTeX class or package": ".cls .sty .dtx .bbl .tikz",
    "a table": ".csv .tsv",
    "an e-mail message": ".eml .mbox",
    "ConTeXt": ".mkii .mkiv .mkxl",
    "Djot": ".dj .djot",
    "HTML": ".html .htm .xhtml .mhtml .rhtml",
    "LyX": ".lyx",
    "Markdown with code": ".mdoc .svx",
    "MDX": ".mdx",
    "noweb": ".nw",
    "POD": ".pod",
    "R": ".r",
    "R documentation": ".rd",
    "roff": ".roff .ms .man",
    "source code": ".m .h .pl .v .do .astro .svelte .njk",
    "subtitles": ".srt .vtt",
    "Texinfo": ".texi .texinfo",
    "Textile": ".textile",
    "Typst": ".typst",
    "wiki markup": ".wiki .mediawiki .creole .muse .norg .t2t .bbcode",
    "XML": ".xml .svg .dita .dbk .docbook .scrivx .jats .tei .fb2",
}
_OPENINGS = {
    "HTML": re.compile(rb"(?:\xef\xbb\xbf)?\s*+<(?:!doctype html|html)\b", re.IGNORECASE),
    "XML": re.compile(rb"(?:\xef\xbb\xbf)?<\?xml\b"),
    "a script": re.compile(rb"#! ?/"),
}


def refuse_unread_markup(data: bytes, suffix: str) -> None:
    """For a file whose suffix no format claims."""
    name = _names_by_suffix().get(suffix) or next((n for n, opening in _OPENINGS.items() if opening.match(data)), None)
    if name:
        raise UnreadMarkup(
            f"It is {name}, which LexAssist does not read: it would take code for prose.{UnreadMarkup.ADVICE}"
        )


@cache
def _names_by_suffix() -> dict[str, str]:
    from pygments.lexers import get_all_lexers

    names: dict[str, str] = {}
    for name, _, patterns, _ in sorted(get_all_lexers(plugins=False), key=lambda lexer: -len(lexer[0])):
        names |= {pattern[1:].lower(): name for pattern in patterns if re.fullmatch(r"\*\.[A-Za-z][\w+]*", pattern)}
    return names | {suffix: name for name, suffixes in _NAMES.items() for suffix in suffixes.split()}
